// Valoria: wounds, hands of spell cards, initiative and negotiations.

import { h } from "../base/dom.js";
import { signed, titled } from "../base/words.js";
import { entries, named, only, prompted, suggested, words } from "./choice-lists.js";
import {
  cards,
  fightCard,
  healthTone,
  meter,
  particulars,
  pips,
  readings,
  section,
  sheetCard,
  tag,
  tags,
  tile,
  turnOrder,
} from "./parts.js";
import { SUITS, cardName, hand, spellInWords } from "./valoria-cards.js";

export const featured = {
  always: ["skill", "difficulty", "target", "weapon", "bestiary", "owner", "skills", "traditions"],
  add_enemy: ["attributes", "visibility"],
  create_character: ["items"],
  persuade: ["negotiation"],
};

export function upkeep(sheet) {
  const held = Object.keys(sheet.items).length > 0 ? ["remove_item", "set_charges"] : [];
  const always = ["edit_sheet", "call_roll", "take_wounds", "heal", "grant_bonus", "give_item", "remove_character"];
  return [...always, ...held, sheet.effects.length > 0 && "end_effect", sheet.traditions.length > 0 && "move_card"];
}

export function edited({ state, sheet, command, isGm }) {
  const { combat } = state;
  if (command.type.endsWith("edit_negotiation")) return state.negotiations[command.negotiation];
  if (command.type.endsWith("edit_fight")) {
    const initiative = Object.fromEntries(combat?.order.map((one) => [one.character, one.initiative]) ?? []);
    return combat && { ...combat.turn, round: combat.round, initiative };
  }
  if (!sheet) return null;
  const numbers = only(sheet, [
    "owner",
    "side",
    "wounds",
    "max_wounds",
    "movement",
    "attributes",
    "skills",
    "traditions",
  ]);
  const own = only(sheet, ["name", "description", "defence_skill", "away"]);
  return isGm ? { ...own, ...numbers, dead: sheet.condition === "dead" } : own;
}

const CONDITIONS = {
  light: ["Lightly wounded", "mixed"],
  serious: ["Seriously wounded", "mixed"],
  critical: ["Critically wounded", "bad"],
  incapacitated: ["Incapacitated", "bad"],
  dead: ["Dead", "bad"],
};

const DIFFICULTIES = ["Easy", "Moderate", "Hard", "Very Hard", "Nearly Impossible"];

const fallen = ({ condition }) => ["incapacitated", "dead"].includes(condition);

export function board(table) {
  const { combat, day, negotiations } = table.state;
  const action = (label, name, fields) => table.action(label, { type: `valoria.${name}`, ...fields });
  const side = (name) => table.sheets.filter((sheet) => sheet.side === name);
  const card = (sheet) => characterCard(table, sheet, action);
  const addEnemy = action("Add an enemy", "add_enemy");
  const talks = Object.values(negotiations);
  return [
    combat && fight(table, combat, action),
    talks.length > 0 &&
      section(
        "Negotiations",
        null,
        cards(talks, (one) => negotiation(one, action)),
      ),
    section(
      day ? `The party, day ${day}` : "The party",
      [action("Start a day", "start_day"), action("New character", "create_character")],
      cards(side("party"), card, "Nobody has a character yet."),
    ),
    (side("foes").length > 0 || addEnemy) &&
      section("Foes", [addEnemy, !combat && action("Start a fight", "start_fight")], cards(side("foes"), card)),
    side("others").length > 0 && section("Others", null, cards(side("others"), card)),
  ];
}

function characterCard(table, sheet, action) {
  const character = sheet.id;
  const school = (suit) => `${SUITS[suit]} ${table.content.traditions?.[suit]?.name ?? titled(suit)}`;
  const flags = [
    [sheet.condition in CONDITIONS, ...(CONDITIONS[sheet.condition] ?? [])],
    [sheet.away, "Away"],
    ...sheet.effects.map(({ name, amount }) => [
      true,
      amount ? `${name} ${signed(amount)}` : name,
      amount < 0 ? "bad" : "good",
    ]),
  ];
  const attribute = ([name, dice]) =>
    tile(table, titled(name), dice, { type: "valoria.roll", character, attribute: name });
  const item = ({ item, charges, owed }) => [
    item.name,
    [
      item.damage && `damage ${item.damage}`,
      item.rating && `armour ${item.rating}`,
      charges !== null && `${charges} left`,
      owed > 0 && `${owed} owed`,
    ]
      .filter(Boolean)
      .join(", "),
  ];
  const spell = ([card, one]) => [`${one.name} (${cardName(card)})`, spellInWords(one)];
  const more = particulars(
    "Gear and spells",
    ["About", [sheet.description]],
    ["Gear", Object.values(sheet.items).map(item)],
    ["Spells in hand", Object.entries(sheet.spells ?? {}).map(spell)],
    ["Discards", [sheet.discards.map(cardName).join(", ")]],
  );
  const actions = ["attack", "defend", "end_turn"].map((name) =>
    table.move(titled(name), { type: `valoria.${name}`, character }),
  );
  if (!table.state.combat && sheet.owner && !fallen(sheet)) actions.push(action("Persuade", "persuade", { character }));
  return sheetCard(
    table,
    sheet,
    {
      line: sheet.traditions.map(school),
      flags,
      foe: sheet.side === "foes",
      out: fallen(sheet) || sheet.away,
      more,
      actions,
    },
    meter("Wounds", sheet.wounds, sheet.max_wounds, healthTone(1 - sheet.wounds / sheet.max_wounds)),
    h(
      "div.tiles",
      Object.entries(sheet.attributes).map(attribute),
      h("div.tile.quiet", h("span.eyebrow", "Move"), " ", h("b", sheet.movement)),
    ),
    tags(Object.entries(sheet.skills).map(([name, dice]) => tag([`${name} `, h("b", dice)]))),
    (sheet.traditions.length > 0 || sheet.hand_size > 0) && hand(table, sheet),
  );
}

function fight(table, combat, action) {
  const { turn } = combat;
  function fighter({ character: id, initiative }) {
    const sheet = table.state.sheets[id];
    const [done, out] = [combat.acted.includes(id), fallen(sheet)];
    const note = out ? sheet.condition : `initiative ${initiative}${done ? ", done" : ""}`;
    return { id, name: sheet.name, note, done, out, now: turn?.character === id, foe: sheet.side === "foes" };
  }
  const used = (is) => h("b", is ? "Used" : "Free");
  return fightCard(
    combat,
    turn && `${table.nameOf(turn.character)}'s turn`,
    [action("End the round", "end_round"), action("End the fight", "end_fight")],
    turnOrder(combat.order.map(fighter)),
    turn &&
      readings(
        ["Action", used(turn.action_used)],
        ["Minor action", used(turn.minor_action_used)],
        ["Moved", h("b", turn.moved)],
      ),
  );
}

function negotiation({ id, name, difficulty, passes, passes_needed: needed, failures, failure_limit: limit }, action) {
  return h(
    "article.card.sheet",
    { key: id, "aria-label": name },
    h("header", h("h3", name), action("Persuade", "persuade", { negotiation: id })),
    readings(
      ["Passes", pips(passes, needed, "good")],
      ["Failures", pips(failures, limit ?? failures, "bad")],
      ["Difficulty", h("b", difficulty)],
    ),
  );
}

export function choices(path, { state, sheet, content, command }) {
  const held = (kind) =>
    Object.values(sheet?.items ?? {})
      .filter(({ item }) => !kind || item.kind === kind)
      .map(({ id, item }) => ({ id, name: item.name }));
  const skills = words([
    ...new Set([...Object.keys(sheet?.skills ?? {}), ...Object.values(content.skills ?? {}).map(({ name }) => name)]),
  ]);
  const inHand = named(
    (sheet?.hand ?? []).map((id) => {
      const spell = sheet.spells[id];
      return { id, name: [cardName(id), spell?.name].filter(Boolean).join(": "), text: spellInWords(spell) };
    }),
  );
  switch (path) {
    case "attribute":
    case "attributes":
      return words(Object.keys(sheet?.attributes ?? content.attributes ?? {}), titled);
    case "skill":
      return words(Object.keys(sheet?.skills ?? {}), (name) => `${name} ${sheet.skills[name]}`);
    case "skills":
    case "extra_skills":
    case "defence_skill":
      return suggested(skills);
    case "difficulty":
      return words([1, 2, 3, 4, 5, 6, 7, 8], (needed) => [needed, DIFFICULTIES[needed - 1]].filter(Boolean).join(" "));
    case "approach":
      return suggested(words(["Charm", "Intimidate", "Reason"]));
    case "card":
      if (command.type === "valoria.counterspell") {
        const able = prompted(state, command, "card");
        return { choices: inHand.choices.filter(({ value }) => able.includes(value)) };
      }
      return command.type === "valoria.move_card"
        ? words([...Object.keys(content.spells), "red_joker", "black_joker"], cardName)
        : inHand;
    case "cards":
    case "combo":
      return inHand;
    case "fetch":
      return words(sheet?.discards ?? [], cardName);
    case "spell":
      return entries(content.spells);
    case "weapon":
      return named([...held("weapon"), { id: "unarmed", name: "Unarmed" }]);
    case "item":
      return command.type === "valoria.give_item" ? entries(content.items) : named(held());
    case "items":
    case "bestiary":
      return entries(content[path]);
    case "effect":
      return command.type === "valoria.end_effect" && named(sheet?.effects ?? []);
    case "negotiation":
      return named(Object.values(state.negotiations));
    case "roll":
      return named(state.windows.map(({ roll, name }) => ({ id: roll, name: `${name} (act ${roll})` })));
    case "item.spell":
    case "items.spell":
      return entries(content.spells);
    case "initiative":
      return named(state.combat?.order.map(({ character }) => state.sheets[character]) ?? []);
    case "counterers":
      return named(Object.values(state.sheets));
  }
}
