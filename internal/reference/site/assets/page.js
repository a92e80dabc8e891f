
// Ties the address, the controls and the keyboard to the page. The address has ?release=, ?from= and an anchor.
const page = {
  dir: dirOf(location),
  release: Number(here.release),
  spans: here.in.split(" ").filter(Boolean).map(Number),
  releases: [],
  from: -1,
  work: Promise.resolve(),
};

// pinned makes the links within a project keep the release, so that one that is copied goes on meaning it.
function pinned(content) {
  const label = page.releases[page.release];
  for (const link of all("a[href]:not([href^='#_'], [data-unpinned])", content)) {
    if (link.matches(".permalink")) {
      link.setAttribute("href", `${label === "latest" ? "" : `?release=${encodeURIComponent(label)}`}${link.hash}`);
      continue;
    }
    const url = new URL((link.dataset.to ??= link.getAttribute("href")), addressOf(page.dir));
    const dir = dirOf(url);
    const release = (dir === page.dir || dir?.startsWith(`${here.project}/`)) && label !== "latest" && label;
    if (dir !== undefined) link.href = addressOf(dir, { release, ...Object.fromEntries(url.searchParams) }, url.hash.slice(1));
  }
  return content;
}

const part = (pieces) => markup((pieces ?? []).filter((piece) => within(piece.in, page.release)).map((piece) => piece.html).join(""));

async function showRelease(release, frame) {
  const parts = release !== page.release && here.data && (await load(here.data)).parts;
  const first = page.releases !== frame.releases;
  if (!first && release === page.release) return;
  [page.release, page.releases] = [release, frame.releases];
  if (parts) for (const element of all("[data-part]")) put(element, part(parts[element.dataset.part]));
  if (tree.element) await tree.show(release);
  const side = put(byId("_side"), part(frame.side));
  const family = (dir) => dir.replace(/\/[^/]+(\/[^/]+\/)$/, "$1"); // The side has one version of each kind.
  const current = all("a", side).find((link) => family(dirOf(link)) === family(page.dir || `${here.project}/`));
  current?.setAttribute("aria-current", "page");
  if (current && first) side.scrollTop = current.offsetTop - side.clientHeight / 2;
  for (const element of all(".shown")) element.textContent = page.releases[release];
  for (const element of all(".present")) element.hidden = !within(page.spans, release);
  for (const line of all(".release")) line.classList.toggle("current", line.id === releaseAnchor(page.releases[release]));
  byId("_now")?.setAttribute("x", release);
  pinned(document.body);
}

async function showComparison(from, frame) {
  const choose = (select, chosen) => {
    if (select.length === 0) put(select, page.releases.map((label, at) => h("option", { value: at }, label)).reverse());
    select.value = chosen;
    return select;
  };
  choose(byId("_release"), page.release).parentElement.hidden = page.releases.length < 2 || !here.data;
  page.from = from;
  if (!byId("_compare")) return;
  choose(byId("_from"), from >= 0 ? from : Math.max(page.release - 1, 0));
  choose(byId("_to"), page.release);
  const pair = `${from} ${page.release}`;
  if (byId("_comparison").dataset.pair === pair) return;
  const kind = { script: here.compare, dir: page.dir };
  put(byId("_comparison"), from >= 0 && await (here.kind ? compareKind(kind, page.releases, from, page.release) : compareProject(frame, from, page.release)));
  byId("_comparison").dataset.pair = pair;
}

// findField opens the way to a field, and says where it is or that the release lacks it.
async function findField(path) {
  const row = await tree.reach(path);
  if (row?.id === anchorOf(path)) return sayPath(path), row;
  const nearest = (await tree.releasesWith(path, page.releases)).sort((a, b) => Math.abs(a - page.release) - Math.abs(b - page.release))[0];
  const href = addressOf(page.dir, { release: page.releases[nearest] }, anchorOf(path));
  say(notice(h("code", null, path.join(".")), nearest === undefined
    ? ` is not a field of ${here.kind}.`
    : [` is not in ${page.releases[page.release]}. The nearest release that has it is `, h("a", { href }, page.releases[nearest]), "."]));
  return row ?? byId("_fields");
}

// draw makes the page fit its address. The reader stays in place, returns to a place, or else is taken to the anchor.
async function draw({ stay, place }) {
  if (!here.frame) return pinned(document.body);
  const frame = await load(here.frame);
  const query = new URLSearchParams(location.search);
  const [label, fromLabel] = ["release", "from"].map((name) => query.get(name));
  const placeOf = (label) => releaseNamed(label, frame.releases);
  const [focused, focusedRow] = [document.activeElement, document.activeElement.closest("#_tree details")?.id];
  const topOf = (id) => byId(id)?.firstElementChild.getBoundingClientRect().top;
  const seen = stay && tree.element && !focused.closest("#_compare") && tree.inSight()?.id;
  const seenAt = topOf(seen);
  await showRelease(placeOf(label) >= 0 ? placeOf(label) : label ? placeOf("latest") : Number(here.release), frame);
  await showComparison(placeOf(fromLabel), frame);
  const problems = [
    label && placeOf(label) < 0 && `This site has no release ${label}. This is the newest.`,
    fromLabel && page.from < 0 && `This site has no release ${fromLabel} to compare with.`,
  ].filter(Boolean);
  put(byId("_problems"), problems.map((problem) => notice(problem)));

  const written = location.hash.slice(1) || query.get("field") || (page.from >= 0 ? "_compare" : "");
  const isField = tree.element && written && written[0] !== "_";
  const anchor = isField ? anchorOf(pathOf(written)) : written;
  if (tree.element) say();
  const target = isField ? await findField(pathOf(anchor)) : byId(anchor) ?? (anchor.startsWith("_in-") ? byId("_history") : null);
  for (const element of all(".target")) element.classList.remove("target");
  if (target?.matches("details")) [target.open] = [true, target.classList.toggle("target", target.id === anchor)];
  if (place) {
    for (const element of all("details[id][open]")) element.open = false;
    await tree.open(place.opened);
    scrollTo(0, place.scrolled);
  } else if (stay && (!isField || target.id === anchor)) {
    (focused.isConnected ? focused : byId(focusedRow)?.firstElementChild)?.focus({ preventScroll: true });
    if (byId(seen)?.checkVisibility()) scrollBy(0, topOf(seen) - seenAt); // Fields above it may have come or gone.
  } else if (target) {
    const line = target.querySelector(":scope > summary");
    (line ?? target.querySelector("select, summary, a") ?? target).focus({ preventScroll: true });
    (line ?? target).scrollIntoView({ block: isField && line ? "center" : "start" });
  } else {
    scrollTo(0, 0);
  }
}

// inTurn does one thing at a time, since each may wait for data.
function inTurn(work) {
  page.work = page.work.then(work).catch((error) => put(byId("_problems"), notice(failure(error))));
}

// keepPlace notes what is open and where the reader is, for Back and Reload.
function keepPlace() {
  history.replaceState({ opened: all("details[id][open]").map((element) => element.id), scrolled: scrollY }, "");
}

function go(address, how) {
  keepPlace();
  history[address === location.href ? "replaceState" : "pushState"](null, "", address);
  inTurn(() => draw(how));
}

function switchRelease(release) {
  if (release < 0 || release >= page.releases.length || !here.data) return;
  const isReading = tree.reading && tree.inSight()?.id === tree.reading;
  const query = { release: page.releases[release], from: page.releases[page.from] };
  go(addressOf(page.dir, query, isReading ? tree.reading : location.hash.slice(1)), { stay: true });
}

function compare() {
  go(addressOf(page.dir, { release: page.releases[byId("_to").value], from: page.releases[byId("_from").value] }, "_compare"), { stay: true });
}

function showMenu(open) {
  document.body.classList.toggle("menu-open", open);
  byId("_menu").setAttribute("aria-expanded", String(open));
  if (open) byId("_side").querySelector("[aria-current]")?.focus();
}

async function copy(button) {
  const code = button.closest("figure").querySelector("pre code");
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(code); // There is no clipboard without a secure context.
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

function click(event) {
  const link = event.target.closest("a[href]");
  if (event.target.matches(".copy")) copy(event.target);
  const line = event.target.closest("#_tree summary");
  if (line && !link) sayPath(pathOf(line.parentElement.id));
  if (event.target === search.dialog) search.dialog.close();
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  search.dialog.close();
  showMenu(false);
  const url = new URL(link.getAttribute("href"), location);
  if (dirOf(url) !== page.dir) return keepPlace();
  event.preventDefault();
  go(url.href, {});
}

function key(event) {
  const command = event.ctrlKey || event.metaKey;
  const typing = event.target.matches("dialog[open] input") || (command && !event.altKey);
  if ((event.key === "k" && command) || (event.key === "/" && !typing)) search.open();
  else if (event.key === "[" && !typing) switchRelease(page.release - 1);
  else if (event.key === "]" && !typing) switchRelease(page.release + 1);
  else if (event.key === "Escape") return showMenu(false);
  else return;
  event.preventDefault();
}

for (const [id, type, listener] of [
  ["_release", "change", (event) => switchRelease(Number(event.target.value))],
  ["_from", "change", compare], ["_to", "change", compare], ["_go", "click", compare],
  ["_theme", "click", switchTheme],
  ["_menu", "click", () => showMenu(!document.body.classList.contains("menu-open"))],
  ["_find", "click", () => search.open()],
  ["_query", "input", () => ((search.entered = false), search.run())], ["_query", "keydown", (event) => search.key(event)],
  ["_expand", "click", () => inTurn(() => tree.expand())], ["_collapse", "click", () => tree.collapse()],
  ["_tree", "keydown", (event) => tree.key(event)],
  ["_tree", "focusin", (event) => event.target.matches("summary:focus-visible") && !byId("_where").querySelector(".notice") && sayPath(pathOf(event.target.parentElement.id))],
]) byId(id)?.addEventListener(type, listener);
tree.element?.addEventListener("toggle", ({ target }) => target.open && target.dataset.object && inTurn(() => tree.fill(target)), true);
addEventListener("click", click);
addEventListener("keydown", key);
addEventListener("popstate", () => inTurn(() => draw({ place: history.state })));
let settling;
addEventListener("scroll", () => (clearTimeout(settling), (settling = setTimeout(() => inTurn(keepPlace), 200))));
addEventListener("beforeunload", keepPlace);
const start = history.state;
inTurn(() => draw({ place: start, stay: !start && !location.hash && !location.search }));
