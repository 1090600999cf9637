// @ts-check
// Which of a command's fields its form asks for, in what order, and which it folds under "More options".

import { resolved } from "../client/schema.js";
import * as generic from "../rulesets/generic.js";
import { presentationOf } from "../rulesets/presentations.js";
import { isEdit, isSubject } from "./edits.js";

// The page or the server sees to these.
const NEVER_ASKED = ["id", "replace", "nonce", "entropy", "seed"];
// Once given, these say what the form was opened for.
const SETTLED = ["prompt", "act", "request", "roll", "scar", "sheet", "debts"];
const PHYSICAL = ["dice", "opposing_dice"];
const SELDOM = ["prompt", "accept", "adjust"];
const ALWAYS_SHOWN = ["name", "count", "dice"];
const FEW = 5;

/**
 * @param {Json} value
 * @returns {boolean}
 */
const saysSomething = (value) =>
  value && typeof value === "object" ? Object.values(value).some(saysSomething) : Boolean(value);

/**
 * @param {Game} game
 * @param {State} state
 * @param {Schema} schema
 * @param {Command} start
 */
export function layoutOf(game, state, schema, start) {
  /** @type {string[]} */
  const required = schema.required ?? [];
  const presentation = presentationOf(game);
  const { always = [], [start.type.split(".").at(-1) ?? ""]: particular = [] } = presentation.featured;
  const featured = [...ALWAYS_SHOWN, ...always, ...particular];
  // A command that may be played `against` others is mostly played against nobody.
  if (game.isGm && !schema.properties.against) featured.push("opposing_dice");
  const runsTwoSides = game.isGm || Object.values(state.sheets).filter(({ owner }) => owner === game.member).length > 1;
  const given = (/** @type {string} */ name) =>
    saysSomething(start[name]) && start[name] !== resolved(game.rules, schema.properties[name]).default;

  /**
   * @param {string} name
   * @param {Values | null} present What an edit can change, once its subject is chosen.
   */
  function asks(name, present) {
    const { type, description = "" } = schema.properties[name];
    if (NEVER_ASKED.includes(name) || (SETTLED.includes(name) && given(name))) return false;
    if (given(name) || required.includes(name)) return true;
    if (name === "opposing_dice" && !runsTwoSides) return false;
    if (PHYSICAL.includes(name) && type !== "integer") return state.settings.entered_dice;
    if (present && presentation !== generic)
      return name in present || name === "reason" || (name === "adjust" && game.isGm);
    if (isEdit(start) && !present && required.some((one) => one !== "type" && isSubject(one))) return false;
    return game.isGm || (name !== "owner" && !/^GM[:.] /.test(description));
  }

  /**
   * @param {Field} field
   * @param {{fields: Field[], present: Values | null}} page
   */
  const shows = ({ name, required: needed }, { fields, present }) =>
    needed ||
    featured.includes(name) ||
    given(name) ||
    ((present !== null || fields.length <= FEW) && !SELDOM.includes(name));

  return { asks, shows };
}

/** @param {Field} field */
export function rank({ name, required }) {
  if (name === "character" || name === "bestiary") return 3;
  return name === "name" ? 2 : required ? 1 : -Number([...SELDOM, ...PHYSICAL].includes(name));
}
