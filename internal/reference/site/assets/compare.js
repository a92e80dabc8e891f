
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

// totals counts as diff does: each cause once, and once for each place. The fields of a version that is not served are left out,
// but it is one change if they are lost while nothing else says so.
function totals(changes, to) {
  const ended = new Set(changes.filter((change) => change.served).map((change) => change.version));
  const places = new Map();
  for (const { field, version, impact, place, cause } of changes) {
    if (!field || !within(version.unserved, to)) places.set(place, places.get(place) ?? { impact, cause });
    else if (impact !== "compatible" && !ended.has(version)) places.set(impact, { impact, cause: impact });
  }
  const causes = new Map([...places.values()].map((place) => [place.cause, place]));
  const spell = (counted) => [["breaking", "breaking"], ["review", "to review"], ["compatible", "compatible"]]
    .map(([impact, words]) => `${[...counted.values()].filter((one) => one.impact === impact).length} ${words}`).join(", ");
  return spell(causes) === spell(places) ? `${spell(causes)}.` : `${spell(causes)}. By place: ${spell(places)}.`;
}

// compareKind covers all the API versions of a kind, or only the one in a directory.
async function compareKind({ script, dir, only }, releases, from, to) {
  const data = await load(script);
  const versions = data.versions.filter((version) => !only || version.dir === dir).filter((version) => within(version.in, from) || within(version.in, to));
  if (versions.length === 0) return h("p.total", null, `Neither ${releases[from]} nor ${releases[to]} has this kind.`);
  const changes = data.changes.filter(([version, , , pairs]) => versions.includes(data.versions[version]) && times(data.pairs[pairs], from, to))
    .map(([version, path, detail, , place, cause]) => ({ version: data.versions[version], path, place, cause, ...data.details[detail] }));
  if (changes.length === 0) return h("p.total", null, "No changes");

  const namesOf = (place) => (place ? [...namesOf(data.paths[place].parent), data.paths[place].name] : []);
  const item = (inVersions) => {
    const { version, path, sort, impact, html } = inVersions.find((change) => change.version.dir === dir) ?? inVersions[0];
    const [names, versionNames] = [namesOf(path), [...new Set(inVersions.map((change) => change.version.name))]];
    const href = addressOf(version.dir, { release: releases[sorts[sort][0] === "removed" ? from : to] }, anchorOf(names));
    return h("li", { "data-impact": impact, "data-versions": versionNames.join(" ") },
      h("a.path", { href }, dottedPath(path ? names : ["the kind"])),
      (versions.length > 1 || version.dir !== dir) && [" ", h("span.quiet.versions", null, `in ${versionNames.join(", ")}`)], markup(html));
  };
  const places = [...Map.groupBy(changes, (change) => change.place).values()];
  return [
    h("p.total", null, totals(changes, to)),
    sorts.map(([id, , title], sort) => changeList(title, id, places.filter(([change]) => change.sort === sort).map(item))),
  ];
}

async function compareProject({ kinds, releases }, from, to) {
  const compared = (await load(here.compare)).map((own, i) => ({ ...own, ...kinds[i], only: true }));
  const name = (kind) => [h("b", null, kind.kind), " ", kind.apiVersion];
  const mark = (kind) => times(kind.breaking, from, to) > 0 && [" ", tag("breaking", "breaking")];
  const linkAt = (at) => (kind) => h("li", null, h("a.path", { href: addressOf(kind.dir, { release: releases[at] }) }, name(kind)), mark(kind));
  const opening = (kind) => {
    const body = h("div.body");
    const id = `_compare-${kind.dir}`;
    const row = h("details.opening", { id, ontoggle: () => row.fill() }, h("summary", null, h("span.path", null, name(kind)), mark(kind)), body);
    row.fill = () => (row.filled ??= compareKind(kind, releases, from, to).catch(failure).then((content) => put(body, content)));
    return h("li", null, row);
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
