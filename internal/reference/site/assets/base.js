// Elements, data and addresses. These are classic scripts that share one scope, since modules do not load from file://.
"use strict";

const byId = (id) => document.getElementById(id);

// h makes an element from "tag.class.class". Children that are strings become text, never markup.
function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, children);
}

// put replaces an element's children, leaving out those that are false, empty or missing.
function put(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

// lazyDetails is a disclosure whose content is made when it first opens.
function lazyDetails(selector, summary, content, open) {
  const body = h("div.body");
  const details = h(selector, { open }, h("summary", null, summary), body);
  let filled = false;
  const fill = () => {
    if (!details.open || filled) return;
    filled = true;
    const made = content();
    if (made instanceof Promise) made.then((nodes) => put(body, nodes), (error) => put(body, error.message));
    else put(body, made);
  };
  details.addEventListener("toggle", fill);
  fill();
  return details;
}

// prose shows a description with its code spans and web addresses, and with lines that were only wrapped joined up.
function prose(text) {
  const unwrapped = text.trim().replace(/(.{40,})\n {0,3}(?![\s|`]|[-*+] |\d+[.)] )/g, "$1 ").replace(/ *\n\s*\n ?/g, "\n\n");
  const parts = unwrapped.split(/((?<!`)`[^`\n]+`|https?:\/\/[^\s<>"'`()[\]{}]*[\w/#=-])/);
  return h("p.prose", null, parts.map((part, i) => {
    if (i % 2 === 0) return part;
    return part[0] === "`" ? h("code", null, part.slice(1, -1)) : h("a", { href: part, rel: "noreferrer nofollow" }, part);
  }));
}

// dottedPath shows a path that may break after its dots, with its last name in bold.
function dottedPath(path) {
  return [path.slice(0, -1).map((name) => [name + ".", h("wbr")]), h("b", null, path.at(-1))];
}

const plural = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

const loads = new Map();

// load runs a data script, which hands its data to receive.
function load(address) {
  if (!loads.has(address)) {
    loads.set(address, new Promise((resolve, reject) => {
      const script = h("script", { src: address, onload: () => resolve(script.data) });
      script.addEventListener("error", () => {
        loads.delete(address);
        reject(new Error(`Could not load ${address.split("?")[0]}.`));
      });
      document.head.append(script);
    }));
  }
  return loads.get(address);
}

function receive(data) {
  document.currentScript.data = data;
}

// An address is #/project/release/group/version/Kind/field.path, which may stop after the project, the release or the kind.
// ?changes=RELEASE opens that release's history, and ?from=RELEASE compares it with the one shown.
function addressOf({ project, release, kind, path, changes, from }) {
  const steps = [project.id, project.releases[release]];
  if (kind) steps.push(groupName(kind), kind.version, kind.kind);
  let address = "#/" + steps.map(encodeURIComponent).join("/");
  if (kind && path?.length) address += "/" + path.map((name) => encodeURIComponent(name).replaceAll(".", "%2E")).join(".");
  if (changes >= 0) return `${address}?changes=${encodeURIComponent(project.releases[changes])}`;
  return from >= 0 ? `${address}?from=${encodeURIComponent(project.releases[from])}` : address;
}

// routeOf reads an address. Its problem says what the site lacks, if anything.
function routeOf(site, hash) {
  const [location, query] = hash.replace(/^#\/?/, "").split("?");
  const decode = (text) => {
    try {
      return decodeURIComponent(text);
    } catch {
      return text;
    }
  };
  const steps = location.split("/");
  const [id, label, group, version, name] = steps.map(decode);
  const project = site.projects.find((p) => p.id === id) ?? site.projects[0];
  const named = project.releases.indexOf(label);
  const parameters = new URLSearchParams(query);
  const route = {
    project,
    release: named < 0 ? project.releases.length - 1 : named,
    kind: project.kinds.find((k) => groupName(k) === group && k.version === version && k.kind === name),
    path: steps[5] ? steps[5].split(".").map(decode) : [],
    changes: project.releases.indexOf(parameters.get("changes")),
    from: project.releases.indexOf(parameters.get("from")),
  };
  if (id && project.id !== id) route.problem = `This site has no project called ${id}.`;
  else if (label && label !== "latest" && named < 0) route.problem = `${project.name} has no release ${label} here. This is the newest.`;
  else if (group && !route.kind) route.problem = `${project.name} has no kind ${[group, version, name].filter(Boolean).join("/")}.`;
  return route;
}

const groupName = (kind) => kind.group || "core";
const apiVersion = (kind) => (kind.group ? `${kind.group}/${kind.version}` : kind.version);
const isIn = (kind, release) => kind.states[release] !== "-";
const lastRelease = (kind) => kind.states.replace(/-+$/, "").length - 1;
