// For a ruleset without a presentation of its own: whatever its state holds, as nested lists.

import { h } from "../base/dom.js";
import { titled } from "../base/words.js";
import { cards, section, sheetCard } from "./parts.js";

const SHOWN_ELSEWHERE = ["ruleset", "at", "rules_version", "seed", "session", "members", "settings", "prompts", "sheets"];

export const featured = {};
export const upkeep = () => null;
export const edited = ({ sheet }) => sheet;
export const choices = () => null;

export function board(table) {
  const card = ({ id, name, owner, kind, ...rest }) =>
    sheetCard(table, { id, name, owner }, { line: titled(kind ?? "character") }, outline(rest));
  const others = Object.entries(table.state).filter(
    ([name, value]) => !SHOWN_ELSEWHERE.includes(name) && !isBlank(value),
  );
  return [
    section("Sheets", null, cards(table.sheets, card, "Nobody has a sheet yet.")),
    others.length > 0 && section("The table", null, h("div.card", outline(Object.fromEntries(others)))),
  ];
}

function isBlank(value) {
  return value === null || value === "" || (typeof value === "object" && Object.keys(value).length === 0);
}

function outline(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (value === null || typeof value !== "object") return String(value ?? "?");
  if (Array.isArray(value)) return value.map((one) => h("div", outline(one)));
  const filled = Object.entries(value).filter(([, one]) => !isBlank(one));
  return h(
    "dl.facts",
    filled.map(([name, one]) => [h("dt", titled(name)), h("dd", outline(one))]),
  );
}
