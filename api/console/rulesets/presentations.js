// How each ruleset looks. A presentation knows the names in its game's state, and none of its rules:
//   board(board)          the nodes beside the log
//   featured              optional fields that a form shows without "More options": `always`, and by command
//   upkeep(sheet)         the forms that a sheet's menu has, besides the actions that the server lists
//   edited(scene)         what an `edit_` command can change, with its present values
//   sequels(act)          optional: commands that follow on from an act, for its dialog
//   turn(combat)          optional: who is `acting`, and their usual `moves`, where no prompt says so; `field` names
//                         the actor in those commands, if it is not `character`
//   choices(path, scene)  what a field can be filled with, or nothing

import * as chronicle from "./chronicle.js";
import * as chroniclesRpg from "./chronicles-rpg.js";
import * as freeform from "./freeform.js";
import * as generic from "./generic.js";
import * as valoria from "./valoria.js";

const PRESENTATIONS = { chronicle, chronicles_rpg: chroniclesRpg, freeform, valoria };

export function presentationOf(game) {
  return Object.hasOwn(PRESENTATIONS, game.rules.id) ? PRESENTATIONS[game.rules.id] : generic;
}
