// The change history, and the comparison of two releases.
"use strict";

const sorts = [
  { id: "added", sign: "+", title: "Added" },
  { id: "removed", sign: "-", title: "Removed" },
  { id: "description", sign: "~", title: "Reworded" },
  { id: "other", sign: "!", title: "Changed" },
];

const sortOf = (change) => sorts.find((sort) => sort.id === change.type) ?? sorts.at(-1);
const counted = (changes, sort) => changes.filter((change) => !change.folded && sortOf(change) === sort);

function badges(changes) {
  const all = sorts.map((sort) => [sort, counted(changes, sort).length]).filter(([, n]) => n > 0);
  if (all.length === 0) return h("span.quiet", null, "no changes");
  return h("span.badges", null, all.map(([sort, n], i) => [
    i > 0 && " ",
    h("span.badge", { "data-sort": sort.id, title: `${n} ${sort.title.toLowerCase()}` }, sort.sign + n),
  ]));
}

// gist names the fields that came and went, for a line that is closed.
function gist(changes) {
  const names = (type) => [...new Set(changes.filter((c) => c.type === type).map((c) => c.path.at(-1) ?? "the kind"))].join(", ");
  return h("span.preview", null, [names("added") && `adds ${names("added")}`, names("removed") && `removes ${names("removed")}`].filter(Boolean).join("; "));
}

function wordDiff(data, change) {
  if (!change.texts) return h("p.quiet", null, "Only the fact of this change is known. After kubelore specs pull, a new build shows the words.");
  return h("p.prose.words", null, data.words(...change.texts).map(([element, text]) => h(element, null, text)));
}

// changeList shows the changes from one release to another by sort. A rewording opens to its words.
function changeList({ project, kind }, data, changes, from, to) {
  const label = (change) => (change.path.length ? dottedPath(change.path) : h("b", null, kind.kind));
  const link = (change, ...content) =>
    h("a.path", { href: addressOf({ project, kind, release: change.type === "removed" ? from : to, path: change.path }) }, content);
  const beneath = (top) => changes.filter((c) => c.folded && top.path.length > 0 && top.path.every((name, i) => c.path[i] === name));
  const rewording = (change) => {
    const folded = change.folded ? [] : beneath(change);
    const summary = [h("span.path", null, label(change)), folded.length > 0 && h("span.quiet", null, `and ${folded.length} beneath`)];
    return lazyDetails("details.rewording", summary, () => [wordDiff(data, change), link(change, "Go to the field"), folded.map(rewording)]);
  };
  const entry = (change) => {
    if (change.type === "description") return rewording(change);
    const field = change.type === "added" && change.path.length > 0 && data.find(to, change.path);
    return [link(change, label(change)), field && typeBadge(field), change.message !== change.type && change.message && h("span.message", null, change.message)];
  };
  return [sorts[0], sorts[1], sorts[3], sorts[2]].map((sort) => {
    const own = counted(changes, sort);
    return own.length > 0 && [h("h4", null, sort.title), h("ul.changes", { "data-sort": sort.id }, own.map((change) => h("li", { "data-sign": sort.sign }, entry(change))))];
  });
}

function historySection(route, data) {
  const { project, kind, release } = route;
  const lines = [];
  for (let at = project.releases.length - 1; at > 0; at--) {
    if (!isIn(kind, at) && !isIn(kind, at - 1)) continue;
    const changes = data.changes[at];
    const summary = [h("span.label", null, project.releases[at]), badges(changes), gist(changes)];
    const line = changes.length > 0
      ? lazyDetails("details.release", summary, () => changeList(route, data, changes, at - 1, at), at === route.changes)
      : h("div.release", null, h("div.still", null, summary));
    line.dataset.release = project.releases[at];
    line.classList.toggle("current", at === release);
    line.classList.toggle("target", at === route.changes);
    lines.push(line);
  }
  return h("section", { id: "history" }, h("header", null, h("h2", null, "Change history"), legend()), h("div.card", null, lines));
}

const legend = () => h("span.legend", null, sorts.map((sort) => h("span", null, h("span.badge", { "data-sort": sort.id }, sort.sign), sort.title.toLowerCase())));

function releaseOptions(project, chosen) {
  return project.releases.map((label, at) => h("option", { value: at, selected: at === chosen }, label)).reverse();
}

// comparePickers choose the two releases. The second is the one that the page shows.
function comparePickers(route) {
  const { project, kind, release } = route;
  const go = () => (location.hash = addressOf({ project, kind, from: Number(first.value), release: Number(second.value) }));
  const first = h("select", { id: "compare-from", "aria-label": "Compare from", onchange: go }, releaseOptions(project, route.from >= 0 ? route.from : Math.max(release - 1, 0)));
  const second = h("select", { id: "compare-to", "aria-label": "Compare to", onchange: go }, releaseOptions(project, release));
  return h("span.pickers", null, first, h("span", { "aria-hidden": "true" }, "→"), second, route.from < 0 && h("button.plain", { id: "compare-go", onclick: go }, "Compare"));
}

function kindComparison(route, data) {
  const changes = data.compare(route.from, route.release);
  return [h("p.total", null, badges(changes)), changeList(route, data, changes, route.from, route.release)];
}

function projectComparison(route) {
  const { project, from, release } = route;
  const [low, high] = [Math.min(from, release), Math.max(from, release)];
  const name = (kind) => [h("b", null, kind.kind), " ", apiVersion(kind)];
  const list = (title, sort, kinds, entry) => kinds.length > 0 && [
    h("h4", null, `${title} (${kinds.length})`),
    h("ul.changes", { "data-sort": sort.id }, kinds.map((kind) => h("li", { "data-sign": sort.sign }, entry(kind)))),
  ];
  const linkAt = (at) => (kind) => h("a.path", { href: addressOf({ project, kind, release: at }) }, name(kind));
  const opening = (kind) => lazyDetails("details.rewording", h("span.path", null, name(kind)), async () => kindComparison({ ...route, kind }, await loadKind(kind)));
  const changed = (k) => k.states[from] !== k.states[release] || k.changes.slice(low + 1, high + 1).some(Boolean);
  const lists = [
    list("Kinds added", sorts[0], project.kinds.filter((k) => !isIn(k, from) && isIn(k, release)), linkAt(release)),
    list("Kinds removed", sorts[1], project.kinds.filter((k) => isIn(k, from) && !isIn(k, release)), linkAt(from)),
    list("Kinds changed", sorts[2], project.kinds.filter((k) => isIn(k, from) && isIn(k, release) && changed(k)), opening),
  ];
  return lists.some(Boolean) ? lists : h("p.quiet", null, "No changes.");
}

function compareSection(route, result) {
  return h("section", { id: "compare" },
    h("header", null, h("h2", null, "Compare releases"), comparePickers(route)),
    route.from >= 0 && h("div.card.padded", null, result()));
}

// timeline draws a bar for each release, as tall as the logarithm of its changes.
function timeline({ project, kind, release, path }, data) {
  const shown = 30;
  const start = Math.max(0, Math.min(project.releases.length - shown, release - shown / 2));
  const tallest = Math.max(2, ...data.changes.map((changes) => changes.filter((change) => !change.folded).length));
  const bars = project.releases.map((label, at) => {
    const counts = sorts.map((sort) => counted(data.changes[at], sort).length);
    const total = counts.reduce((sum, n) => sum + n);
    const title = `${label}: ${isIn(kind, at) ? plural(total, "change") : "absent"}`;
    const stack = h("span.stack", null, counts.map((n, i) => {
      const part = n > 0 && h("i", { "data-sort": sorts[i].id });
      if (part) part.style.flexGrow = Math.sqrt(n);
      return part;
    }));
    stack.style.height = `${8 + (92 * Math.log(1 + total)) / Math.log(1 + tallest)}%`;
    const href = addressOf({ project, kind, release: at, path });
    return h("a", { href, title, tabindex: -1, "data-current": at === release, "data-absent": !isIn(kind, at) }, stack);
  }).slice(start, start + shown);
  const ends = h("div.ends", null, h("span", null, project.releases[start]), h("span", null, project.releases[start + bars.length - 1]));
  return h("div.timeline", { "aria-hidden": "true" }, h("div.bars", null, bars), ends); // The picker and the history say the same.
}
