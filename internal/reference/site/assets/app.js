// Ties the address, the controls and the keyboard to the pages.
"use strict";

class App {
  constructor(site) {
    this.site = site;
    this.search = new Search(site, () => this.route);
    put(byId("project"), site.projects.map((project) => h("option", { value: project.id }, project.name))).hidden = site.projects.length < 2;
    byId("project").addEventListener("change", (event) => (location.hash = `#/${event.target.value}`));
    byId("release").addEventListener("change", (event) => this.switchRelease(Number(event.target.value)));
    byId("theme").addEventListener("click", switchTheme);
    byId("find").addEventListener("click", () => this.search.open());
    byId("skip").addEventListener("click", () => byId("main").focus());
    byId("menu").addEventListener("click", () => this.showMenu(!document.body.classList.contains("menu-open")));
    byId("kinds").addEventListener("click", (event) => event.target.closest("a") && this.showMenu(false));
    addEventListener("keydown", (event) => this.key(event));
    addEventListener("hashchange", () => this.show());
    // A link to where the reader already is changes no address, but should still take them there.
    addEventListener("click", (event) => event.target.closest("a")?.href === location.href && this.show(true));
    this.show();
  }

  showMenu(open) {
    document.body.classList.toggle("menu-open", open);
    byId("menu").setAttribute("aria-expanded", String(open));
    if (open) byId("kinds").querySelector("[aria-current]")?.focus();
  }

  switchRelease(release) {
    if (release >= 0 && release < this.route.project.releases.length) location.hash = addressOf({ ...this.route, release, changes: -1 });
  }

  key(event) {
    const command = event.ctrlKey || event.metaKey;
    const typing = event.target.matches("input") || (command && !event.altKey);
    if ((event.key === "k" && command) || (event.key === "/" && !typing)) this.search.open();
    else if (event.key === "[" && !typing) this.switchRelease(this.route.release - 1);
    else if (event.key === "]" && !typing) this.switchRelease(this.route.release + 1);
    else if (event.key === "Escape") return this.showMenu(false);
    else return;
    event.preventDefault();
  }

  async show(again) {
    const route = (this.route = routeOf(this.site, location.hash));
    let page;
    try {
      page = route.kind ? kindPage(route, await loadKind(route.kind)) : projectPage(route, this.site);
    } catch (error) {
      page = { title: "Error", content: notice(error.message) };
    }
    if (route !== this.route) return; // The reader has moved on while the data loaded.

    const before = this.shown;
    const focused = document.activeElement;
    const focusedPath = focused.closest(".tree li")?.dataset.path;
    this.shown = route;
    this.drawFrame(route, before);
    document.title = `${page.title} · ${byId("site-title").textContent}`;
    const scrolled = scrollY;
    put(byId("main"), route.problem && notice(route.problem), page.content);

    const samePage = before?.project === route.project && before.kind === route.kind;
    const onlyRelease = samePage && !again && route.changes < 0 && String(before.path) === String(route.path) && (before.from < 0) === (route.from < 0);
    if (onlyRelease || focused.id.startsWith("compare-")) {
      scrollTo(0, scrolled);
      const row = [...document.querySelectorAll(".tree li")].find((item) => item.dataset.path === focusedPath);
      (byId(focused.id) ?? row?.querySelector(".toggle") ?? byId(focused.id === "compare-go" ? "compare-from" : "main")).focus({ preventScroll: true });
      if (focused.id.startsWith("compare-")) byId("compare").scrollIntoView({ block: "start" });
      return;
    }
    const section = document.querySelector(".release.target") ?? (route.from >= 0 && byId("compare"));
    scrollTo(0, 0);
    if (section) reveal(section, "start");
    else if (page.target) reveal(page.target, page.target.getBoundingClientRect().bottom > innerHeight * 0.7 ? "center" : "nearest");
    else if (before && focused.id !== "project") byId("main").focus({ preventScroll: true });
  }

  drawFrame(route, before) {
    byId("project").value = route.project.id;
    byId("release-picker").hidden = !hasSeries(route.project);
    if (before?.project !== route.project) put(byId("release"), releaseOptions(route.project, route.release));
    byId("release").value = route.release;
    const current = put(byId("kinds"), sideList(route)).querySelector("[aria-current]");
    const side = byId("side");
    if (current && (current.offsetTop < side.scrollTop + 60 || current.offsetTop > side.scrollTop + side.clientHeight - 40)) {
      side.scrollTop = current.offsetTop - side.clientHeight / 2;
    }
  }
}

load(document.body.dataset.index).then((site) => new App(site), (error) => put(byId("main"), notice(error.message)));
