// The sheets of ChroniclesRPG: nine Talents in three columns, other Dice Groups, and Tags.

import { h } from "../base/dom.js";
import { titled } from "../base/words.js";
import { dice } from "../base/dice.js";
import { particulars, pips, readings, sheetCard, tag, tags } from "./parts.js";

export const TALENTS = {
  Heart: ["essence", "fortune", "intuition"],
  Spirit: ["impression", "knowledge", "wit"],
  Body: ["trajectory", "finesse", "force"],
};
const TAG_TONES = { awakened: "good", ascendant: "good", resistant: "second", vulnerable: "bad" };

export function characterCard(board, sheet) {
  const { id, groups } = sheet;
  const flags = [
    [sheet.defeated, "Defeated", "bad"],
    [sheet.crisis, "In Crisis", "bad"],
    [sheet.locked, "Locked this Moment", "mixed"],
    [sheet.lag, `Lag ${sheet.lag}`, "mixed"],
    [sheet.friction, `Friction ${sheet.friction}`, "mixed"],
    [sheet.saved, "Saved Action", "good"],
    [sheet.parry, "Parrying", "good"],
    [sheet.concealed, "Concealed"],
    [sheet.squad, `Squad: ${sheet.squad}`],
    [sheet.away, "Away"],
    [board.state.combat?.early.includes(id), "Acted ahead of turn", "mixed"],
    ...sheet.boons.map((boon) => [true, titled(boon), "good"]),
  ];
  const others = Object.entries(groups).filter(([, group]) => group.kind !== "talent");
  const column = ([category, talents]) =>
    h(
      "div",
      h("span.eyebrow", category),
      talents.map((talent) => groups[talent] && groupButton(board, id, { talent }, groups[talent])),
    );
  const beliefs = board.state.beliefs[id] ?? [];
  const plot = board.state.plot[id] ?? [];
  const described = (things) => Object.values(things).map(({ name, text }) => [name, text]);
  const more = particulars(
    "Abilities and deeds",
    ["Abilities", described(sheet.abilities)],
    ["Benefits", described(sheet.benefits)],
    ["Deed options", described(sheet.deed_options)],
    ["Plot features", described(sheet.plot_features)],
    ["Reputation", sheet.reputation.map(({ text }) => text)],
    ["Under way", Object.values(sheet.works).map(({ name, length, time }) => [name, `${length} ${time}`])],
    ["Details", Object.values(sheet.details).map(({ text, status }) => `${text} (${status})`)],
    ["Believes", beliefs.filter(({ believed }) => believed).map(({ text }) => text)],
    ["Knows to be false", beliefs.filter(({ believed }) => !believed).map(({ text }) => text)],
  );
  const actions = ["attack", "end_turn"].map((name) =>
    board.move(titled(name), { type: `chronicles_rpg.${name}`, character: id }),
  );
  return sheetCard(
    board,
    sheet,
    {
      line: sheet.kind !== "pc" && titled(sheet.kind),
      flags,
      foe: ["adversary", "goon"].includes(sheet.kind),
      out: sheet.defeated || sheet.away,
      more,
      actions,
    },
    others.length < Object.keys(groups).length && h("div.talents", Object.entries(TALENTS).map(column)),
    others.length > 0 &&
      h(
        "div.groups",
        others.map(([group, one]) => groupButton(board, id, { group }, one)),
      ),
    readings(
      ["Potency", h("b", sheet.potency)],
      sheet.fates.length > 0 && ["Fates", dice(sheet.fates)],
      sheet.criticals > 0 && ["Criticals", pips(sheet.criticals, sheet.criticals, "gold")],
      sheet.glimpses > 0 && ["Glimpses", pips(sheet.glimpses)],
      plot.length > 0 && ["Plot Dice", dice(plot)],
    ),
    tags(
      sheet.tags.map(({ word, kind }) =>
        tag(
          kind === "plain" ? word : [word, h("small", ` ${kind}`)],
          sheet.suppressed.includes(word) ? "struck" : TAG_TONES[kind],
        ),
      ),
    ),
  );
}

function groupButton(board, character, which, { name, dice: ordinary, extraordinary, harm }) {
  return board.playable(
    ".dice-group",
    "Roll",
    { type: "chronicles_rpg.roll", character, ...which },
    h("span", name),
    " ",
    h(
      "span.counts",
      pips(ordinary, ordinary, "square"),
      extraordinary > 0 && [h("span.unseen", " Extraordinary "), pips(extraordinary, extraordinary, "square gold")],
      harm > 0 && h("b.harm", { title: `${harm} Harm` }, h("span.unseen", " Harm"), `−${harm}`),
    ),
  );
}
