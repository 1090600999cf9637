// What the pages outside a game have in common.

import { h } from "../base/dom.js";
import { themeButton } from "../base/theme.js";
import { apiKey } from "./seats.js";

export function brand() {
  const mark = h("img", { src: "console/styles/icon.svg", alt: "", width: 32, height: 32 });
  return h(
    "a.brand",
    { href: apiKey() ? "#games" : "#", "aria-label": "Chronicler: your games" },
    mark,
    h("span", "Chronicler"),
  );
}

export function frame(...content) {
  const heading = h("header", brand(), h("a", { href: "docs" }, "API reference"), themeButton());
  return h("div.door", heading, h("main", content));
}

export function go(address) {
  if (location.hash === address) dispatchEvent(new Event("reopen"));
  else location.replace(address);
}

export function gameLink(href, { title, ruleset, detail }) {
  const onclick = () => location.hash === href && go(href);
  return h("a.game-link", { href, onclick, "data-ruleset": ruleset }, h("b", title), h("span.hint", detail));
}
