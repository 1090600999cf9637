// @ts-check
// Moving a hero between games: their sheet and Debts go into a file in one, and come out of it in the other.

import { labelled } from "../base/controls.js";
import { openForm } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { save } from "../client/downloads.js";
import { openCommand } from "./command-dialog.js";

/** @param {Game} game */
export const importOf = ({ rules }) => rules.commands.find(({ type }) => type.endsWith(".import_sheet"))?.type;

/**
 * @param {Game} game
 * @param {Sheet} sheet
 */
export function saveHero(game, sheet) {
  const owed = /** @type {Values[]} */ (game.live.debts ?? []).filter(({ character }) => character === sheet.id);
  const debts = owed.map(({ weight, text }) => ({ weight, text }));
  save(JSON.stringify({ sheet, debts }, null, 2), [sheet.name], ".json");
}

/** @param {Game} game */
export function openArrival(game) {
  const file = h("input", { type: "file", accept: ".json,application/json", required: true });
  async function send() {
    const read = await new Response(file.files[0]).json().catch(() => null);
    // A bare sheet, as the API gives it, will do as well.
    const { sheet = read, debts } = read ?? {};
    if (typeof sheet?.name !== "string") throw new Error("That file holds no hero's sheet.");
    openCommand(game, { type: importOf(game), sheet, debts }, `${sheet.name} arrives with everything on their sheet.`);
  }
  const hint = "In the other game, open the hero's ⋯ menu and choose Save to a file.";
  openForm("Bring in a hero", "Read the file", send, labelled("Hero's file", file, hint));
}
