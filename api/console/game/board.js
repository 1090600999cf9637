// The state beside the log. What it looks like is the ruleset's presentation; this gives that its means to act.

import { button, iconButton } from "../base/controls.js";
import { h, redraw } from "../base/dom.js";
import { openCommand } from "../play/command-dialog.js";
import { mayPlay, openPicker } from "../play/picker.js";
import { presentationOf } from "../rulesets/presentations.js";

export function boardPanel(game) {
  const node = h("section.board", { "aria-label": "Sheets", tabindex: 0 });
  const draw = () => redraw(node, presentationOf(game).board(new Board(game)));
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

  /** Only whether to offer it. Whether it may be played is for the server to say. */
  offers({ type, character }) {
    const game = this.#game;
    const mine = game.isGm || !character || this.state.sheets[character]?.owner === game.member;
    return game.canPlay && mine && mayPlay(game, type);
  }

  /** A button that opens a command's form, or nothing. */
  action(label, command, kind = "small") {
    return this.offers(command) && button(label, () => openCommand(this.#game, command), kind, { key: command.type });
  }

  /** Something that is always shown, and that opens a command's form for those who may play it. */
  playable(selector, label, command, ...content) {
    if (!this.offers(command)) return h(`div${selector}`, content);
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
