// @ts-check
// The API names a faulty field by its path. Whoever filled in the form knows it by its label.

import { described, titled } from "../base/words.js";

/**
 * `bonds[0].text` is "Bonds 1, Text".
 * @param {string} field
 */
function fieldName(field) {
  const steps = field.replace(/^(ruling\.|command\.|settings\.)+/, "").replaceAll("[...]", "");
  const [, pool, place] = steps.match(/^(dice|opposing_dice)\[(\d+)\]$/) ?? [];
  if (pool) return `${pool === "dice" ? "Physical dice" : titled(pool)}: die ${Number(place) + 1}`;
  return steps
    .replace(/\[(\d+)\]/g, (_, index) => ` ${Number(index) + 1}`)
    .split(".")
    .map(titled)
    .join(", ");
}

/** @param {{field?: string, detail: string}} problem */
export function plainly({ field, detail }) {
  const named = field ? detail.replace(/^`([^`]+)`/, (_, path) => fieldName(path)) : detail;
  return detail.includes("`") ? described(named) : detail;
}
