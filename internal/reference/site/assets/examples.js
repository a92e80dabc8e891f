// Example manifests.
"use strict";

// yaml colours keys and comments. It only divides the text, so what is copied is what was given.
function yaml(text) {
  return text.split(/(?<=\n)/).map((line) => {
    if (/^\s*#/.test(line)) return h("span.comment", null, line);
    const [, lead, key, rest] = line.match(/^([\s-]*)([\w./-]+)(:(?:\s.*)?)$/s) ?? [];
    return key ? [lead, h("span.key", null, key), rest] : line;
  });
}

function exampleCard(title, text, remark) {
  const code = h("code", null, yaml(text));
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code); // There is no clipboard without a secure context.
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  };
  const button = h("button.plain", { onclick: copy }, "Copy");
  return h("figure.card.example", null, h("figcaption", null, h("b", null, title), remark, button), h("pre", { tabindex: 0 }, code));
}

function examplesSection({ release }, data) {
  const { example } = data.releases[release];
  const remark = [example.passes && tag("new", "passes kubelore check"), h("span.quiet", null, example.remark)];
  return h("section", { id: "examples" },
    h("header", null, h("h2", null, "Examples")),
    exampleCard("Minimal", example.text, remark),
    data.examples.map((own) => exampleCard(own.name, own.text, own.redacted && h("span.quiet", null, "Secret values are left out."))));
}
