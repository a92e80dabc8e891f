
// Search over projects, groups, kinds, fields and gates. Every word must match somewhere along the way to a result,
// in any order, and one of them the result itself. The words that a name matches are the bits of a number.
class Query {
  constructor(text) {
    // What is pasted from a manifest or typed as a phrase has words that name nothing.
    const words = text.toLowerCase().replace(/\[[^\]]*\]|\b(kind|apiversion):\s*(?=\S)/g, " ").split(/[\s./:,"'`?]+/).filter((word) => /[^-]/.test(word));
    const telling = words.filter((word) => !["a", "an", "the", "of", "in", "on", "for", "field"].includes(word));
    this.terms = [...new Set(telling.length > 0 ? telling : words)].slice(0, 15);
    this.every = (1 << this.terms.length) - 1;
    this.found = new Map(); // The versions of one kind mostly have the same paths, and only the best is kept.
    this.worst = Infinity;
  }

  // match gives the words that some names hold, those that are one of them, and a score that is lower for a closer match.
  match(...names) {
    const match = { some: 0, whole: 0, score: Infinity };
    for (const name of names.map((name) => name.toLowerCase())) {
      this.terms.forEach((term, i) => {
        if (!name.includes(term)) return;
        match.some |= 1 << i;
        if (name === term) match.whole |= 1 << i;
        match.score = Math.min(match.score, (name === term ? 0 : name.startsWith(term) ? 4 : 8) + name.length / 100);
      });
    }
    return match;
  }

  // along adds a name's match to that of the way to it.
  static along(way, own) {
    return { some: way.some | own.some, whole: way.whole | own.whole };
  }

  offer(way, own, score, result) {
    if ((way.some | own.some) !== this.every || !own.some) return;
    for (let partial = this.every & ~(way.whole | own.some); partial; partial &= partial - 1) score += 6;
    if ((score += own.score + (own.some & ~way.whole ? 0 : 5)) >= this.worst) return;
    const { key, ...shown } = result();
    if (!(this.found.get(key)?.score <= score)) this.found.set(key, { score, ...shown });
    if (this.found.size > 400) this.worst = this.best().at(-1).score;
  }

  best() {
    this.found = new Map([...this.found].sort((a, b) => a[1].score - b[1].score).slice(0, 50));
    return [...this.found.values()];
  }

  inProject({ project, frame, fields }) {
    const own = project.id === here.project;
    const [away, wanted] = own ? [0, page.release] : [1, frame.releases.length - 1];
    const named = this.match(project.name, project.id, ...project.aliases, ...project.id.split("-"));
    this.offer(named, named, away - 7, () => ({ key: project.id, path: [project.name], where: ["project"], href: addressOf(`${project.id}/`) }));
    if (frame.releases.length > 1) {
      const href = addressOf(`${project.id}/changelog/`);
      this.offer(named, this.match("changelog"), away + 1, () => ({ key: href, path: ["Changelog"], where: [project.name], href }));
    }
    const walk = fields && this.walker(fields);
    frame.kinds.forEach((kind, i) => {
      // A result opens in the release being read if that has it, and otherwise in the last that does.
      const place = (first, end) => (first <= wanted && wanted < end && within(kind.in, wanted) ? wanted : end - 1);
      const result = (path, release, gates) => ({
        key: [project.id, kind.group, kind.kind, ...path].join("\n"), path: [kind.kind, ...path],
        where: [gates && tag("gate", gates), `${project.name} · ${kind.apiVersion}`, release !== wanted && tag("deprecated", `in ${frame.releases[release]}`)],
        href: addressOf(kind.dir, { release: frame.releases[release] }, anchorOf(path)),
      });
      const base = away - (own && kind.dir === page.dir ? 3 : 0);
      const [group, last] = [this.match(...kind.group.split(".")), place(0, kind.in.at(-1))];
      const version = this.match(kind.version);
      if (last === wanted) {
        const href = addressOf(`${project.id}/`, { release: frame.releases[wanted] }, kind.anchor);
        this.offer(Query.along(named, version), group, away + 1, () => ({ key: href, path: [kind.group], where: [`${project.name} · API group`], href }));
      }
      const above = [group, version].reduce(Query.along, named);
      const name = this.match(kind.kind, ...kind.aliases.filter((alias) => this.terms.includes(alias)));
      // A kind's whole name is no worse a match because its project or group has that word too.
      const way = { some: above.some & ~name.whole, whole: above.whole & ~name.whole };
      this.offer(way, name, base + (last === wanted ? 0 : 9), () => result([], last));
      if (group.whole && version.whole) this.offer(named, { ...Query.along(group, version), score: 2 }, away + (last === wanted ? 0 : 3), () => result([], last));
      walk?.(fields.kinds[i], Query.along(above, name), (way, match, path, first, end, gates) => {
        const release = place(first, end);
        this.offer(way, match, base + 6 + path.length + (release === wanted ? 0 : 9), () => result(path, release, gates));
      });
    });
  }

  // walker goes through a kind's paths, and passes over the objects in which no result can be.
  walker({ names, objects }) {
    const matches = names.map((name) => this.match(...name.split(/[ ./]/)));
    const beneath = [];
    for (const numbers of objects) {
      let some = 0;
      for (let n = 0; n < numbers.length; n += 5) some |= matches[numbers[n]].some | matches[numbers[n + 1]].some | beneath[numbers[n + 2]];
      beneath.push(some);
    }
    return (top, start, offer) => {
      let budget = 100000; // Types that hold each other can have endless paths.
      const walk = (object, way, path) => {
        if (!beneath[object] || (way.some | beneath[object]) !== this.every || path.length + 3 >= this.worst) return;
        for (let n = 0, numbers = objects[object]; n < numbers.length && budget-- > 0; n += 5) {
          const [name, gates, inner, first, end] = numbers.slice(n, n + 5);
          const [own, gate, to] = [matches[name], matches[gates], [...path, names[name]]];
          if (own.some) offer(way, own, to, first, end);
          if (gate.some) offer(Query.along(way, own), { ...gate, score: gate.score + 1 }, to, first, end, names[gates]);
          walk(inner, Query.along(way, own), to);
        }
      };
      walk(top, start, []);
    };
  }
}

const search = {
  dialog: byId("_search"),
  input: byId("_query"),
  list: byId("_results"),
  projects: new Map(),

  async open() {
    if (!this.dialog.open) this.dialog.showModal();
    this.input.select();
    this.entered = false;
    if (this.loading || this.complete) return this.run();
    [this.loading, this.error] = [true, undefined];
    this.run();
    try {
      // Kinds come before fields, and the project being read before the others.
      const index = await load(here.index);
      const add = (withFields) => async (project) => {
        const [frame, fields] = await Promise.all([load(project.frame), withFields ? load(project.search) : undefined]);
        this.projects.set(project.id, { project, frame, fields });
      };
      await Promise.all(index.map((project) => add(project.id === here.project)(project)));
      this.run();
      await Promise.all(index.map(add(true)));
      this.complete = true;
    } catch (error) {
      this.error = error;
    }
    this.loading = false;
    this.run();
  },

  run() {
    const query = new Query(this.input.value);
    if (query.every) [...this.projects].sort().forEach(([, project]) => query.inProject(project));
    const found = query.best();
    put(this.list, found.map(({ path, where, href }, i) =>
      h("a", { id: `_result-${i}`, role: "option", tabindex: -1, href }, h("span.path", null, dottedPath(path)), h("span.where", null, where))));
    const count = found.length === 50 ? "The best 50 results" : found.length > 0 ? plural(found.length, "result") : query.every > 0 && "Nothing matches.";
    put(byId("_found"), this.error ? failure(this.error) : this.loading ? "Loading the index…" : count);
    this.choose(0);
    if (this.entered && !this.loading) this.enter();
  },

  // enter opens the chosen result. While the index loads it waits, unless the reader has picked among the results so far.
  enter() {
    this.entered = this.loading && !this.chosen;
    if (!this.entered && this.dialog.open) this.list.children[this.chosen]?.click();
  },

  choose(i) {
    const options = [...this.list.children];
    this.chosen = (i + options.length) % options.length;
    options.forEach((option, at) => option.setAttribute("aria-selected", String(at === this.chosen)));
    this.input.setAttribute("aria-activedescendant", options[this.chosen]?.id ?? "");
    options[this.chosen]?.scrollIntoView({ block: "nearest" });
  },

  key(event) {
    if (event.key === "ArrowDown") this.choose(this.chosen + 1);
    else if (event.key === "ArrowUp") this.choose(this.chosen - 1);
    else if (event.key === "Enter" && !event.isComposing) this.enter();
    else return;
    event.preventDefault();
  },
};
