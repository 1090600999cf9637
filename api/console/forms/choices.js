// What a field can be filled with in this game: `{choices}` to pick among, or `{suggestions}` beside free text.
// Either may come with a `hint` that takes the place of the schema's. `asText` names the typed form of a field that
// can be given in several ways.

import { audiences, named, words } from "../rulesets/choice-lists.js";
import { presentationOf } from "../rulesets/presentations.js";

const NAMES_A_CHARACTER = ["character", "characters", "target", "targets", "helpers", "payer", "witnesses"];
const MOST_ROLLS = 8;

export function sceneOf(game, state, command) {
  const [sheets, sheet] = [Object.values(state.sheets), state.sheets[command.character]];
  return { state, sheets, sheet, command, content: game.content, isGm: game.isGm };
}

export function choicesFor(game, state, command, path) {
  const scene = sceneOf(game, state, command);
  const whisper = command.type === "note" && path === "to";
  const found = (!whisper && presentationOf(game).choices(path, scene)) || common(game, scene, path);
  if (path !== "character" || game.isGm) return found;
  return { choices: found.choices.filter(({ value }) => state.sheets[value].owner === game.member) };
}

function common(game, { state, sheets, sheet, command }, path) {
  const seated = Object.keys(state.members).filter((member) => state.members[member] !== "spectator");
  if (path === "helpers" || (path === "target" && /\.(attack|assist)$/.test(command.type)))
    return named(sheets.filter((one) => one !== sheet));
  if (NAMES_A_CHARACTER.includes(path.split(".").at(-1))) return named(sheets);
  if (path === "count" && command.type.endsWith(".add_enemy")) return { hint: "How many, if more than one." };
  if (path === "visibility") return audiences(command.type.endsWith(".add_enemy") && "Everyone sees them arrive.");
  if (path === "prompt") return named(state.prompts.map(({ id, text }) => ({ id, name: text })));
  if (["roll", "lose", "gain"].includes(path)) return recentRolls(game, state);
  if (path === "legend") return words(Object.keys(state.legends ?? {}), (member) => game.nameOf(member));
  if (path === "owner" || (path === "to" && command.type === "note"))
    return words(seated, (member) => game.nameOf(member));
  return null;
}

function recentRolls(game, state) {
  const stands = (act) => act.number <= state.at && !["undone", "moot"].includes(act.status);
  const rolls = game.log.acts.filter(stands).flatMap((act) => {
    const line = (act.now ?? act).lines.find((one) => one.dice || one.label);
    return line ? [{ id: act.number, name: `Act ${act.number}: ${line.text}` }] : [];
  });
  return named(rolls.slice(-MOST_ROLLS).reverse());
}
