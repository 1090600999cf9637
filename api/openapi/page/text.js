// Building elements. Text only ever becomes text nodes, never markup.

export function element(tag, attributes, ...children) {
  const made = Object.assign(document.createElement(tag), attributes);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

export const code = (text) => element("code", {}, text);
export const link = (id, ...children) => element("a", { href: `#${id}` }, children);
export const block = (text) => element("pre", { tabIndex: 0 }, code(text));
export const between = (items, mark) => items.flatMap((item, index) => (index ? [mark, item] : [item]));
export const section = (title, ...children) => element("section", {}, element("h2", {}, title), children);

export function table(headings, rows) {
  const head = element("tr", {}, headings.map((heading) => element("th", { scope: "col" }, heading)));
  const body = rows.map((cells) => element("tr", {}, cells.map((cell) => element("td", {}, cell))));
  return element("table", {}, element("thead", {}, head), element("tbody", {}, body));
}

// The Markdown that our descriptions use: paragraphs, lists, `code` and **bold**.
export function prose(text = "") {
  return text.split("\n\n").filter(Boolean).map((paragraph) => {
    if (!paragraph.startsWith("- ")) return element("p", {}, inline(paragraph));
    return element("ul", {}, paragraph.slice(2).split("\n- ").map((item) => element("li", {}, inline(item))));
  });
}

function inline(text) {
  return text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    return piece.startsWith("`") ? code(piece.slice(1, -1)) : element("strong", {}, piece.slice(2, -2));
  });
}

// Indented JSON, in which whatever fits on a line stays on one.
export function pretty(value, indent = "") {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const members = Object.entries(value).map(
    ([key, member]) => (open === "{" ? `${JSON.stringify(key)}: ` : "") + pretty(member, `${indent}  `),
  );
  const line = open + members.join(", ") + close;
  if (indent.length + line.length < 72 && !line.includes("\n")) return line;
  return `${open}\n${members.map((member) => `${indent}  ${member}`).join(",\n")}\n${indent}${close}`;
}
