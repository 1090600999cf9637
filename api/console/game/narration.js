// An act's lines, set for reading at a glance: the deed and its dice first, then what came of it.

import { badge } from "../base/controls.js";
import { dice } from "../base/dice.js";
import { h } from "../base/dom.js";

/** `former` is the act as it was played, if a ruling has changed it. What is no longer so is struck through. */
export function narration(act, former = act) {
  const among = (lines) => (line) => lines.some((one) => JSON.stringify(one) === JSON.stringify(line));
  const [stays, stood] = [among(act.lines), among(former.lines)];
  const marks = sources(act.draws).map((mark) => [" ", mark]);
  const told = (line, index) =>
    h(index && !line.dice ? "span.results" : "span.deed", drawn(line), !index && marks, " ");
  // Dice that a ruling kept are drawn once, in the line that stands.
  const kept = (line) => act.lines.some((one) => faces(one) === faces(line));
  const gone = former.lines.map((line, index) => !stays(line) && told(kept(line) ? { text: line.text } : line, index));
  const now = act.lines.map((line, index) => (stood(line) ? told(line, index) : h("ins", told(line, index))));
  const first = gone.findIndex(Boolean);
  return first < 0 ? now : now.toSpliced(first, 0, h("del", gone));
}

/** Dice that did not come from the server in live play. */
function sources(draws) {
  const from = (source) => draws.filter((draw) => draw.source === source).length;
  return [
    from("entered") && badge("Physical dice"),
    from("ruled") && badge(from("ruled") < draws.length ? "Partly drawn by a ruling" : "Drawn by a ruling", "mixed"),
  ].filter(Boolean);
}

const faces = (line) => String(line.dice?.map(({ face }) => face));

export function drawn({ text, label, dice: rolled, outcome, tone }) {
  const words = label ?? text;
  const verdict = Number.isNaN(Number(outcome)) ? badge(outcome, tone) : h("b", `=\u00a0${outcome}`);
  return [words, rolled && [" ", dice(rolled)], outcome && [" ", verdict]];
}
