// A roll's pool and its exact odds, as the server's preview gives them.

import { h } from "../base/dom.js";
import { counted, percent, signed, titled } from "../base/words.js";

const TONES = {
  critical_success: "best",
  success: "good",
  partial: "mixed",
  miss: "bad",
  failure: "bad",
  critical_failure: "worst",
};

export const toneOf = (outcome) => TONES[outcome] ?? "plain";
export const worstLast = (a, b) => Object.keys(TONES).indexOf(a) - Object.keys(TONES).indexOf(b);

/** `sheet` is that of whoever rolls. */
export function forecast({ pool, opposing_pool: opposing, odds, odds_with_luck: withLuck, least, greatest }, sheet) {
  if (!pool && Number.isInteger(least)) {
    const mean = Object.entries(odds).reduce((sum, [total, chance]) => sum + total * chance, 0);
    return h("p.pool", h("b", `${least} to ${greatest}`), `${mean.toFixed(1)} on average`);
  }
  return [
    pool && poolLine(pool, pool.dice ? diceIn(pool) : "No dice to roll"),
    opposing && poolLine(opposing, opposing.dice ? `Against ${diceIn(opposing)}, rolled afresh` : "Against no dice"),
    odds && oddsBar(odds),
    withLuck && sheet?.luck !== 0 && h("p.hint", `Spending Luck: ${possible(withLuck).map(inWords).join(", ")}.`),
  ];
}

const diceIn = ({ dice }) => counted(dice, "die", "dice");

function poolLine({ parts, clamped }, heading) {
  return h(
    "p.pool",
    h("b", heading),
    parts.map((part) => h("span", `${titled(part.name)} ${signed(part.dice)}`)),
    clamped && h("span", "held to the pool's limit"),
  );
}

const possible = (odds) =>
  Object.entries(odds)
    .filter(([, chance]) => chance > 0)
    .sort(([a], [b]) => worstLast(a, b));
const inWords = ([outcome, chance]) => `${percent(chance)} ${titled(outcome).toLowerCase()}`;

export function shareBar(shares, label) {
  const part = ([outcome, share]) =>
    h("i", { class: toneOf(outcome), "--share": share, title: inWords([outcome, share]) });
  return h(
    "div.shares",
    { role: "img", "aria-label": `${label}: ${possible(shares).map(inWords).join(", ")}` },
    possible(shares).map(part),
  );
}

function oddsBar(odds) {
  const key = ([outcome, chance]) =>
    h("span", { class: toneOf(outcome) }, h("b", percent(chance)), ` ${titled(outcome)}`);
  return [shareBar(odds, "Odds"), h("p.legend", { "aria-hidden": true }, possible(odds).map(key))];
}
