// Chronicle: heroes and their Luck, the Debts that they owe, and fights in two phases.

import { h } from "../base/dom.js";
import { entries, named, only, prompted, suggested, words } from "./choice-lists.js";
import { STATS, enemyCard, heroCard } from "./chronicle-sheets.js";
import { cards, fightCard, section, turnOrder } from "./parts.js";

export const featured = {
  always: ["difficulty", "traits", "weapon", "spell", "target", "bestiary", "owner", "school"],
  add_enemy: ["hp", "armour", "damage", "friendly", "visibility"],
  call_roll: ["stakes"],
  cast: ["effect"],
  create_hero: ["heritage", "background"],
  import_hero: ["concept", "role", "hp", "max_hp", "luck", "goal"],
};

const WORDS = ["name", "concept", "traits", "bonds", "goal", "school", "away"];
const NUMBERS = ["owner", "hp", "max_hp", "luck", "standing", "upgrades", "goal_step", "stats"];
const FOR_ANYONE = ["edit_sheet", "take_damage", "heal", "add_condition", "remove_character"];
const FOR_HEROES = [
  "call_roll",
  "award_luck",
  "give_item",
  "remove_item",
  "equip_item",
  "give_talent",
  "remove_talent",
  "reword",
  "reach_goal_step",
];

export function upkeep(sheet) {
  return [
    ...FOR_ANYONE,
    Object.keys(sheet.conditions).length > 0 && "remove_condition",
    ...(sheet.kind === "hero" ? FOR_HEROES : []),
    sheet.upgrades > 0 && "spend_upgrade",
  ];
}

export function edited({ state, sheet, command, isGm }) {
  if (command.type.endsWith("edit_debt")) return state.debts.find(({ id }) => id === command.debt);
  if (sheet?.kind !== "hero") return sheet && only(sheet, ["name", "hp", "max_hp", "armour", "damage", "friendly"]);
  const scars = sheet.scars.map(({ text }) => text).filter(Boolean);
  return { ...only(sheet, WORDS), ...(isGm && { ...only(sheet, NUMBERS), scars }) };
}

const ofKind = (sheets, kind) => sheets.filter((sheet) => sheet.kind === kind);

export function board(table) {
  const { combat, scene, debts } = table.state;
  const action = (label, name) => table.action(label, { type: `chronicle.${name}` });
  const { enemies = [], friends = [] } = Object.groupBy(ofKind(table.sheets, "enemy"), (one) =>
    one.friendly ? "friends" : "enemies",
  );
  const addEnemy = action("Add an enemy", "add_enemy");
  return [
    combat && fight(table, combat, action),
    scene &&
      h(
        "section.card.fight",
        { key: "scene" },
        h("header", h("div", h("h2", scene.title ?? "A tense scene")), action("End the scene", "end_scene")),
      ),
    debts.length > 0 &&
      section(
        "Debts",
        null,
        h(
          "ul.debts",
          debts.map((one) => debt(table, one)),
        ),
      ),
    section(
      "Heroes",
      [
        action("Call for a roll", "call_roll"),
        action("New hero", "create_hero"),
        table.bringIn("chronicle.import_sheet"),
      ],
      cards(ofKind(table.sheets, "hero"), (hero) => heroCard(table, hero), "No heroes yet."),
    ),
    friends.length > 0 &&
      section(
        "Friends",
        null,
        cards(friends, (friend) => enemyCard(table, friend)),
      ),
    (enemies.length > 0 || addEnemy) &&
      section(
        "Enemies",
        [addEnemy, !combat && action("Start a fight", "start_fight")],
        cards(enemies, (enemy) => enemyCard(table, enemy)),
      ),
  ];
}

export const turn = ({ phase, waiting, friends, enemies, moved }) =>
  phase === "heroes"
    ? { acting: waiting, moves: ["attack", "cast", "end_turn"] }
    : { acting: [...friends, ...enemies].filter((id) => !moved.includes(id)), moves: ["enemy_move"], field: "enemy" };

function fight(table, combat, action) {
  const { sheets } = table.state;
  function hero(id) {
    const { name, down } = sheets[id];
    const [now, waiting] = [combat.turn === id, combat.waiting.includes(id)];
    return {
      id,
      name,
      now,
      done: !waiting,
      out: down,
      note: down ? "down" : now ? "acting" : waiting ? "yet to act" : "has acted",
    };
  }
  function enemy(id) {
    const { name, down, fled, hp, friendly } = sheets[id];
    const done = combat.moved.includes(id);
    const note = down
      ? "defeated"
      : fled
        ? "fled"
        : [hp !== null && `${hp} HP`, done ? "has moved" : "yet to move"].filter(Boolean).join(", ");
    return { id, name, note, done, out: down || fled, foe: !friendly };
  }
  return fightCard(
    combat,
    `the ${combat.phase} act`,
    [action("End the round", "end_round"), action("End the fight", "end_fight")],
    turnOrder([...combat.heroes.map(hero), ...[...combat.friends, ...combat.enemies].map(enemy)]),
  );
}

function debt(table, { id, character, weight, text }) {
  return h(
    "li.card",
    { key: id },
    h("span.seal", h("span.unseen", "Weight "), weight),
    h("div", h("b", `${table.nameOf(character)} owes`), h("p.hint", text ?? "A Price put off")),
    table.action("Call it in", { type: "chronicle.call_debt", debt: id }),
  );
}

export function choices(path, { state, sheets, sheet, content, command }) {
  const type = command.type.split(".").at(-1);
  const heroes = ofKind(sheets, "hero");
  const standing = ofKind(sheets, "enemy").filter((enemy) => !enemy.down);
  const held = (kind) =>
    Object.entries(sheet?.items ?? {})
      .filter(([, { item }]) => !kind || item.kind === kind)
      .map(([id, { item }]) => ({ id, name: item.name, text: item.text }));
  const writing = ["create_hero", "import_hero", "edit_sheet"].includes(type);
  switch (path) {
    case "stat": {
      const defences = type === "defend" ? prompted(state, command, "stat") : [];
      return defences.length ? { ...words(STATS.filter((one) => defences.includes(one))), only: true } : words(STATS);
    }
    case "stats": {
      const hint = `${state.settings.stat_array.join(", ")} in any order, before the Role's bonus.`;
      return { ...words(STATS), hint: type === "create_hero" ? hint : undefined };
    }
    case "difficulty":
      return words(["easy", "standard", "hard", "very_hard"]);
    case "character":
      return ![...FOR_ANYONE, "remove_condition", "join_fight", "leave_fight"].includes(type) && named(heroes);
    case "characters":
      return named([...heroes, ...standing]);
    case "targets":
      return named(
        state.sheets[command.enemy]?.friendly
          ? standing.filter((one) => !one.friendly)
          : [...heroes, ...standing.filter((one) => one.friendly)],
      );
    case "payer":
    case "to":
      return named(heroes);
    case "helpers":
    case "donor":
      return named(heroes.filter((hero) => hero !== sheet));
    case "enemy":
    case "costs.enemy":
      return named(type === "reveal_enemy" ? ofKind(sheets, "enemy") : standing);
    case "special":
      return named((state.sheets[command.enemy]?.specials ?? []).map((move) => ({ ...move, id: move.name })));
    case "scar":
      return named((sheet?.scars ?? []).map(({ id, text }) => ({ id, name: text ?? "The unnamed Scar" })));
    case "old":
      return words([
        ...(sheet?.traits ?? []),
        ...(sheet?.scars ?? []).flatMap(({ text }) => text ?? []),
        ...Object.values(sheet?.talents ?? {}).map(({ talent }) => talent.name),
        ...held().map(({ name }) => name),
      ]);
    case "costs.condition":
    case "specials.condition":
      return entries(content.conditions);
    case "talents":
    case "role.talents":
    case "heritage.talent":
    case "background.talent":
      return entries(content.talents);
    case "traits":
      return (
        !writing && words([...(sheet?.traits ?? []), ...(sheet?.scars ?? []).map(({ text }) => text).filter(Boolean)])
      );
    case "bonds":
      return !writing && words((sheet?.bonds ?? []).map(({ text }) => text));
    case "weapon":
      return named(held("weapon"));
    case "item":
    case "items":
      if (type === "use_item") return named(held("consumable"));
      if (type === "equip_item") return named(held().filter(({ id }) => sheet.items[id].item.kind !== "consumable"));
      return writing || type === "give_item" ? entries(content.items) : named(held());
    case "talent": {
      if (["give_talent", "spend_upgrade"].includes(type)) return entries(content.talents);
      const kind = type === "use_talent" ? "quick" : "rolled";
      return named(
        Object.entries(sheet?.talents ?? {})
          .filter(([, { talent, spent }]) => type === "remove_talent" || (talent.kind === kind && !spent))
          .map(([id, { talent }]) => ({ ...talent, id })),
      );
    }
    case "condition":
      return entries(type === "remove_condition" ? sheet?.conditions : content.conditions);
    case "debt":
      return named(
        state.debts.map(({ id, character, weight }) => ({
          id,
          name: `${state.sheets[character]?.name}, weight ${weight}`,
        })),
      );
    case "bestiary":
      return entries(content.bestiary);
    case "spell":
      return named(
        Object.entries(content.spells)
          .filter(([, { school }]) => !sheet || !school || school === sheet.school)
          .map(([id, spell]) => ({ ...spell, id })),
      );
    case "role":
    case "heritage":
    case "background":
    case "school":
      return type === "import_hero" ? suggested(entries(content[`${path}s`])) : entries(content[`${path}s`]);
  }
}
