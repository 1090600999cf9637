// Making elements, and bringing those on the page up to date. Strings only ever become text nodes.

const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "onkeydown"];

/** `h("button.primary", {onclick}, "Roll")`. The attributes may be left out; `key` tells `redraw` which is which. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) set(element, name, value);
  if (classes.length) element.classList.add(...classes);
  element.append(...nodes(rest));
  return element;
}

function set(element, name, value) {
  if (value === undefined || value === null) return;
  // A handler that happens to return false would cancel the click.
  if (HANDLERS.includes(name)) element[name] = (event) => void value(event);
  else if (name === "key") element.dataset.key = value;
  else if (name.startsWith("--")) element.style.setProperty(name, value);
  else if (name.startsWith("aria-")) element.setAttribute(name, value);
  else if (value !== false) element.setAttribute(name, value === true ? "" : value);
}

function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));
}

export function fill(parent, ...children) {
  parent.replaceChildren(...nodes(children));
}

/** Like `fill`, but what is already there stays, and with it the focus, the scroll position and a click under way. */
export function redraw(parent, ...children) {
  const wanted = nodes(children);
  const spare = Map.groupBy(parent.childNodes, identity);
  const kept = wanted.map((fresh) => spare.get(identity(fresh))?.shift());
  for (const gone of [...spare.values()].flat()) gone.remove();
  let place = parent.firstChild;
  wanted.forEach((fresh, index) => {
    const node = kept[index] ? update(kept[index], fresh) : fresh;
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
  });
}

function identity(node) {
  return `${node.nodeName} ${node.dataset?.key ?? ""}`;
}

function update(node, fresh) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.data !== fresh.data) node.data = fresh.data;
    return node;
  }
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // Whether a section is unfolded is the reader's choice.
    if (name === "open" || value === node.getAttribute(name)) continue;
    if (name === "style") node.style.cssText = fresh.style.cssText;
    else if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  for (const name of HANDLERS) node[name] = fresh[name];
  const chosen = fresh.matches("select, input[type=range]") ? fresh.value : null;
  redraw(node, [...fresh.childNodes]);
  if (chosen !== null && node.value !== chosen) node.value = chosen;
  return node;
}

let issued = 0;

export function uniqueId() {
  return `n${++issued}`;
}
