// @ts-check
// An edit's form opens with the present values, and its command holds only those that were changed. Sending the rest
// would overwrite what happened while the form was open, and hide later corrections of them.

import { presentationOf } from "../rulesets/presentations.js";
import { sceneOf } from "./choices.js";
import { fits, resolved } from "../client/schema.js";

/** @param {Json} value */
const isRecord = (value) => value?.constructor === Object;

/** @param {string} name A field that says what is edited, and is no value of it. */
export const isSubject = (name) => ["type", "id", "character", "debt", "negotiation", "legend"].includes(name);

/**
 * What this command can change, with the values that it has now. Null unless it is an edit whose subject is chosen.
 * @param {Game} game
 * @param {State} state
 * @param {Schema} schema
 * @param {Command} command
 * @returns {Values | null}
 */
export function presentValues(game, state, schema, command) {
  if (command.type === "change_settings") return { settings: state.settings };
  const subject = isEdit(command) && presentationOf(game).edited(sceneOf(game, state, command));
  return subject ? fitted(game.rules, schema, subject) : null;
}

/** @param {Command} command */
export const isEdit = ({ type }) => type === "change_settings" || type.includes(".edit_");

/**
 * A value of the state, less whatever the command's schema has no place for.
 * @param {Rules} rules
 * @param {Schema} written
 * @param {Json} value
 * @returns {Json}
 */
function fitted(rules, written, value) {
  if (value === null || typeof value !== "object") return value;
  const whole = resolved(rules, written);
  const schema = whole.anyOf?.find((/** @type {Schema} */ kind) => fits(kind, value)) ?? whole;
  if (Array.isArray(value)) return value.map((one) => fitted(rules, schema.items ?? {}, one));
  const kept = Object.keys(value).filter((name) => !schema.properties || Object.hasOwn(schema.properties, name));
  return Object.fromEntries(kept.map((name) => [name, fitted(rules, inner(schema, name), value[name])]));
}

/**
 * @param {Schema} schema
 * @param {string} name
 * @returns {Schema}
 */
const inner = (schema, name) => schema.properties?.[name] ?? (schema.additionalProperties || {});

/**
 * The present values, with those that the command already holds laid over them.
 * @param {Json} present
 * @param {Json} given
 * @returns {Json}
 */
export function overlaid(present, given) {
  if (!isRecord(present) || !isRecord(given)) return given ?? present;
  const names = Object.keys({ ...present, ...given });
  return Object.fromEntries(names.map((name) => [name, overlaid(present[name], given[name])]));
}

/**
 * `given`, with whatever the user changed between the form's opening and now.
 * @param {Rules} rules
 * @param {Schema} written
 * @param {{given: Json, opened: Json, now: Json}} values
 * @returns {Json}
 */
export function withChanges(rules, written, { given, opened, now }) {
  if (JSON.stringify(opened) === JSON.stringify(now)) return given;
  const schema = resolved(rules, written);
  const piecemeal = isRecord(opened) && !schema.anyOf && !schema.required?.length;
  if (!piecemeal || (now === undefined && schema.properties)) return now ?? (typeof opened === "string" ? "" : null);
  const changed = Object.keys({ ...given, ...opened, ...now }).map((name) => {
    const values = { given: given?.[name], opened: opened[name], now: now?.[name] };
    const value = withChanges(rules, inner(schema, name), values);
    // A number that is taken out of a list of numbers which has no null, such as a skill, is set to 0.
    return [name, value === null && !schema.properties && inner(schema, name).type === "integer" ? 0 : value];
  });
  return Object.fromEntries(changed.filter(([, value]) => value !== undefined));
}
