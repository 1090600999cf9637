// A ruling's plan: what would change, for the GM to read before confirming.

import { badge } from "../base/controls.js";
import { h } from "../base/dom.js";
import { sentences } from "../base/words.js";

const MOST_QUOTED = 6;
const FATES = [
  ["broken", "Retracted too", "bad"],
  ["moot", "Moot", "mixed"],
  ["restated", "Worked out again", "mixed"],
  ["restored", "Back in play", "good"],
];

export function planOf(game, plan) {
  const [, ...consequences] = sentences(plan.text);
  const touched = FATES.flatMap(([fate, label, tone]) =>
    plan[fate].map((one) => ({ number: one.act ?? one, label, tone })),
  );
  const quoted = touched
    .map((one) => ({ ...one, act: game.log.acts.find((act) => act.number === one.number) }))
    .filter(({ act }) => act)
    .slice(0, MOST_QUOTED);
  return [
    h("h3.eyebrow", "What this changes"),
    consequences.length
      ? h(
          "ul.consequences",
          consequences.map((sentence) => h("li", sentence)),
        )
      : h("p", "Only the act itself. The sheets and every later act stay as they are."),
    quoted.length > 0 &&
      h(
        "ul.touched",
        quoted.map(({ act, label, tone }) =>
          h("li", badge(`${act.number} · ${label}`, tone), h("span", `Was: ${(act.now ?? act).text}`)),
        ),
      ),
  ];
}
