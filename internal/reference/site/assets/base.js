// Elements, data and addresses. The files are joined into one classic script, since modules do not load from file://.
"use strict";

const here = document.body.dataset;
const root = new URL(here.root, location).href;
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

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

// markup parses what the build has rendered. Nothing else is ever parsed.
function markup(html) {
  const template = document.createElement("template");
  template.innerHTML = html.replaceAll('href="/', `href="${here.root}`);
  return template.content;
}

const notice = (...content) => h("p.notice", null, content);
const tag = (tone, text) => h("span.tag", { "data-tone": tone }, text);
const plural = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

// dottedPath shows a path that may break after its dots, with its last name in bold.
const dottedPath = (path) => [path.slice(0, -1).map((name) => [name + ".", h("wbr")]), h("b", null, path.at(-1))];

// Spans of releases are a flat list of firsts and ends. Releases are numbered from the oldest.
const within = (spans, release) => spans.some((first, i) => i % 2 === 0 && first <= release && release < spans[i + 1]);

const loads = new Map();

// load runs a data script, which hands its data to receive.
function load(address) {
  if (!loads.has(address)) {
    loads.set(address, new Promise((resolve, reject) => {
      const script = h("script", { src: root + address, onload: () => resolve(script.data) });
      script.addEventListener("error", () => {
        loads.delete(address);
        reject(new Error("Some data could not be loaded. The site may have been rebuilt since this page was opened."));
      });
      document.head.append(script);
    }));
  }
  return loads.get(address);
}

function receive(data) {
  document.currentScript.data = data;
}

const failure = (error) => [error.message, " ", h("button.plain", { onclick: () => location.reload() }, "Reload")];

// segment spells a name within an anchor, as the build does.
const segment = (name) => encodeURIComponent(name).replace(/[.!'()*~]|^_/g, (c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`);
const anchorOf = (path) => path.map(segment).join(".");

function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

// pathOf also takes a path as the commands print it, like .spec.containers[0].image.
const pathOf = (anchor) => anchor.replace(/^\.|\[\d*\]/g, "").split(".").map(decode);

// releaseNamed is the place of a label among some, or -1. The v is optional, and a minor version stands for its newest patch.
function releaseNamed(label, releases) {
  if (!label) return -1;
  if (label === "latest") return releases.length - 1;
  const [wanted, ...bare] = [label, ...releases].map((name) => name.replace(/^v(?=\d)/, ""));
  return [
    releases.indexOf(label), bare.indexOf(wanted),
    /^\d+\.\d+$/.test(wanted) ? bare.findLastIndex((name) => name.startsWith(`${wanted}.`)) : -1,
    bare.findIndex((name) => /^\d+\.\d+$/.test(name) && wanted.startsWith(`${name}.`)), // A patch of Kubernetes.
  ].find((at) => at >= 0) ?? -1;
}

// addressOf leads to the page in a directory. Only from file:// does that need the name of its file.
function addressOf(dir, query = {}, anchor = "") {
  const search = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)));
  return root + dir + (location.protocol === "file:" ? "index.html" : "") + (search && `?${search}`) + (anchor && `#${anchor}`);
}

// dirOf is the directory of an address within the site, or undefined.
const dirOf = ({ href }) => (href.startsWith(root) ? href.slice(root.length).replace(/(index\.html)?([?#].*)?$/, "") : undefined);

const releaseAnchor = (label) => `_in-${segment(label).replaceAll("%2E", ".")}`;
