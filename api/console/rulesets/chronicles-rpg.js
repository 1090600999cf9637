// ChroniclesRPG: the Chapter, each player's Legend, turns, and the Actions that have yet to resolve.

import { h } from "../base/dom.js";
import { titled } from "../base/words.js";
import { entries, named, only, suggested, words } from "./choice-lists.js";
import { dice } from "../base/dice.js";
import { TALENTS, characterCard } from "./chronicles-rpg-sheets.js";
import { cards, fightCard, meter, particulars, readings, section, turnOrder } from "./parts.js";

export const featured = {
  always: ["talent", "group", "bestiary", "owner", "reach"],
  add_enemy: ["kind", "visibility"],
  attack: ["item", "tags"],
  call_roll: ["category", "threshold", "reason"],
  create_character: ["awakened", "deed_option"],
  roll: ["tags", "against"],
  start_work: ["purpose", "time"],
};

const FOR_ANYONE = [
  "edit_sheet",
  "add_tag",
  "remove_tag",
  "take_harm",
  "give_item",
  "remove_item",
  "spend_spotlight",
  "remove_character",
];
const FOR_PLAYERS = [
  "call_roll",
  "recall_lore",
  "learn_benefit",
  "propose_detail",
  "seal_spotlight",
  "spend_chapter",
  "start_work",
  "use_deed",
];
const FROM_A_LEGEND = [
  "buy_die",
  "call_roll",
  "learn_benefit",
  "recall_lore",
  "rush_work",
  "seal_spotlight",
  "shatter",
  "trade_spotlight",
  "use_deed",
];
const WITH_A_TALENT_FIELD = ["attack", "defend", "leverage", "roll", "short_roll", "start_work", "trigger_integration"];
const NUMBERS = [
  "owner",
  "groups",
  "potency",
  "lag",
  "locked",
  "friction",
  "criticals",
  "critical_faces",
  "fates",
  "glimpses",
  "concealed",
  "crisis",
  "defeated",
  "plot_dice",
];

export const upkeep = (sheet) => [...FOR_ANYONE, ...(sheet.kind === "pc" && !sheet.defeated ? FOR_PLAYERS : [])];

export function edited({ state, sheet, command, isGm }) {
  const purse = ({ spent, stolen }) => ({ spent, stolen });
  if (command.type.endsWith("edit_chronicle"))
    return {
      ...only(state, ["chapter", "last_chapter", "ended", "twists"]),
      max_surge: state.surge.max,
      ...purse(state.surge),
    };
  const legend = state.legends[command.legend];
  if (legend) return { ...legend, max_spotlight: legend.spotlight.max, ...purse(legend.spotlight) };
  return (
    sheet && {
      ...only(sheet, ["name", "away"]),
      ...(isGm && { ...only(sheet, NUMBERS), plot: state.plot[sheet.id] ?? [] }),
    }
  );
}

export function board(table) {
  const { combat, actions, lore } = table.state;
  const action = (label, name) => table.action(label, { type: `chronicles_rpg.${name}` });
  const card = (sheet) => characterCard(table, sheet);
  const others = table.sheets.filter((sheet) => sheet.kind !== "pc");
  const addEnemy = action("Add an enemy", "add_enemy");
  const known = particulars(
    "What is known",
    ...["common", "ordinary", "extraordinary"].map((tier) => [
      tier,
      Object.values(lore)
        .filter((one) => one.tier === tier)
        .map(({ text }) => text),
    ]),
  );
  return [
    combat && fight(table, combat, action),
    Object.keys(actions).length > 0 &&
      section(
        "Yet to resolve",
        null,
        cards(Object.values(actions), (one) => pending(table, one)),
      ),
    section(
      "Characters",
      [action("Call for a Roll", "call_roll"), action("New character", "create_character")],
      cards(
        table.sheets.filter((sheet) => sheet.kind === "pc"),
        card,
        "Nobody has a character yet.",
      ),
    ),
    section(chapter(table.state), action("End a stage", "end_stage"), legends(table)),
    (others.length > 0 || addEnemy) &&
      section("Narrator characters", [addEnemy, !combat && action("Take turns", "start_fight")], cards(others, card)),
    known && section("Lore", null, h("div.card", known)),
  ];
}

function chapter({ chapter, last_chapter: last, ended }) {
  return ended ? "The Chronicle has ended" : `Chapter ${chapter}${last ? ` of ${last}` : ""}`;
}

function legends(table) {
  const { legends, surge, twists, owed } = table.state;
  const debts = (some) =>
    Object.entries(some).map(([what, amount]) => amount > 0 && ["Owes", h("b", `${amount} ${titled(what)}`)]);
  const purse = (label, { available, max }) => meter(label, available, max, "gold");
  const legend = ([owner, { spotlight, chapters, deeds, familiarity, seals, owed }]) =>
    h(
      "li",
      { key: owner },
      h("b", table.playerOf({ owner })),
      purse("Spotlight", spotlight),
      readings(
        ["Chapters", h("b", chapters)],
        ["Deeds", h("b", deeds)],
        ["Familiarity", h("b", familiarity)],
        ...Object.values(seals).map(({ amount, purpose }) => ["Sealed", `${amount}: ${purpose}`]),
        ...debts(owed),
      ),
    );
  const narrator = h(
    "li",
    h("b", "Narrator"),
    purse("Surge", surge),
    readings(["Twists", h("b", twists)], ...debts(owed)),
  );
  return h("ul.card.legends", Object.entries(legends).map(legend), narrator);
}

export const turn = (combat) => ({ acting: combat.turn, moves: ["attack", "end_turn"] });

function fight(table, combat, action) {
  function fighter(id) {
    const { name, defeated, kind } = table.state.sheets[id];
    const [now, done] = [combat.turn.includes(id), combat.acted.includes(id)];
    return {
      id,
      name,
      now,
      done,
      out: defeated,
      foe: kind !== "pc",
      note: defeated ? "defeated" : now ? "their Moment" : done ? "has acted" : "yet to act",
    };
  }
  const buttons = [action("End the round", "end_round"), action("Stop taking turns", "end_fight")];
  return fightCard(
    { ...combat, title: "Taking turns" },
    combat.turn.map((id) => table.nameOf(id)).join(", "),
    buttons,
    turnOrder(combat.order.map(fighter)),
  );
}

function pending(table, { roll, kind, sides, threshold, text }) {
  const side = ({ character, faces }) => [
    table.nameOf(character),
    faces?.length ? dice(faces) : faces ? "No dice" : "Yet to roll",
  ];
  return h(
    "article.card.sheet",
    { key: roll, "aria-label": `Act ${roll}` },
    h("header", h("div", h("h3", titled(kind)), h("p.hint", `Act ${roll}`, text && ` · ${text}`))),
    readings(...sides.map(side), threshold && ["Needs", h("b", `${threshold}+`)]),
  );
}

export function choices(path, { state, sheets, sheet, content, command }) {
  const type = command.type.split(".").at(-1);
  const groups = (wanted) =>
    entries(Object.fromEntries(Object.entries(sheet?.groups ?? {}).filter(([, group]) => wanted(group.kind))));
  switch (path) {
    case "character":
      return FROM_A_LEGEND.includes(type) && named(sheets.filter(({ owner }) => owner));
    case "against.character":
      return named(sheets.filter((one) => one !== sheet));
    case "talent":
    case "heals":
      return words(Object.values(TALENTS).flat());
    case "stage":
    case "refresh":
    case "until":
      return words(["moment", "scene", "story", "chapter", "chronicle"]);
    case "kind":
      return type === "add_enemy" && { ...words(["adversary", "goon", "object"]), only: true };
    case "tier":
      return words(["ordinary", "extraordinary"]);
    case "group":
      return groups((kind) => kind !== "talent" || !WITH_A_TALENT_FIELD.includes(type));
    case "item":
      return type === "give_item" ? entries(content.items) : groups((kind) => kind === "item");
    case "impact":
      return groups((kind) => ["impact", "technique"].includes(kind));
    case "ability":
      return entries(type === "use_ability" ? sheet?.abilities : content.abilities);
    case "option":
      return entries(type === "use_twist" ? content.twist_options : sheet?.deed_options);
    case "work":
      return entries(sheet?.works);
    case "bestiary":
      return entries(content.bestiary);
    case "deed_option":
    case "frame":
    case "integration":
      return entries(content[`${path}s`]);
    case "roll":
    case "interrupts":
      return (
        (path === "interrupts" || Object.keys(state.actions).length > 0) &&
        named(
          Object.values(state.actions).map(({ roll, kind }) => ({ id: roll, name: `${titled(kind)} in act ${roll}` })),
        )
      );
    case "lore":
      return entries(state.lore);
    case "benefit":
      if (type === "learn_benefit") return entries(content.frames[command.frame]?.benefits);
      return entries(type === "spend_critical" ? content.critical_benefits : sheet?.benefits);
    case "seal":
      return named(
        Object.values(state.legends).flatMap(({ seals }) =>
          Object.entries(seals).map(([id, { amount, purpose }]) => ({ id, name: `${amount}: ${purpose}` })),
        ),
      );
    case "detail":
      return entries(sheet?.details);
    case "feature":
      return entries(sheet?.plot_features);
    case "fate":
      return words(sheet?.fates ?? []);
    case "number":
      return words(state.plot[sheet?.id] ?? []);
    case "groups":
      return type === "edit_sheet" && groups(() => true);
    case "defence":
      return entries(state.sheets[command.target]?.groups);
    case "tag":
    case "tags":
    case "ascendant":
      if (type === "add_tag" || type === "add_enemy") return null;
      return suggested(words((sheet?.tags ?? []).map(({ word }) => word)));
    case "squad":
      return suggested(words(sheets.flatMap(({ squad }) => squad ?? [])));
    case "order":
    case "side":
    case "before":
      return named(sheets);
  }
}
