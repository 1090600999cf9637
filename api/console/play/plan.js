// A ruling's plan: what would change, for the GM to read before confirming.

import { badge } from "../base/controls.js";
import { h } from "../base/dom.js";
import { drawn } from "../game/narration.js";

const MOST_QUOTED = 6;
const struck = (text) => h("del", text);
const FATES = [
  ["broken", "Retracted too", "bad", struck],
  ["undone", "Retracted", "bad", struck],
  ["moot", "No longer needed", "mixed", struck],
  ["restated", "Worked out again", "mixed", (text) => `It stands, with the changes above. It was: ${text}`],
  ["restored", "Back in play", "good", (text) => text],
];

export function planOf(game, plan) {
  const consequences = plan.lines.filter(({ kind }) => kind !== "ruling");
  const touched = FATES.flatMap(([fate, label, tone, quote]) =>
    plan[fate].map((one) => ({ number: one.act ?? one, label, tone, quote })),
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
          consequences.map((line) => h("li", { class: line.kind }, drawn(line))),
        )
      : h("p", "Nothing on the sheets."),
    quoted.length > 0 &&
      h(
        "ul.touched",
        quoted.map(({ act, label, tone, quote }) =>
          h("li", badge(`${act.number} · ${label}`, tone), h("span", quote((act.now ?? act).text))),
        ),
        touched.length > quoted.length && h("li", h("span", `And ${touched.length - quoted.length} more.`)),
      ),
  ];
}
