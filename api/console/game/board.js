// The panel beside the log. The ruleset's presentation draws it, with the buttons and forms that are made here.

import { button, iconButton } from "../base/controls.js";
import { h, redraw } from "../base/dom.js";
import { guarded } from "../base/guard.js";
import { openArrival } from "../play/moving-dialog.js";
import * as generic from "../rulesets/generic.js";
import { openCommand } from "../play/command-dialog.js";
import { mayPlay, openPicker } from "../play/picker.js";
import { section } from "../rulesets/parts.js";
import { presentationOf } from "../rulesets/presentations.js";

export function boardPanel(game) {
  const node = h("section.board", { "aria-label": "Sheets", tabindex: 0 });
  const drawnBy = (presentation) => () => presentation.board(new Board(game));
  // Enemies that were prepared in secret are on no sheet yet.
  const prepared = () => {
    const actions = game.canPlay ? game.actions.ofType("reveal") : [];
    const bringOn = ({ id, label, command }) =>
      button(label, () => openCommand(game, command, `${label}, for everyone to see.`), "small", { key: id });
    return actions.length > 0 && section("Prepared in secret", null, h("div.row", actions.map(bringOn)));
  };
  const draw = () => redraw(node, guarded(drawnBy(presentationOf(game)), drawnBy(generic)), prepared());
  return { node, draw };
}

class Board {
  #game;

  constructor(game) {
    this.#game = game;
    this.state = game.shown;
    this.content = game.content;
    this.sheets = Object.values(game.shown.sheets);
  }

  nameOf(character) {
    return this.state.sheets[character]?.name ?? character;
  }

  playerOf({ owner }) {
    return owner && this.#game.nameOf(owner);
  }

  /** Whether to offer this command. The server still decides whether it may be played. */
  offers({ type, character }) {
    const game = this.#game;
    const mine = game.isGm || !character || this.state.sheets[character]?.owner === game.member;
    return game.canPlay && mine && mayPlay(game, type);
  }

  /** A button that opens a command's form, or nothing. */
  action(label, command, kind = "small") {
    return this.offers(command) && button(label, () => openCommand(this.#game, command), kind, { key: command.type });
  }

  /** The same, but only while the server lists it among this member's actions. */
  move(label, command) {
    return this.#game.actions.include(command) && this.action(label, command);
  }

  bringIn(type) {
    return this.offers({ type }) && button("Bring in a hero", () => openArrival(this.#game), "small", { key: type });
  }

  /** Something that is always shown, and that opens a command's form for those who may play it. */
  playable(selector, label, command, ...content) {
    if (!command || !this.offers(command)) return h(`div${selector}`, content);
    const onclick = () => openCommand(this.#game, command);
    return h(`button${selector}`, { type: "button", title: label, onclick }, h("span.unseen", `${label}: `), content);
  }

  /** Every command for one character. */
  menu({ id, name, owner }) {
    const game = this.#game;
    const mine = game.canPlay && (game.isGm || owner === game.member);
    return mine && iconButton("more", `Commands for ${name}`, () => openPicker(game, id));
  }
}
