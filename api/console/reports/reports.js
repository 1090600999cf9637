// How each report is charted. `chart` takes its rows and the scope; `option` is a parameter of its own.

import { h } from "../base/dom.js";
import { counted, percent, titled } from "../base/words.js";
import { shareBar, toneOf, worstLast } from "../play/odds.js";
import { die } from "../base/dice.js";
import { bars, columns, legend } from "./charts.js";
import { memberName, rulingName } from "./figures.js";

const SIDES = [6, 4, 8, 10, 12, 20, 100, 3].map((value) => ({
  value,
  label: value === 3 ? "Fudge dice" : `d${value}`,
}));
const MOST_POOLS = 8;
const MOST_SESSIONS = 6;
const SOURCES = { entered: "physical dice", ruled: "drawn by a ruling" };

const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);
const grouped = (rows, keyOf) => [...Map.groupBy(rows, keyOf)];
const length = (minutes) => (minutes < 1 ? "under a minute" : counted(Math.round(minutes), "minute"));

export const REPORTS = [
  {
    name: "dice",
    title: "Dice",
    about: "The dice of each member's acts, with any that the other side rolled in them. The line is what fair dice would average.",
    chart: dice,
    option: { name: "sides", label: "Size of dice", choices: SIDES, always: true },
  },
  {
    name: "outcomes",
    title: "Outcomes",
    about: "The commonest rolls: how they fell (thick) against the exact odds (thin).",
    chart: outcomes,
  },
  { name: "resources", title: "Resources", about: "Where they came from, and where they went.", chart: resources },
  {
    name: "fights",
    title: "Fights",
    about: "Damage dealt and taken, by enemy.",
    chart: fights,
    option: {
      name: "by",
      label: "Group enemies",
      choices: [
        { value: "name", label: "By name" },
        { value: "bestiary", label: "By bestiary entry" },
      ],
    },
  },
  {
    name: "magic",
    title: "Magic",
    about: "How each school's spells fared, and the Price that they asked.",
    chart: magic,
  },
  { name: "debts", title: "Debts", about: "Who put off a Price, and who paid in the end.", chart: debts },
  { name: "sessions", title: "Sessions", about: "Each member's share of the latest sessions' acts.", chart: sessions },
  { name: "rulings", title: "Rulings", about: "What gets corrected, and by whom.", chart: rulings },
];

function dice(rows) {
  function chart(row) {
    const counts = row.counts.split(" ").map(Number);
    const description = counts.map((count, index) => `${index + 1}: ${counted(count, "time")}`).join(", ");
    return h(
      "figure",
      h(
        "figcaption",
        h("b", memberName(row)),
        ` · ${counted(row.dice, "die", "dice")}`,
        row.source !== "server" && ` (${SOURCES[row.source]})`,
      ),
      columns(
        counts,
        row.sides === 6 ? counts.map((_, index) => die(index + 1)) : [h("span", 1), h("span", row.sides)],
        row.dice / row.sides,
        description,
      ),
      h("p.hint", row.text),
    );
  }
  return h("div.multiples", rows.map(chart));
}

function outcomes(rows) {
  const pools = grouped(rows, (row) => `${counted(row.pool, "die", "dice")}, ${row.difficulty.replaceAll("_", " ")}`);
  const shares = (own, field) => Object.fromEntries(own.map((row) => [row.outcome, row[field]]));
  const line = ([label, own]) => [
    h("dt", label, h("small", counted(own[0].rolls, "roll"))),
    h(
      "dd.paired",
      shareBar(shares(own, "observed_share"), "As they fell"),
      shareBar(shares(own, "odds"), "Exact odds"),
    ),
  ];
  const names = [...new Set(rows.map((row) => row.outcome))].sort(worstLast);
  return [
    legend(names.map((outcome) => [titled(outcome), toneOf(outcome)])),
    h(
      "dl.bars",
      pools
        .sort(([, a], [, b]) => b[0].rolls - a[0].rolls)
        .slice(0, MOST_POOLS)
        .map(line),
    ),
  ];
}

function resources(rows) {
  const series = [
    ["Gained", "good"],
    ["Spent", "second"],
    ["Lost to the cap", "bad"],
  ];
  return grouped(rows, (row) => row.resource).map(([resource, own]) => [
    h("h3", titled(resource)),
    bars(
      series,
      own.map((row) => ({ label: titled(row.cause), values: [row.gained, row.spent, row.lost] })),
    ),
  ]);
}

function fights(rows) {
  const note = (row) =>
    `${row.defeated} of ${row.met} defeated · ${counted(row.rounds, "round")}${row.heroes_down ? ` · ${row.heroes_down} downed` : ""}`;
  const line = (row) => ({ label: row.enemy, note: note(row), values: [row.damage_to_enemy, row.damage_to_heroes] });
  return bars(
    [
      ["Damage to the enemy", "second"],
      ["Damage to heroes", "bad"],
    ],
    rows.map(line),
  );
}

function magic(rows) {
  const names = [...new Set(rows.map((row) => row.outcome))].sort(worstLast);
  function line([school, own]) {
    const [paid, deferred] = [sum(own, "price_paid"), sum(own, "price_deferred")];
    const values = names.map((outcome) =>
      sum(
        own.filter((row) => row.outcome === outcome),
        "casts",
      ),
    );
    return {
      label: titled(school ?? "no school"),
      note: paid + deferred > 0 && `Price: ${paid} paid, ${deferred} deferred`,
      values,
    };
  }
  return bars(
    names.map((outcome) => [titled(outcome ?? "unsettled"), toneOf(outcome)]),
    grouped(rows, (row) => row.school).map(line),
  );
}

function debts(rows, { characterName: nameOf }) {
  function line([character, own]) {
    const others = own
      .filter((row) => row.payer && row.payer !== character)
      .map((row) => `${nameOf(row.payer)} paid ${row.weight}`);
    const values = ["deferred", "grown", "called"].map((change) =>
      sum(
        own.filter((row) => row.change === change),
        "times",
      ),
    );
    return { label: nameOf(character), note: others.join(" · "), values };
  }
  return bars(
    [
      ["Deferred", "second"],
      ["Grown", "mixed"],
      ["Called", "bad"],
    ],
    grouped(rows, (row) => row.character).map(line),
  );
}

function sessions(rows) {
  const line = (row) => ({ label: memberName(row), values: [row.share] });
  return grouped(rows, (row) => `${row.game} ${row.session}`)
    .slice(-MOST_SESSIONS)
    .map(([, own]) => [
      h(
        "h3",
        `Session ${own[0].session} `,
        h("small", `${counted(own[0].session_acts, "act")} in ${length(own[0].minutes)}`),
      ),
      bars([["of the acts", "second"]], own.map(line), percent),
    ]);
}

function rulings(rows) {
  const line = (row) => ({
    label: rulingName(row.ruling) + (row.command ? `: ${rulingName(row.command).toLowerCase()}` : ""),
    note: `by ${memberName(row)}`,
    values: [row.rulings, row.restated + row.moot + row.broken + row.restored],
  });
  return bars(
    [
      ["Rulings", "second"],
      ["Later acts changed", "mixed"],
    ],
    rows.map(line),
  );
}
