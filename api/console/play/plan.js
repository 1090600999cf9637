// A ruling's plan: what would change, for the GM to read before confirming.

import { badge } from "../base/controls.js";
import { h } from "../base/dom.js";
import { drawn } from "../game/narration.js";

const MOST_QUOTED = 6;
const FATES = {
  broken: ["Retracted with it", "bad"],
  amended: ["Amended", "mixed"],
  unamended: ["No longer amended", "good"],
  undone: ["Retracted", "bad"],
  moot: ["No longer needed", "mixed"],
  restated: ["Worked out again", "mixed"],
  restored: ["Back in play", "good"],
};

export function planOf(plan) {
  const consequences = plan.lines.filter(({ kind }) => kind !== "ruling");
  return [
    h("h3.eyebrow", "What this changes"),
    consequences.length
      ? h(
          "ul.consequences",
          consequences.map((line) => h("li", { class: line.kind }, drawn(line))),
        )
      : h("p", "Nothing on the sheets."),
    touched(plan),
  ];
}

const fateOf = ({ change, was }) => (change === "restored" && was ? "unamended" : change);

function touched({ at, lines, readings, revisions }) {
  // What this ruling itself amends or inserts is quoted among the lines above.
  const quotes = lines.some(({ kind }) => kind === "quote");
  const untold = (one) => !one.repeated && one.inserted_by !== at + 1 && !(quotes && one.change === "amended");
  const read = Object.keys(FATES)
    .flatMap((fate) => readings.filter((one) => untold(one) && fateOf(one) === fate))
    .sort((a, b) => Number(a.was === a.now) - Number(b.was === b.now));
  const isRead = (one) => read.some(({ act, inserted_by }) => act === one.act && inserted_by === one.inserted_by);
  const unread = revisions.filter((one) => untold(one) && !isRead(one)).length;
  const rest = read.slice(MOST_QUOTED);
  const beyond = unread > 0 && h("li", h("span", `And ${unread} more.`));
  return [
    read.length > 0 && h("ul.touched", read.slice(0, MOST_QUOTED).map(row)),
    rest.length > 0 &&
      h("details.more", h("summary", `${rest.length + unread} more`), h("ul.touched", rest.map(row), beyond)),
  ];
}

function row(reading) {
  const { act, inserted_by, was, now } = reading;
  const [label, tone] = FATES[fateOf(reading)];
  return h(
    "li",
    badge(`${inserted_by ? `Inserted before ${act}` : act} · ${label}`, tone),
    h(
      "span",
      was && was !== now && h("del", was),
      now && h("ins", was === now ? `Its words stay the same: ${now}` : now),
    ),
  );
}
