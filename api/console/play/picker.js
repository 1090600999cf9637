// Every command that a member may play, to search and choose from.

import { badge } from "../base/controls.js";
import { openDialog } from "../base/dialog.js";
import { fill, h } from "../base/dom.js";
import { described, titled } from "../base/words.js";
import { schemaOf } from "../client/schema.js";
import { openCommand } from "./command-dialog.js";

// These are played from the act or the prompt that they concern, where there is more to go on.
const PLAYED_ELSEWHERE = ["undo", "amend", "rewind", "redo", "answer"];

export function mayPlay(game, type) {
  const command = game.rules.commands.find((one) => one.type === type);
  return Boolean(command) && (game.isGm || !command.gm_only);
}

/** With a character, only the commands that name one. */
export function openPicker(game, character) {
  const commands = game.rules.commands
    .filter(({ type }) => mayPlay(game, type) && !PLAYED_ELSEWHERE.includes(type))
    .map((command) => ({ ...command, title: titled(command.type), schema: schemaOf(game.rules, command.type) }))
    .filter(({ schema }) => !character || schema.properties.character)
    .sort((a, b) => a.title.localeCompare(b.title));
  const list = h("ul.commands");
  const search = h("input", {
    type: "search",
    "aria-label": "Find a command",
    placeholder: "Find a command",
    autofocus: true,
    oninput: draw,
  });

  function item({ type, title, schema, gm_only }) {
    const onclick = () => openCommand(game, character ? { type, character } : { type });
    const about = h("span.hint", described(schema.description));
    return h("li", h("button", { type: "button", onclick }, h("b", title), gm_only && badge("GM"), about));
  }

  function draw() {
    const wanted = search.value.trim().toLowerCase();
    const rank = ({ title, schema }) =>
      [
        title.toLowerCase() === wanted,
        ...[title, schema.description ?? ""].map((text) => text.toLowerCase().includes(wanted)),
      ].indexOf(true);
    const found = commands.filter((command) => rank(command) >= 0).sort((a, b) => rank(a) - rank(b));
    fill(list, found.length ? found.map(item) : h("li.hint", "No command matches."));
  }

  function onsubmit(event) {
    event.preventDefault();
    list.querySelector("button")?.click();
  }

  draw();
  const title = character ? game.live.sheets[character].name : "Play a command";
  openDialog(title, h("form", { onsubmit }, h("div.search", search), h("div.body", list)));
}
