// @ts-check
// Which rulings an act invites, and the form of the command that an amendment or an insertion carries.

import { labelled, menu } from "../base/controls.js";
import { fill, h } from "../base/dom.js";
import { titled } from "../base/words.js";
import { rulingIn } from "../client/log.js";
import { schemaOf } from "../client/schema.js";
import { commandForm } from "../forms/command-form.js";
import { mayPlay } from "./picker.js";

const PERMANENT = ["rotate_seeds", "upgrade_rules", "erase_text"];
const REQUESTS = ["request_ruling", "decline_request"];

/** @typedef {{label: string, ruling: Command, asked?: boolean}} Mode A player's is `asked` of the GM. */

/**
 * The first is open at the start.
 * @param {Game} game
 * @param {Act} act
 * @returns {Mode[]}
 */
export function rulingsFor(game, act) {
  if (game.lens.as || !["gm", "player"].includes(game.live.members[game.member ?? ""])) return [];
  const modes = possible(game, act);
  if (game.isGm) return modes;
  if (!act.command) return [];
  const own = act.member === game.member && act.number === game.live.at && !act.draws.length;
  return modes.map((mode) => ({ ...mode, asked: !(own && mode.ruling.type === "undo") }));
}

/**
 * @param {Game} game
 * @param {Act} act
 * @returns {Mode[]}
 */
function possible(game, act) {
  const { number, status, command } = act;
  const rewind = number < game.live.at ? [{ label: "Rewind to here", ruling: { type: "rewind", to: number } }] : [];
  const takeBack = { label: `Take back ruling ${act.ruling}`, ruling: { type: "redo", ruling: act.ruling } };
  const gone = status === "undone" || status === "moot";
  if (rulingIn(act))
    return gone
      ? [takeBack]
      : [{ label: "Take this ruling back", ruling: { type: "redo", ruling: number } }, ...rewind];
  if (!command || !schemaOf(game.rules, command.type) || [...PERMANENT, ...REQUESTS].includes(command.type))
    return gone ? [takeBack] : rewind;
  const insert =
    act.visibility === "public" ? [{ label: "Insert before", ruling: { type: "insert", before: number } }] : [];
  if (gone) return [takeBack, ...insert];
  return [
    { label: "Amend", ruling: { type: "amend", act: number } },
    { label: "Undo", ruling: { type: "undo", acts: [number] } },
    ...insert,
    ...rewind,
    ...(status === "amended" ? [takeBack] : []),
  ];
}

/**
 * No ruling changes who sees an act or who heard a note, and an insertion is always public.
 * @param {Command} command
 */
export const fixedIn = ({ type }) => (type === "note" ? ["visibility", "to"] : ["visibility"]);

/**
 * Like a command's form, but the command is chosen first.
 * @param {Game} game
 * @param {State} state The table just before the act.
 * @param {(typing: boolean) => void} onchange
 */
export function insertionForm(game, state, onchange) {
  const types = game.rules.commands
    .map(({ type }) => type)
    .filter((type) => mayPlay(game, type) && (type.includes(".") || ["note", "roll_dice"].includes(type)))
    .map((value) => ({ value, label: titled(value) }))
    .sort((a, b) => a.label.localeCompare(b.label));
  const slot = h("div");
  /** @type {Map<string, ReturnType<typeof commandForm>>} */
  const made = new Map();
  const current = () => made.get(kind.value);
  const kind = menu("What was forgotten", [{ value: "", label: "Choose…" }, ...types], "", (type) => {
    if (type && !made.has(type)) made.set(type, commandForm(game, state, { type }, onchange, fixedIn({ type })));
    fill(slot, current()?.node);
    onchange(false);
  });
  return {
    node: h("div.command", labelled("What was forgotten", kind), slot),
    read: () => current()?.read(),
    unfinished: () => (current() ? current()?.unfinished() : "Choose what should have happened just before this act."),
    reveal: (/** @type {string} */ field) => current()?.reveal(field),
  };
}
