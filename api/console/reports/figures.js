// @ts-check
// A report's rows as a table, in the console's own words. The CSV has them as the API gives them.

import { h } from "../base/dom.js";
import { clock, day, titled } from "../base/words.js";

/** @typedef {import("./scopes.js").Scope} Scope */

const UNSHOWN = ["game", "ruleset", "text", "member_name"];
/** @type {Record<string, string>} */
const HEADINGS = {
  restated: "Worked out again",
  moot: "No longer needed",
  broken: "Retracted with it",
  restored: "Back in play",
};

/** @param {Values} row */
export const memberName = (row) => row.member_name ?? row.member ?? "Hidden";

/** @param {string} ruling */
export const rulingName = (ruling) => (ruling === "redo" ? "Take back" : titled(ruling));

/**
 * @param {Values} row
 * @param {string} column
 * @param {Scope} scope
 */
function written(row, column, scope) {
  const value = row[column];
  if (column === "member") return memberName(row);
  if (typeof value === "number") return Number(value.toFixed(4));
  if (value === null || column === "enemy") return value;
  if (["character", "payer"].includes(column)) return scope.characterName(value);
  if (["started", "ended"].includes(column)) return `${day(value)}, ${clock(value)}`;
  return ["ruling", "command"].includes(column) ? rulingName(value) : titled(value);
}

/**
 * @param {string} title
 * @param {Values[]} rows
 * @param {Scope} scope
 */
export function figures(title, rows, scope) {
  const columns = Object.keys(rows[0]).filter((column) => !UNSHOWN.includes(column));
  const headings = columns.map((column) => h("th", HEADINGS[column] ?? titled(column)));
  const cells = (/** @type {Values} */ row) => columns.map((column) => h("td", written(row, column, scope)));
  const lines = rows.map((row) => h("tr", cells(row)));
  return h(
    "details.figures",
    h("summary", "Figures"),
    h(
      "div",
      { tabindex: 0, role: "group", "aria-label": `${title} figures` },
      h("table", h("thead", h("tr", headings)), h("tbody", lines)),
    ),
  );
}
