// How each report is charted. `chart` takes its rows and the game.

import { h } from "../base/dom.js";
import { counted, percent, titled } from "../base/words.js";
import { shareBar, toneOf, worstLast } from "../play/odds.js";
import { die } from "../base/dice.js";
import { bars, columns, legend } from "./charts.js";

const FACES = ["ones", "twos", "threes", "fours", "fives", "sixes"];
const MOST_POOLS = 8;
const MOST_SESSIONS = 6;

const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);
const grouped = (rows, keyOf) => [...Map.groupBy(rows, keyOf)];
const length = (minutes) => (minutes < 1 ? "under a minute" : counted(Math.round(minutes), "minute"));
const memberName = (game, member) => (member ? game.nameOf(member) : "Hidden");

export const REPORTS = [
  {
    name: "dice",
    title: "Dice",
    about: "How each member's dice fell. The line is what fair dice would average.",
    chart: dice,
  },
  {
    name: "outcomes",
    title: "Outcomes",
    about: "The commonest rolls: how they fell (thick) against the exact odds (thin).",
    chart: outcomes,
  },
  { name: "resources", title: "Resources", about: "Where they came from, and where they went.", chart: resources },
  { name: "fights", title: "Fights", about: "Damage dealt and taken, by enemy.", chart: fights },
  { name: "debts", title: "Debts", about: "Who put off a Price, and who paid in the end.", chart: debts },
  { name: "sessions", title: "Sessions", about: "Each member's share of the latest sessions' acts.", chart: sessions },
  { name: "rulings", title: "Rulings", about: "What gets corrected, and by whom.", chart: rulings },
];

function dice(rows, game) {
  function chart(row) {
    const counts = FACES.map((face) => row[face]);
    const description = FACES.map((face) => `${row[face]} ${face}`).join(", ");
    return h(
      "figure",
      h(
        "figcaption",
        h("b", memberName(game, row.member)),
        ` · ${counted(row.dice, "die", "dice")}`,
        row.source !== "server" && ` (${row.source})`,
      ),
      columns(
        counts,
        FACES.map((_, index) => die(index + 1)),
        row.dice / FACES.length,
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

function debts(rows, game) {
  const nameOf = (id) => game.live.sheets[id]?.name ?? id;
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

function sessions(rows, game) {
  const line = (row) => ({ label: memberName(game, row.member), values: [row.share] });
  return grouped(rows, (row) => row.session)
    .slice(-MOST_SESSIONS)
    .map(([session, own]) => [
      h("h3", `Session ${session} `, h("small", `${counted(own[0].session_acts, "act")} in ${length(own[0].minutes)}`)),
      bars([["of the acts", "second"]], own.map(line), percent),
    ]);
}

function rulings(rows, game) {
  const line = (row) => ({
    label: titled(row.ruling) + (row.command ? `: ${titled(row.command).toLowerCase()}` : ""),
    note: `by ${memberName(game, row.member)}`,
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
