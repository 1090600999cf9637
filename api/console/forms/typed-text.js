// @ts-check
// Whether a command holds anything that was typed. If in doubt it does, and the server has the last word.

import { resolved, schemaOf } from "../client/schema.js";
import { choicesFor } from "./choices.js";

const NEVER_TEXT = ["type", "id", "prompt", "visibility", "nonce", "entropy", "seed"];
const ID = /^[a-z0-9_.-]+$/;

/**
 * @param {Json} value
 * @returns {string[]}
 */
function stringsIn(value) {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}

/**
 * @param {Game} game
 * @param {Command} command
 */
export function holdsText(game, command) {
  const fields = schemaOf(game.rules, command.type)?.properties ?? {};

  /** @param {string} name */
  function isPicked(name) {
    if (resolved(game.rules, fields[name] ?? {}).enum) return true;
    const fromList = name in fields && choicesFor(game, game.live, command, name)?.choices;
    return fromList && [command[name]].flat().every((one) => typeof one === "string" && ID.test(one));
  }

  return Object.keys(command).some(
    (name) => !NEVER_TEXT.includes(name) && stringsIn(command[name]).length > 0 && !isPicked(name),
  );
}
