// Search over kinds and field paths.
"use strict";

// entriesOf unpacks a project's search data. Each entry is a kind, or a field with a pointer to its parent.
function entriesOf(project, data) {
  const entries = [];
  project.kinds.forEach((kind, i) => {
    const name = kind.kind.toLowerCase();
    const stack = [{ project, kind, depth: 0, text: name, leaf: name, first: kind.states.search(/[^-]/), last: lastRelease(kind) }];
    entries.push(stack[0]);
    const numbers = data?.kinds[i] ?? [];
    for (let n = 0; n < numbers.length; n += 4) {
      const [depth, parent, own] = [numbers[n] + 1, stack[numbers[n]], data.names[numbers[n + 1]]];
      const leaf = own.toLowerCase();
      stack[depth] = { project, kind, depth, parent, name: own, leaf, text: `${parent.text}.${leaf}`, first: numbers[n + 2], last: numbers[n + 3] };
      entries.push(stack[depth]);
    }
  });
  return entries;
}

const pathOf = (entry) => (entry.parent ? [...pathOf(entry.parent), entry.name] : []);

// scoreOf is lower for a better match, and Infinity for none. The terms must come in order, the last in the entry's own name.
function scoreOf(entry, terms) {
  const { kind, leaf, text } = entry;
  const last = terms.at(-1);
  const alias = kind.aliases.includes(terms[0]);
  if (alias && terms.length === 1 && entry.depth === 0) return 0;
  if (!leaf.includes(last)) return Infinity;
  let at = alias && terms.length > 1 ? kind.kind.length : 0;
  let score = entry.depth + (leaf === last ? 0 : leaf.startsWith(last) ? 4 : 8) + leaf.length / 100 + (entry.depth > 0 ? 6 : 0);
  for (const term of terms.slice(at > 0 ? 1 : 0, -1)) {
    at = text.indexOf(term, at);
    if (at < 0 || at + term.length > text.length - leaf.length + leaf.lastIndexOf(last)) return Infinity;
    if ((at > 0 && text[at - 1] !== ".") || text[at + term.length] !== ".") score += 6;
    at += term.length;
  }
  return score;
}

class Search {
  constructor(site, currentRoute) {
    Object.assign(this, { site, currentRoute, dialog: byId("search"), input: byId("query"), list: byId("results"), chosen: 0 });
    this.entries = site.projects.flatMap((project) => entriesOf(project));
    this.input.addEventListener("input", () => this.run());
    this.input.addEventListener("keydown", (event) => this.key(event));
    this.dialog.addEventListener("click", (event) => {
      if (event.target === this.dialog || event.target.closest("a")) this.dialog.close();
    });
  }

  async open() {
    if (!this.dialog.open) this.dialog.showModal();
    this.input.select();
    this.run();
    if (this.complete) return;
    try {
      const all = await Promise.all(this.site.projects.map(async (project) => entriesOf(project, await load(project.search))));
      [this.entries, this.complete] = [all.flat(), true];
      this.run();
    } catch (error) {
      byId("found").textContent = error.message;
    }
  }

  // releaseFor is the release being read if it has the entry, and otherwise the newest that does.
  releaseFor(entry, route) {
    const wanted = entry.project === route.project ? route.release : entry.project.releases.length - 1;
    const current = wanted >= entry.first && wanted <= entry.last && isIn(entry.kind, wanted);
    return { release: current ? wanted : entry.last, current };
  }

  matches(terms) {
    const route = this.currentRoute();
    const best = new Map(); // The versions of one kind mostly have the same paths.
    for (const entry of this.entries) {
      let score = scoreOf(entry, terms);
      if (score === Infinity) continue;
      const place = this.releaseFor(entry, route);
      score += (place.current ? 0 : 9) + (entry.project === route.project ? 0 : 1) - (entry.kind === route.kind ? 3 : 0);
      const key = `${entry.project.id} ${entry.kind.group} ${entry.text}`;
      if (!(best.get(key)?.score <= score)) best.set(key, { entry, score, ...place });
    }
    return [...best.values()].sort((a, b) => a.score - b.score);
  }

  run() {
    const terms = this.input.value.toLowerCase().replace(/\[[^\]]*\]/g, "").split(/[\s.]+/).filter(Boolean);
    const found = terms.length > 0 ? this.matches(terms) : [];
    put(this.list, found.slice(0, 50).map(({ entry, release, current }, i) => {
      const { project, kind } = entry;
      const path = pathOf(entry);
      return h("a", { id: `result-${i}`, role: "option", tabindex: -1, href: addressOf({ project, release, kind, path }) },
        h("span.path", null, dottedPath([kind.kind, ...path])),
        h("span.where", null, apiVersion(kind), !current && tag("deprecated", `in ${project.releases[release]}`)));
    }));
    byId("found").textContent = terms.length === 0 ? "" : found.length > 0 ? plural(found.length, "result") : "Nothing matches.";
    this.choose(0);
  }

  choose(i) {
    const options = [...this.list.children];
    this.chosen = (i + options.length) % options.length;
    options.forEach((option, at) => option.setAttribute("aria-selected", String(at === this.chosen)));
    this.input.setAttribute("aria-activedescendant", options[this.chosen]?.id ?? "");
    options[this.chosen]?.scrollIntoView({ block: "nearest" });
  }

  key(event) {
    if (event.key === "ArrowDown") this.choose(this.chosen + 1);
    else if (event.key === "ArrowUp") this.choose(this.chosen - 1);
    else if (event.key === "Enter" && !event.isComposing) this.list.children[this.chosen]?.click();
    else return;
    event.preventDefault();
  }
}
