// The page of a project, the page of a kind, and the list at the side.
"use strict";

// families lists a release's kinds by group, each name once with its versions, the best first.
function families(project, release) {
  const groups = new Map();
  for (const kind of project.kinds.filter((k) => isIn(k, release))) {
    if (!groups.has(kind.group)) groups.set(kind.group, new Map());
    const names = groups.get(kind.group);
    names.set(kind.kind, [...(names.get(kind.kind) ?? []), kind]);
  }
  // The groups without a domain are the ones that everybody uses.
  const everyday = ([group]) => (project.kubernetes && !group.includes(".") ? 0 : 1);
  return [...groups].sort((a, b) => everyday(a) - everyday(b)).map(([group, names]) => ({ name: group || "core", kinds: [...names.values()] }));
}

function sideList({ project, release, kind }) {
  return [
    h("a.overview", { href: addressOf({ project, release }), "aria-current": !kind && "page" }, "Overview"),
    families(project, release).map((group) => [
      h("h2", { title: group.name }, group.name),
      group.kinds.map(([best]) => h("a", {
        href: addressOf({ project, release, kind: best }),
        "aria-current": best.group === kind?.group && best.kind === kind.kind && "page",
      }, best.kind)),
    ]),
  ];
}

const notice = (...content) => h("p.notice", { role: "status" }, content);
const hasSeries = (project) => project.releases.length > 1;

function projectPage(route, site) {
  const { project, release } = route;
  const groups = families(project, release);
  const card = (versions) => {
    const [best] = versions;
    const state = best.states[release];
    return h("a.tile", { href: addressOf({ project, release, kind: best }) },
      h("span.title", null, h("b", null, best.kind),
        release > 0 && versions.every((k) => !isIn(k, release - 1)) && tag("new", "new"),
        state === "d" && tag("deprecated", "deprecated"), state === "o" && tag("gate", "off")),
      h("span.versions", null, versions.map((k) => k.version).join(" · ")),
      h("span.summary", null, best.summary));
  };
  const count = groups.reduce((sum, group) => sum + group.kinds.length, 0);
  return {
    title: project.name,
    content: [
      h("header.head", null, h("div", null,
        h("h1", null, project.name, hasSeries(project) && h("span.dim", null, ` ${project.releases[release]}`)),
        h("p.lead", null, `${plural(count, "kind")} in ${plural(groups.length, "API group")}`,
          hasSeries(project) && `, with every change from ${project.releases[0]} to ${project.releases.at(-1)}`, "."),
        site.projects.length > 1 && h("p.chips", null, site.projects.map((p) => h("a.chip", { href: `#/${p.id}`, "aria-current": p === project && "page" }, p.name))))),
      hasSeries(project) && compareSection(route, () => projectComparison(route)),
      groups.map((group) => h("section", null, h("h3.group", null, group.name), h("div.tiles", null, group.kinds.map(card)))),
    ],
  };
}

function kindHead(route, data) {
  const { project, kind, release } = route;
  const here = data.releases[release];
  const versions = project.kinds.filter((k) => k.group === kind.group && k.kind === kind.kind && (k === kind || isIn(k, release)));
  const versionLink = (k) => h("a.chip", { href: addressOf({ project, release, kind: k, path: route.path }), "aria-current": k === kind && "page" }, k.version);
  const since = here ? data.since(release, []) : 0;
  return h("header.head", null,
    h("div", null,
      h("p.crumbs", null, h("a", { href: addressOf({ project, release }) }, project.name), " / ", groupName(kind)),
      h("h1", null, kind.kind),
      h("p.chips", null, h("span.versions", null, versions.map(versionLink)),
        here?.scope && h("span.chip", null, here.scope),
        here?.names && h("span.chip.mono", { title: "Its names in kubectl" }, here.names.join(", ")),
        here?.storage && h("span.chip", null, "Storage version"),
        since > 0 && tag("new", `since ${project.releases[since]}`),
        here && !here.served && tag("gate", here.custom ? "not served" : "off by default"),
        here?.deprecated && tag("deprecated", "deprecated"))),
    hasSeries(project) && timeline(route, data));
}

function absence(route) {
  const { project, kind, release } = route;
  const [first, last] = [kind.states.search(/[^-]/), lastRelease(kind)];
  const at = (other) => h("a", { href: addressOf({ project, kind, release: other, path: route.path }) }, project.releases[other]);
  const others = project.kinds.filter((k) => k.kind === kind.kind && isIn(k, release));
  return notice(`${project.releases[release]} has no ${apiVersion(kind)} ${kind.kind}. It is in `, at(first), last > first && [" to ", at(last)], ".",
    others.length > 0 && [" This release has ", others.map((k, i) => [i > 0 && ", ", h("a", { href: addressOf({ project, release, kind: k }) }, apiVersion(k))]), "."]);
}

function missingField({ project, kind, release, path }, data) {
  const nearest = data.releases.map((_, at) => at).filter((at) => data.find(at, path)).sort((a, b) => Math.abs(a - release) - Math.abs(b - release))[0];
  return notice(h("code", null, path.join(".")), nearest === undefined
    ? ` is not a field of ${apiVersion(kind)} ${kind.kind}.`
    : [` is not in ${project.releases[release]}. The nearest release that has it is `, h("a", { href: addressOf({ project, kind, release: nearest, path }) }, project.releases[nearest]), "."]);
}

function kindPage(route, data) {
  const { project, kind, release, path } = route;
  const here = data.releases[release];
  const past = hasSeries(project) && [historySection(route, data), compareSection(route, () => kindComparison(route, data))];
  const title = `${[kind.kind, ...path].join(".")} · ${apiVersion(kind)}`;
  if (!here) return { title, content: [kindHead(route, data), absence(route), past] };

  const tree = new Tree(route, data);
  const jump = (id, text) => h("button.plain", { onclick: () => reveal(byId(id), "start") }, text);
  const changes = data.changes[release];
  return {
    title,
    target: tree.target,
    content: [
      kindHead(route, data),
      here.warning && notice(here.warning),
      h("div.lead", null, prose(data.text(here.root)), factList(here.root.facts)),
      path.length > 0 && !tree.target && missingField(route, data),
      h("nav.jumps", { "aria-label": "On this page" },
        past && [jump("history", "History"), jump("compare", "Compare")], jump("examples", "Examples"),
        changes.length > 0 && h("a.latest", { href: addressOf({ project, kind, release, changes: release }) }, `In ${project.releases[release]} `, badges(changes))),
      h("div.columns", null,
        h("section", { id: "fields" },
          h("header", null, h("h2", null, "Fields"), h("span.pickers", null,
            h("button.plain", { onclick: () => tree.expand() }, "Expand"), h("button.plain", { onclick: () => tree.collapse() }, "Collapse"))),
          h("div.card", null, tree.element)),
        h("div", null, past, examplesSection(route, data))),
    ],
  };
}

// reveal scrolls to an element and takes the keyboard there.
function reveal(element, block) {
  const focusable = element.matches("button") ? element : element.querySelector("summary, select, button");
  focusable?.focus({ preventScroll: true });
  element.scrollIntoView({ block });
}
