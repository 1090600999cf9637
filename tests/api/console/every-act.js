// @ts-check
// Runs in the page. Draws a whole game as one member sees it, and fills a form with each command that was played.
// Every act is drawn as in the log; the board and the prompts, whenever the state holds a kind of thing not yet seen.

import { patched } from "../../../api/console/client/patch.js";
import { openGame } from "../../../api/console/door/admission.js";
import { commandForm } from "../../../api/console/forms/command-form.js";
import { boardPanel } from "../../../api/console/game/board.js";
import { entry } from "../../../api/console/game/entry.js";
import { promptsPanel } from "../../../api/console/game/prompts.js";

const SLIPS = /.{0,40}(undefined|\bnull\b|\[object|NaN|In full|could not be drawn).{0,40}/g;

/**
 * Each place in a state, with the kind of thing that is there. Numbers are of one kind but for 0, and so are sentences.
 * @param {Json} value
 * @returns {string[]}
 */
function kindsIn(value, path = "") {
  if (value && typeof value === "object") {
    const inside = Object.entries(value).flatMap(([key, one]) => kindsIn(one, `${path}/${key.replace(/\d+/g, "")}`));
    return inside.length ? inside : [`${path} empty`];
  }
  return [`${path} ${!value || /^[a-z_.]+$/.test(value) ? value : typeof value}`];
}

/**
 * @param {{game: string, member: string}} place
 * @param {string} replay That member's, as the API gives it.
 */
export async function drawEveryAct(place, replay) {
  /** @type {Json} */
  const game = await openGame(place);
  game.close();
  // Previews are of the present, and these states are not.
  game.preview = () => new Promise(() => {});
  const [first, ...acts] = replay
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const [board, prompts] = [boardPanel(game), promptsPanel(game)];
  const [texts, filled] = [/** @type {string[]} */ ([]), /** @type {Command[][]} */ ([])];
  /** @type {Rules["commands"]} */
  const commands = game.rules.commands;
  const seen = new Set();
  let { state } = first;
  for (const act of acts) {
    if (game.isGm && commands.some(({ type }) => type === act.command.type))
      filled.push([act.command, commandForm(game, state, act.command, () => {}).read()]);
    game.shown = state = patched(state, act.patch);
    texts.push(...entry(game, act).map((part) => part.textContent));
    const known = seen.size;
    for (const kind of kindsIn(state)) seen.add(kind);
    if (seen.size === known) continue;
    board.draw();
    prompts.draw();
    texts.push(board.node.textContent, prompts.node.textContent);
  }
  for (const character of game.canPlay ? [undefined, ...Object.keys(state.sheets).slice(0, 1)] : [])
    for (const { type } of commands.filter(({ type }) => type.includes(".")))
      texts.push(commandForm(game, state, { type, character }, () => {}).node.textContent);
  game.rules = { id: "unheard_of", commands: [] };
  board.draw();
  const generic = board.node.textContent;
  return {
    state,
    filled,
    generic,
    slips: [...new Set([...texts, generic].flatMap((text) => text.match(SLIPS) ?? []))],
  };
}
