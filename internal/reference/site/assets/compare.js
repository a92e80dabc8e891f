
// Comparisons. The build has made them all: each change comes with the pairs of releases that have it.
const sorts = [["added", "+", "Added"], ["removed", "-", "Removed"], ["other", "!", "Changed"], ["description", "~", "Reworded"]];

// times counts the blocks that have a pair. Each is a span to compare from, and one to compare to.
function times(blocks, from, to) {
  let n = 0;
  for (let i = 0; i < blocks.length; i += 4) if (blocks[i] <= from && from < blocks[i + 1] && blocks[i + 2] <= to && to < blocks[i + 3]) n++;
  return n;
}

function changeList(title, sort, items) {
  return items.length > 0 && [h("h3", null, title), h("ul.changes", { "data-sort": sort }, items)];
}

async function compareKind({ script, dir, spans }, releases, from, to) {
  if (!within(spans, from) && !within(spans, to)) return h("p.total", null, `Neither ${releases[from]} nor ${releases[to]} has this kind.`);
  const data = await load(script);
  const namesOf = (place) => (place ? [...namesOf(data.paths[place].parent), data.paths[place].name] : []);
  const changes = data.changes.flatMap(([path, detail, pairs]) => Array(times(data.pairs[pairs], from, to)).fill({ path, ...data.details[detail] }));
  const item = ({ path, sort, impact, html }) => {
    const names = namesOf(path);
    const href = addressOf(dir, { release: releases[sorts[sort][0] === "removed" ? from : to] }, anchorOf(names));
    return h("li", { "data-impact": impact }, h("a.path", { href }, dottedPath(path ? names : ["the kind"])), markup(html));
  };
  const ofSort = (sort) => changes.filter((change) => change.sort === sort);
  const rated = (impact, words) => ((n) => n > 0 && [" ", tag(impact, `${n} ${words}`)])(changes.filter((change) => change.impact === impact).length);
  return [
    h("p.total", null, changes.length > 0 ? plural(changes.length, "change") : "No changes",
      [0, 1, 3, 2].map((sort) => ofSort(sort).length > 0 && [" ", h("span.badge", { "data-sort": sorts[sort][0] }, sorts[sort][1] + ofSort(sort).length)]),
      rated("breaking", "breaking"), rated("review", "to review")),
    sorts.map(([id, , title], sort) => changeList(title, id, ofSort(sort).map(item))),
  ];
}

async function compareProject({ kinds, releases }, from, to) {
  const compared = (await load(here.compare)).map((own, i) => ({ ...own, ...kinds[i], spans: kinds[i].in }));
  const name = (kind) => [h("b", null, kind.kind), " ", kind.apiVersion];
  const mark = (kind) => times(kind.breaking, from, to) > 0 && [" ", tag("breaking", "breaking")];
  const linkAt = (at) => (kind) => h("li", null, h("a.path", { href: addressOf(kind.dir, { release: releases[at] }) }, name(kind)), mark(kind));
  const opening = (kind) => {
    const body = h("div.body");
    const ontoggle = () => compareKind(kind, releases, from, to).catch(failure).then((content) => put(body, content));
    return h("li", null, h("details.opening", { ontoggle }, h("summary", null, h("span.path", null, name(kind)), mark(kind)), body));
  };
  const list = (title, sort, had, has, item) => {
    const own = compared.filter((kind) => within(kind.in, from) === had && within(kind.in, to) === has && times(kind.changed, from, to));
    return changeList(`${title} (${own.length})`, sort, own.map(item));
  };
  const lists = [
    list("Kinds added", "added", false, true, linkAt(to)),
    list("Kinds removed", "removed", true, false, linkAt(from)),
    list("Kinds changed", "description", true, true, opening),
  ];
  return lists.some(Boolean) ? lists : h("p.total", null, "No changes");
}
