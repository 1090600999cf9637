// @ts-check
// Any game: tracks that rise and fall, values to roll with, tags, and an order of turns.

import { h } from "../base/dom.js";
import { counted, signed, titled } from "../base/words.js";
import { audiences, named, only, suggested, words } from "./choice-lists.js";
import { cards, fightCard, meter, section, sheetCard, tags, turnOrder } from "./parts.js";

const ROLLED = { asText: "Dice to roll" };
const PARTLY_SEEN = "Everyone sees the roll. If no player plays the character, they see only its label and total.";

export const featured = {
  always: ["owner", "tracks", "values", "label", "visibility"],
  adjust: ["by", "lose", "half"],
};

/** @param {Sheet} sheet */
export const upkeep = (sheet) => [
  "edit_character",
  "roll",
  "adjust",
  "add_tag",
  "remove_character",
  Object.keys(sheet.tags).length > 0 && "remove_tag",
];

/** @param {Scene} scene */
export const edited = ({ sheet, isGm }) =>
  sheet && only(sheet, ["name", "tracks", "values", ...(isGm ? ["owner"] : [])]);

/**
 * A track that takes its amount from a roll follows when that roll is amended.
 * @param {Act} act
 */
export function sequels(act) {
  const roll = act.events.find((/** @type {Values} */ { type }) => type === "dice_rolled")?.roll;
  if (!roll) return [];
  return [
    { label: "Apply as damage", command: { type: "freeform.adjust", lose: roll } },
    { label: "Apply as healing", command: { type: "freeform.adjust", gain: roll } },
  ];
}

/** @param {Board} table */
export function board(table) {
  const { combat } = table.state;
  const card = (/** @type {Sheet} */ sheet) => characterCard(table, sheet);
  const { character: party = [], enemy: enemies = [] } = Object.groupBy(table.sheets, ({ kind }) => kind);
  const addEnemy = table.action("Add an enemy", { type: "freeform.add_enemy" });
  const initiative = Object.fromEntries(table.sheets.map(({ id }) => [id, "d20"]));
  const start =
    !combat && table.sheets.length > 0 && table.action("Start a fight", { type: "freeform.start_fight", initiative });
  return [
    combat && fight(table, combat),
    section(
      "Characters",
      table.action("New character", { type: "freeform.create_character" }),
      cards(party, card, "Nobody has a character yet."),
    ),
    (enemies.length > 0 || addEnemy) && section("Enemies", [addEnemy, start], cards(enemies, card)),
  ];
}

/**
 * @param {Board} table
 * @param {Sheet} sheet
 */
function characterCard(table, sheet) {
  const { id: character, tracks, values = {} } = sheet;

  /** @param {[string, {value: number, max: number | null}]} entry */
  function track([name, { value, max }]) {
    const nudge = (/** @type {number} */ by) =>
      table.action([h("span.unseen", `${titled(name)} `), by < 0 ? "−" : "+"], {
        type: "freeform.adjust",
        character,
        track: name,
        by,
      });
    const counter = h("div.meter", h("span.eyebrow", titled(name)), " ", h("span.reading", h("b", value)));
    return h(
      "div.row.adjustable",
      { key: name },
      max === null ? counter : meter(titled(name), value, max),
      nudge(-1),
      nudge(1),
    );
  }

  /** @param {[string, number]} entry */
  const value = ([name, amount]) =>
    table.playable(
      ".tile",
      "Roll",
      { type: "freeform.roll", character, expression: `d20+@${name}` },
      h("span.eyebrow", titled(name)),
      " ",
      h("b", signed(amount)),
    );

  /** @param {[string, number | null]} entry */
  const tag = ([word, rounds]) =>
    table.playable(
      ".tag",
      "Remove",
      { type: "freeform.remove_tag", character, tag: word },
      word,
      rounds && h("small", ` ${counted(rounds, "round")}`),
    );

  const actions = [
    table.action("Roll", { type: "freeform.roll", character }),
    table.action("Add a tag", { type: "freeform.add_tag", character }),
  ];
  const look = { flags: [[sheet.down, "Down", "bad"]], out: sheet.down, foe: sheet.kind === "enemy", actions };
  return sheetCard(
    table,
    sheet,
    /** @type {Json} */ (look),
    tracks ? Object.entries(tracks).map(track) : h("p.hint", "Its numbers are known to the GM alone."),
    Object.keys(values).length > 0 && h("div.tiles.free", Object.entries(values).map(value)),
    tags(Object.entries(sheet.tags).map(tag)),
  );
}

/**
 * @param {Board} table
 * @param {Values} combat
 */
function fight(table, { order, round, turn, acted }) {
  /** @param {{character: string, initiative: number, since: number}} place */
  function fighter({ character: id, initiative, since }) {
    const { name, down, kind } = table.state.sheets[id];
    const note = down ? "down" : since > round ? `from round ${since}` : `initiative ${initiative}`;
    return { id, name, note, now: turn?.character === id, done: acted.includes(id), out: down, foe: kind === "enemy" };
  }
  return fightCard(
    { title: null, round },
    turn && `${table.nameOf(turn.character)}'s turn`,
    [
      turn && table.action("End turn", { type: "freeform.end_turn", character: turn.character }),
      table.action("End the fight", { type: "freeform.end_fight" }),
    ],
    turnOrder(order.map(fighter)),
  );
}

/**
 * @param {string} path
 * @param {Scene} scene
 */
export function choices(path, { sheets, sheet, command, isGm }) {
  const used = (/** @type {string} */ part) => suggested(words(sheets.flatMap((one) => Object.keys(one[part] ?? {}))));
  switch (path) {
    case "track":
      // A player cannot see which tracks an enemy has.
      return { ...(sheet?.tracks ? words(Object.keys(sheet.tracks), titled) : used("tracks")), hint: "" };
    case "tag":
      return command.type === "freeform.remove_tag" ? words(Object.keys(sheet?.tags ?? {})) : used("tags");
    case "visibility":
      return isGm && command.type === "freeform.roll" && audiences(PARTLY_SEEN);
    case "tracks":
    case "values":
      return used(path);
    case "initiative":
      return command.type === "freeform.start_fight" ? named(sheets) : ROLLED;
    case "initiative.*":
      return ROLLED;
  }
}
