// The expandable tree of a kind's fields.
"use strict";

// openPaths remembers what is open in each kind, so that it stays open in another release.
const openPaths = new Map();

function typeBadge(field) {
  const [, wrappers, base] = field.type.match(/^((?:\[\]|map\[string\])*)(.*)$/s);
  const colour = ["string", "integer", "number", "boolean", "object"].includes(base) ? base : "mixed";
  const named = field.typeName && (base === "object" || base === "int or string" || field.typeName.endsWith("Time"));
  return h("span.type", { "data-type": colour }, wrappers && h("span.wrappers", null, wrappers), named ? field.typeName : base);
}

const tag = (tone, text, title) => h("span.tag", { "data-tone": tone, title }, text);

function gateText({ name, stage, default: state }) {
  const details = [stage, state && `${state} by default`].filter(Boolean).join(", ");
  return [h("code", null, name), details && ` ${details}`];
}

function factList(facts, ...more) {
  const rows = (facts ?? []).map(({ label, values = [], note }) => [
    label,
    values.length ? [values.map((value) => [h("code", null, value), " "]), note && h("span.note", null, note)] : "yes",
  ]);
  const all = [...rows, ...more.flat().filter(Boolean)];
  return all.length > 0 && h("dl.facts", null, all.map(([label, value]) => [h("dt", null, label), h("dd", null, value)]));
}

class Tree {
  constructor(route, data) {
    Object.assign(this, { route, data });
    if (!openPaths.has(route.kind)) openPaths.set(route.kind, new Set([JSON.stringify(["spec"])]));
    this.open = openPaths.get(route.kind);
    route.path.forEach((_, i) => this.open.add(JSON.stringify(route.path.slice(0, i + 1))));
    this.element = h("div.tree", { onkeydown: (event) => this.key(event) });
    this.draw();
  }

  draw() {
    const { release } = this.route;
    put(this.element, this.list(this.data.releases[release].root, [], this.data.since(release, [])));
  }

  collapse() {
    this.open.clear();
    this.draw();
  }

  // expand opens level after level while the page stays quick, and never opens a type within itself.
  expand() {
    const { release } = this.route;
    let level = [{ field: this.data.releases[release].root, path: [], above: [] }];
    for (let rows = 0; level.length > 0 && rows < 1500; rows += level.length) {
      level = level.flatMap(({ field, path, above }) => {
        const children = field.named && above.includes(field.named) ? [] : this.data.children(release, field);
        if (children.length > 0) this.open.add(JSON.stringify(path));
        return children.map((child) => ({ field: child, path: [...path, child.name], above: [...above, field.named] }));
      });
    }
    this.draw();
  }

  list(parent, path, parentSince) {
    const fields = this.data.children(this.route.release, parent);
    return fields.length > 0 && h("ul", null, fields.map((field) => this.row(field, [...path, field.name], parentSince)));
  }

  row(field, path, parentSince) {
    const { project, release, kind } = this.route;
    const key = JSON.stringify(path);
    const since = this.data.since(release, path);
    const body = h("div.inside");
    const toggle = h("button.toggle", { "aria-expanded": "false", onclick: () => show(!this.open.has(key)) },
      h("span.twist", { "data-leaf": this.data.objectOf(release, field) === 0 }),
      h("span.name", null, field.name), typeBadge(field),
      field.required && tag("required", "required"),
      since > parentSince && tag("new", `since ${project.releases[since]}`),
      field.gates?.map((gate) => tag("gate", gate.stage ?? "gated", `Behind the feature gate ${gate.name}`)),
      field.deprecated && tag("deprecated", "deprecated"),
      h("span.preview", { "aria-hidden": "true" }, this.data.text(field).slice(0, 160)));
    const link = h("a.permalink", { href: addressOf({ project, release, kind, path }), "aria-label": `Link to ${path.join(".")}` }, "#");
    const item = h("li", { "data-path": path.join("."), "data-deprecated": field.deprecated }, h("div.row", null, toggle, link), body);
    const show = (open) => {
      this.open[open ? "add" : "delete"](key);
      toggle.setAttribute("aria-expanded", String(open));
      put(body, open && [this.about(field, path, since, since > parentSince), this.list(field, path, since)]);
    };
    if (this.open.has(key)) show(true);
    if (key === JSON.stringify(this.route.path)) {
      item.classList.add("target");
      this.target = toggle;
    }
    return item;
  }

  about(field, path, since, late) {
    const { project, release, kind } = this.route;
    const named = (at) => h("a", { href: addressOf({ project, release, kind, changes: at }) }, project.releases[at]);
    const text = this.data.text(field);
    const until = this.data.until(release, path);
    const deprecated = field.deprecated ? this.data.since(release, path, (earlier) => earlier.deprecated) : -1;
    const leaf = this.data.objectOf(release, field) === 0;
    return h("div.about", null,
      text ? prose(text) : leaf && h("p.quiet", null, "No description."),
      field.from && h("p.quiet", null, `This is the wording of ${field.from}. It differed in ${project.releases[release]}.`),
      factList(field.facts, (field.gates ?? []).map((gate) => ["Feature gate", gateText(gate)]), [
        (leaf || late) && project.releases.length > 1 && ["Since", since > 0 ? named(since) : `${project.releases[0]} or earlier`],
        deprecated > since && ["Deprecated in", named(deprecated)],
        until >= 0 && ["Removed in", named(until)],
      ]));
  }

  key(event) {
    const toggle = event.target.closest(".toggle");
    if (!toggle || event.altKey || event.ctrlKey || event.metaKey) return;
    const all = [...this.element.querySelectorAll(".toggle")];
    const at = all.indexOf(toggle);
    const item = toggle.closest("li");
    const open = toggle.getAttribute("aria-expanded") === "true";
    const action = {
      ArrowDown: () => all[at + 1]?.focus(),
      ArrowUp: () => all[at - 1]?.focus(),
      ArrowRight: () => (open ? item.querySelector(":scope > .inside .toggle")?.focus() : toggle.click()),
      ArrowLeft: () => (open ? toggle.click() : item.parentElement.closest("li")?.querySelector(".toggle").focus()),
      Home: () => all[0].focus(),
      End: () => all.at(-1).focus(),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
