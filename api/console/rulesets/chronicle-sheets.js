// Chronicle's heroes and enemies.

import { h } from "../base/dom.js";
import { titled } from "../base/words.js";
import { meter, owing, particulars, pips, readings, sheetCard, tile } from "./parts.js";

export const STATS = ["strength", "agility", "will", "wits", "senses", "presence"];

const conditions = (sheet) => Object.values(sheet.conditions).map(({ name }) => [true, name, "mixed"]);

export function heroCard(board, hero) {
  const character = hero.id;
  const helped = board.state.helping[character];
  const flags = [
    [hero.dead, "Dead", "bad"],
    [hero.down && !hero.dead, "Down", "bad"],
    [hero.away, "Away"],
    [helped, `Helping ${board.nameOf(helped)}`, "good"],
    owing(hero.luck_owed, "Luck"),
    owing(hero.upgrades_owed, hero.upgrades_owed > 1 ? "upgrades" : "upgrade"),
    ...conditions(hero),
  ];
  const more = particulars(
    "Full sheet",
    ["Concept", [hero.concept, [hero.heritage, hero.background].filter(Boolean).join(", ")]],
    [
      "Goal",
      [
        hero.goal?.text,
        ...(hero.goal?.steps ?? []).map((step, index) => `${index < hero.goal_step ? "✓" : "○"} ${step}`),
      ],
    ],
    ["Conditions", Object.values(hero.conditions).map(({ name, text }) => [name, text])],
    ["Bonds", hero.bonds.map(({ text }) => text)],
    ["Talents", Object.values(hero.talents).map(({ talent, spent }) => [talent.name, spent ? "(spent)" : talent.text])],
    ["Gear", Object.values(hero.items).map(gear)],
  );
  const actions = ["attack", "cast", "end_turn", "breather", "rest"].map((name) =>
    board.move(titled(name), { type: `chronicle.${name}`, character }),
  );
  return sheetCard(
    board,
    hero,
    { line: [hero.role, hero.magic?.name], flags, out: hero.dead || hero.down || hero.away, more, actions },
    meter("HP", hero.hp, hero.max_hp),
    h(
      "div.tiles",
      STATS.map((stat) =>
        tile(
          board,
          titled(stat),
          hero.stats[stat],
          !hero.down && !hero.dead && { type: "chronicle.roll", character, stat },
        ),
      ),
    ),
    readings(
      ["Luck", pips(hero.luck, board.state.settings.max_luck, "gold")],
      ["Armour", h("b", hero.armour)],
      hero.magic && ["Standing", h("b", hero.standing)],
      hero.goal && [
        "Goal",
        hero.goal.steps?.length ? pips(hero.goal_step, hero.goal.steps.length) : h("b", `Step ${hero.goal_step}`),
      ],
      hero.upgrades > 0 && ["Upgrades", h("b", hero.upgrades)],
    ),
    h(
      "p.traits",
      hero.traits.join(" · "),
      hero.scars.map(({ text }) => h("span.bad", ` · Scar: ${text ?? "unnamed"}`)),
    ),
  );
}

function gear({ item, count, equipped }) {
  const notes = [
    item.damage && `damage ${item.damage}`,
    item.blocks && `blocks ${item.blocks}`,
    item.heals && `heals ${item.heals}`,
    !equipped && "stowed",
  ];
  return [count > 1 ? `${item.name} ×${count}` : item.name, notes.filter(Boolean).join(", ")];
}

export function enemyCard(board, enemy) {
  const known = enemy.hp !== null;
  const flags = [
    [enemy.down, "Defeated", enemy.friendly ? "bad" : "good"],
    [enemy.fled, "Fled"],
    [known && !enemy.revealed, "Numbers hidden"],
    ...conditions(enemy),
  ];
  const special = ({ name, text }) => [name, enemy.used_specials.includes(name) ? "(used)" : text];
  const more = particulars(
    "Moves and weakness",
    ["Moves", [enemy.move, ...(enemy.specials ?? []).map(special)]],
    ["Weakness", [enemy.weakness?.text]],
    ["Notes", [enemy.text]],
  );
  const actions = [
    board.move("Make its move", { type: "chronicle.enemy_move", enemy: enemy.id }),
    board.move("Reveal", { type: "chronicle.reveal_enemy", enemy: enemy.id }),
  ];
  return sheetCard(
    board,
    enemy,
    {
      line: enemy.tier && titled(enemy.tier),
      flags,
      foe: !enemy.friendly,
      out: enemy.down || enemy.fled,
      more,
      actions,
    },
    known
      ? [
          meter("HP", enemy.hp, enemy.max_hp),
          readings(["Armour", h("b", enemy.armour)], ["Damage", h("b", enemy.damage)]),
        ]
      : h("p.hint", "Its numbers are known to the GM alone."),
  );
}
