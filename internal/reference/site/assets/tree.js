
// The tree of a kind's fields. The page comes with one release's, and another's is put together as it is opened.
const tree = {
  element: byId("_tree"),
  release: Number(here.release),

  async table() {
    return (this.fields ??= (await load(here.data)).fields);
  },

  rowsOf(object, release = this.release) {
    return this.fields.objects[object ?? 0].flatMap((row) => row.looks.filter((look) => within(look.slice(0, 2), release)).map((look) => ({ ...row, look })));
  },

  list(object, prefix) {
    return markup(this.rowsOf(object).map(({ name, object, look }) => {
      const [anchor, [line, wording, facts]] = [prefix + segment(name), look.slice(2).map((place) => this.fields.markup[place])];
      return `<details id="${anchor}"${object ? ` data-object="${object}"` : ""}><summary>${line}` +
        `<a class="permalink" href="#${anchor}" aria-label="Link">#</a></summary><div class="inside">${wording}${facts}</div></details>`;
    }).join(""));
  },

  // fill adds the fields of a row that lacks them.
  async fill(row) {
    if (row.dataset.object) await this.table();
    if (!row.dataset.object) return;
    row.querySelector(".same")?.remove();
    row.lastElementChild.append(pinned(this.list(Number(row.dataset.object), `${row.id}.`)));
    delete row.dataset.object;
  },

  opened() {
    return all("details[open]", this.element).map((row) => row.id);
  },

  // open takes anchors, parents first.
  async open(anchors) {
    for (const row of anchors.values().map(byId).filter(Boolean)) {
      if (row.dataset.object) await this.fill(row);
      await row.fill?.(); // It is a kind in a project's comparison.
      row.open = true;
    }
  },

  async show(release) {
    if (release === this.release) return;
    const { root } = await this.table();
    const opened = this.element.firstElementChild ? this.opened() : this.lastOpened;
    [this.release, this.lastOpened] = [release, opened];
    put(this.element, this.list(root, ""));
    await this.open(opened);
  },

  // reach opens the way to a field, and returns its row, or else that of the nearest field around it.
  async reach(path) {
    const anchors = path.map((_, i) => anchorOf(path.slice(0, i + 1)));
    await this.open(anchors);
    return anchors.map(byId).findLast(Boolean);
  },

  async releasesWith(path, releases) {
    const { root } = await this.table();
    return [...releases.keys()].filter((at) => path.reduce((row, name) => row && this.rowsOf(row.object, at).find((r) => r.name === name), { object: root }));
  },

  // expand opens level after level while the page stays quick, and says where it stopped.
  async expand() {
    const most = 1500;
    const beneath = (row) => [...row.lastElementChild.children].filter((child) => child.matches("details"));
    let [level, shown, levels] = [[...this.element.children], 0, 1];
    for (; level.length > 0; levels++) {
      shown += level.length;
      const branches = level.filter((row) => !row.querySelector(":scope > summary > .leaf"));
      for (const row of branches) await this.fill(row);
      level = branches.flatMap(beneath);
      if (shown + level.length > most || levels > 30) {
        return say(notice(`Showing ${plural(shown, "field")} on ${plural(levels, "level")}. The next level has ${plural(level.length, "field")}: open a branch, or search.`));
      }
      for (const row of branches) row.open = true;
    }
    say();
  },

  // inSight is the field that is being read if that is on the screen, and otherwise the first that is.
  inSight() {
    const top = byId("_where").getBoundingClientRect().bottom;
    const shows = (row) => row?.checkVisibility() && ((line) => line.bottom > top && line.top < innerHeight)(row.firstElementChild.getBoundingClientRect());
    return [byId(this.reading), ...all("details", this.element)].find(shows);
  },

  collapse() {
    this.reading = undefined;
    for (const row of all("details[open]", this.element)) row.open = false;
    say();
  },

  key(event) {
    if (!event.target.matches("summary") || event.altKey || event.ctrlKey || event.metaKey) return;
    const row = event.target.parentElement;
    const lines = () => all("summary", this.element).filter((line) => !line.parentElement.parentElement.closest("details:not([open])"));
    const step = (by) => ((visible) => visible[visible.indexOf(event.target) + by])(lines());
    const next = {
      ArrowDown: () => step(1),
      ArrowUp: () => step(-1),
      ArrowRight: () => (row.open ? row.querySelector(":scope > .inside summary") : void (row.open = true)),
      ArrowLeft: () => (row.open ? void (row.open = false) : row.parentElement.closest("details")?.firstElementChild),
      Home: () => lines()[0],
      End: () => lines().at(-1),
    }[event.key];
    if (!next) return;
    event.preventDefault();
    next()?.focus();
  },
};

// say fills the line that stays in sight above the tree.
const say = (...content) => put(byId("_where"), content);

// sayPath names the field that is being read.
function sayPath(path) {
  tree.reading = anchorOf(path);
  say(path.length > 1 && h("p.path", null, dottedPath([here.kind, ...path])));
}
