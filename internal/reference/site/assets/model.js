// Reads the tables of one kind. Releases are numbered from the oldest.
"use strict";

class KindData {
  constructor(data) {
    Object.assign(this, data);
  }

  text(field) {
    return this.texts[field.text ?? 0];
  }

  objectOf(release, field) {
    return (field.named ? this.releases[release].named[field.named] : field.object) ?? 0;
  }

  children(release, field) {
    return this.objects[this.objectOf(release, field)].map((place) => this.fields[place]);
  }

  // find returns the field at a path, or undefined.
  find(release, path) {
    let field = this.releases[release]?.root;
    for (const name of path) field &&= this.children(release, field).find((child) => child.name === name);
    return field;
  }

  // since is the first release of the unbroken run, up to this one, in which the field is there and passes the test.
  since(release, path, test = () => true) {
    for (; release > 0; release--) {
      const before = this.find(release - 1, path);
      if (!before || !test(before)) break;
    }
    return release;
  }

  // until is the first later release that lacks the field, or -1.
  until(release, path) {
    return this.releases.findIndex((_, later) => later > release && !this.find(later, path));
  }

  // words divides two texts into the runs that are kept, deleted and inserted.
  words(before, after) {
    const forward = this.edits[`${before}-${after}`];
    const backward = this.edits[`${after}-${before}`];
    const [old, current] = [this.texts[before], this.texts[after]];
    const runs = forward ?? backward ?? [0, old.length, current.length];
    const spans = [];
    for (let i = 0, o = 0, c = 0; i < runs.length; i += 3) {
      const [kept, first = 0, second = 0] = runs.slice(i, i + 3);
      const [deleted, inserted] = !forward && backward ? [second, first] : [first, second];
      o += kept;
      c += kept;
      spans.push(["span", old.slice(o - kept, o)], ["del", old.slice(o, (o += deleted))], ["ins", current.slice(c, (c += inserted))]);
    }
    return spans.filter(([, text]) => text);
  }

  // compare lists what differs between any two releases, in the form of a release's changes.
  compare(from, to) {
    const [old, current] = [this.releases[from], this.releases[to]];
    if (!old || !current) return old || current ? [{ type: old ? "removed" : "added", path: [] }] : [];
    const changes = [];
    for (const key of ["scope", "served", "storage", "deprecated"]) {
      if (old[key] !== current[key]) changes.push({ type: key, path: [], message: `${key}: ${old[key] ?? false} → ${current[key] ?? false}` });
    }
    const open = new Set();
    const same = new Set();
    const visit = (before, after, path, underRewording) => {
      const reworded = before.digest !== after.digest;
      if (reworded) {
        const known = !before.from && !after.from && before.text !== after.text;
        changes.push({ type: "description", path, folded: underRewording, texts: known ? [before.text ?? 0, after.text ?? 0] : undefined });
      }
      changes.push(...fieldDifferences(before, after, !current.custom).map(([type, message]) => ({ type, path, message })));
      const pair = `${this.objectOf(from, before)}-${this.objectOf(to, after)}`;
      const recursive = after.named && open.has(after.named);
      if (recursive || same.has(pair) || changes.length > 20000) return;
      open.add(after.named);
      const count = changes.length;
      const [was, is] = [this.children(from, before), this.children(to, after)].map((all) => new Map(all.map((f) => [f.name, f])));
      for (const name of [...new Set([...was.keys(), ...is.keys()])].sort()) {
        if (was.has(name) && is.has(name)) visit(was.get(name), is.get(name), [...path, name], underRewording || (reworded && path.length > 0));
        else changes.push({ type: is.has(name) ? "added" : "removed", path: [...path, name] });
      }
      open.delete(after.named);
      if (changes.length === count) same.add(pair);
    };
    visit(old.root, current.root, [], false);
    return changes;
  }
}

// fieldDifferences lists [type, message] for all that differs between two fields but their wording and their children.
function fieldDifferences(before, after, builtIn) {
  const found = [];
  if (before.type !== after.type) found.push(["type", `type changed from ${before.type} to ${after.type}`]);
  if (before.required !== after.required) found.push(["required", after.required ? "now required" : "no longer required"]);
  if (before.deprecated !== after.deprecated) found.push(["deprecated", after.deprecated ? "now deprecated" : "no longer deprecated"]);
  const [was, is] = [before, after].map((field) => {
    const facts = new Map();
    for (const { label, values = [] } of field.facts ?? []) {
      const name = label.toLowerCase().replace("must be", "one of");
      if (name.endsWith("rule")) facts.set(`${name} ${values[0]}`, []); // A field has many, and none replaces another.
      else facts.set(name, [...(facts.get(name) ?? []), ...values]);
    }
    return facts;
  });
  for (const label of new Set([...was.keys(), ...is.keys()])) {
    const [old, current] = [was.get(label), is.get(label)];
    if (!old || !current) {
      // Kubernetes' files gain and lose enums with the way each was generated, which is not history.
      if (builtIn && label.endsWith("one of")) continue;
      found.push(["constraint", `${current ? "new" : "dropped"}: ${label} ${(current ?? old).join(", ")}`.trim()]);
      continue;
    }
    const lost = old.filter((value) => !current.includes(value)).join(", ");
    const gained = current.filter((value) => !old.includes(value)).join(", ");
    if (lost && gained) found.push(["constraint", `${label}: ${lost} → ${gained}`]);
    else if (lost || gained) found.push(["constraint", `${label}: ${lost ? "lost" : "gained"} ${lost || gained}`]);
  }
  return found;
}

const loadKind = async (kind) => new KindData(await load(kind.script));
