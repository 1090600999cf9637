// @ts-check
// "Your turn", for games whose fights raise no prompt. On a phone the sheets, which also say it, are under another tab.

import { button } from "../base/controls.js";
import { h } from "../base/dom.js";
import { titled } from "../base/words.js";
import { openCommand } from "../play/command-dialog.js";
import { openPicker } from "../play/picker.js";
import { presentationOf } from "../rulesets/presentations.js";

/** @param {Game} game */
export function turnCards(game) {
  const { combat, sheets, prompts, members } = game.shown;
  /** @type {{acting: string[], moves: string[], field?: string} | undefined} */
  const turn = game.canPlay && combat ? /** @type {Json} */ (presentationOf(game)).turn?.(combat) : undefined;
  if (!turn) return [];

  /** @param {string} character */
  function card(character) {
    const moves = (turn?.moves ?? [])
      .map((name) => ({ type: `${game.rules.id}.${name}`, [turn?.field ?? "character"]: character }))
      .filter((command) => game.actions.include(command))
      .map((command) => button(titled(command.type), () => openCommand(game, command), "small", { key: command.type }));
    const text = `It is ${sheets[character].name}'s turn.`;
    const more = button("Something else", () => openPicker(game, character), "small");
    return (
      moves.length > 0 &&
      h(
        "div.prompt",
        { key: `turn ${character}`, role: "group", "aria-label": text },
        h("p", h("span.eyebrow", "Waiting on you"), text),
        h("div.row", moves, more),
      )
    );
  }

  /** @param {Sheet} sheet The GM runs whoever has no player. */
  const runs = ({ owner }) => owner === game.member || (game.isGm && members[owner ?? ""] !== "player");

  return turn.acting
    .filter((id) => sheets[id] && runs(sheets[id]) && !prompts.some(({ character }) => character === id))
    .map(card);
}
