// Reads a JSON list of MDX pages on stdin, compiles and runs each, and prints the list of their HTML.
import { json } from "node:stream/consumers";
import { evaluate } from "@mdx-js/mdx";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";

const escape = (text) => String(text).replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);
const flatten = (child) => (Array.isArray(child) ? child.map(flatten).join("") : (child?.html ?? escape(child ?? "")));
const Fragment = Symbol();

function jsx(tag, { children, ...attributes }) {
  if (tag === Fragment) return { html: flatten(children) };
  const spelt = Object.entries(attributes).map(([name, value]) => ` ${name}="${escape(value)}"`);
  return { html: tag === "br" ? "<br>" : `<${tag}${spelt.join("")}>${flatten(children)}</${tag}>` };
}

const results = [];
for (const page of await json(process.stdin)) {
  try {
    const module = await evaluate(page, { Fragment, jsx, jsxs: jsx, remarkPlugins: [remarkFrontmatter, remarkGfm] });
    results.push(module.default({}).html);
  } catch (error) {
    console.error(`${error}\nin:\n${page.slice(0, 2000)}`);
    process.exit(1);
  }
}
console.log(JSON.stringify(results));
