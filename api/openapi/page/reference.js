// The API reference: a searchable list, and the page that the address names.

import { entriesOf, frontPage } from "./entries.js";
import { element, link } from "./text.js";

const [nav, main, search] = ["nav", "main", "input"].map((tag) => document.querySelector(tag));
const answer = await fetch("openapi.json");
if (!answer.ok) main.textContent = `The document could not be loaded (${answer.status}). Try again.`;
const api = await answer.json();
const entries = entriesOf(api);

const plain = (text) => text.toLowerCase().replace(/[._]/g, " ");
const current = () => entries.find((entry) => `#${entry.id}` === location.hash);

function item(entry, withGroup) {
  const method = entry.method && element("span", { className: `method ${entry.method}` }, entry.method);
  const anchor = link(entry.id, method, element("span", {}, entry.label, withGroup && element("small", {}, entry.group)));
  if (entry === current()) anchor.setAttribute("aria-current", "page");
  return anchor;
}

function listAll() {
  const opened = [...nav.querySelectorAll("details[open] summary")].map((summary) => summary.textContent);
  return [...new Set(entries.map((entry) => entry.group))].map((group) => {
    const members = entries.filter((entry) => entry.group === group);
    const open = opened.includes(group) || members.includes(current());
    return element("details", { open }, element("summary", {}, group), members.map((entry) => item(entry)));
  });
}

// What matches by name comes before what only mentions the words in a field or a description.
function listMatches(words) {
  const has = (text) => words.every((word) => plain(text).includes(word));
  const named = entries.filter((entry) => has(`${entry.label} ${entry.name}`));
  const mentioning = entries.filter((entry) => !named.includes(entry) && has(entry.source));
  const found = [...named, ...mentioning];
  return [element("p", { role: "status" }, `${found.length} found`), ...found.map((entry) => item(entry, true))];
}

function showList() {
  const words = plain(search.value).split(" ").filter(Boolean);
  nav.replaceChildren(...(words.length ? listMatches(words) : listAll()));
}

function showPage() {
  const entry = current();
  main.replaceChildren(element("article", {}, entry ? entry.page(api, entry, entries) : frontPage(api, entries)));
  document.title = entry ? `${entry.label} · Chronicler API` : "Chronicler API";
  showList();
  nav.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  main.focus({ preventScroll: true });
  scrollTo(0, entry ? main.offsetTop : 0);
}

search.addEventListener("input", showList);
search.addEventListener("keydown", (event) => event.key === "Enter" && nav.querySelector("a")?.click());
addEventListener("hashchange", showPage);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.select();
  search.focus();
});
showPage();
