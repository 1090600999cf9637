// How each ruleset looks. A presentation knows the names in its game's state, and none of its rules:
//   board(board)          the nodes beside the log
//   featured              optional fields that a form shows without "More options"
//   personal              fields that are cleared when a form's character changes
//   choices(path, scene)  what a field can be filled with, or nothing

import * as chronicle from "./chronicle.js";
import * as chroniclesRpg from "./chronicles-rpg.js";
import * as generic from "./generic.js";
import * as valoria from "./valoria.js";

const PRESENTATIONS = { chronicle, chronicles_rpg: chroniclesRpg, valoria };

export function presentationOf(game) {
  return Object.hasOwn(PRESENTATIONS, game.rules.id) ? PRESENTATIONS[game.rules.id] : generic;
}
