// What a field can be filled with in this game: `{choices}` to pick among, or `{suggestions}` beside free text.

import { presentationOf } from "../rulesets/presentations.js";

const NAMES_A_CHARACTER = ["character", "characters", "target", "targets", "helpers", "payer"];

export function choicesFor(game, state, command, path) {
  const sheets = Object.values(state.sheets);
  const scene = { state, sheets, command, content: game.content, sheet: state.sheets[command.character] };
  const own = presentationOf(game).choices(path, scene);
  if (own) return own;
  if (path === "character" && !game.isGm) return named(sheets.filter((sheet) => sheet.owner === game.member));
  if (NAMES_A_CHARACTER.includes(path.split(".").at(-1))) return named(sheets);
  if (path === "visibility") return words(["public", "private", "blind"]);
  if (path === "prompt") return { choices: state.prompts.map(({ id, text }) => ({ value: id, label: text })) };
  if (path !== "owner") return null;
  const players = Object.keys(state.members).filter((member) => state.members[member] !== "spectator");
  return { choices: players.map((member) => ({ value: member, label: game.nameOf(member) })) };
}

/** Things that have an `id` and a `name`. */
export function named(things) {
  return { choices: things.map(({ id, name }) => ({ value: id, label: name })) };
}

/** One kind of the game's content. */
export function entries(kind = {}) {
  return { choices: Object.entries(kind).map(([id, entry]) => ({ value: id, label: entry.name ?? id })) };
}

export function words(values, label = String) {
  return { choices: values.map((value) => ({ value, label: label(value) })) };
}

export function suggested({ choices }) {
  return { suggestions: choices };
}
