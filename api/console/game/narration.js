// An act's lines, set for reading at a glance: the deed and its dice first, then what came of it.

import { badge } from "../base/controls.js";
import { dice } from "../base/dice.js";
import { h } from "../base/dom.js";

/** `former` is the act as it was played, if a ruling has changed it. What is no longer so is struck through. */
export function narration(act, former = act) {
  const among = (lines) => (line) => lines.some((one) => JSON.stringify(one) === JSON.stringify(line));
  const [stays, stood] = [among(act.lines), among(former.lines)];
  const marks = sources(act).map((mark) => [" ", mark]);
  const starts = partStarts(act);
  const own = starts.at(-1);
  const told = (line, opens, marked) =>
    h(opens || line.dice ? "span.deed" : "span.results", drawn(line), marked && marks, " ");
  // Dice that a ruling kept are drawn once, in the line that stands.
  const kept = (line) => act.lines.some((one) => faces(one) === faces(line));
  const gone = former.lines.map((line, index) => !stays(line) && told(kept(line) ? { text: line.text } : line, !index));
  const now = act.lines.map((line, index) => {
    const shown = told(line, starts.includes(index), !index);
    return act === former || (index >= own && stood(line)) ? shown : h("ins", shown);
  });
  const first = gone.findIndex(Boolean);
  return first < 0 ? now : now.toSpliced(own + first, 0, h("del", gone));
}

/** The index of the first line of each insertion before the act, and then that of the act's own. */
function partStarts({ lines, inserted = [] }) {
  const starts = [0];
  for (const { text } of inserted) {
    const rest = lines.slice(starts.at(-1)).map((line) => line.text);
    const last = rest.findIndex((_, index) => rest.slice(0, index + 1).join(" ").endsWith(text));
    starts.push(starts.at(-1) + last + 1);
  }
  return starts;
}

/** Dice that did not come from the server in live play. */
function sources({ draws, visibility }) {
  const from = (source) => draws.filter((draw) => draw.source === source).length;
  const unseen = visibility === "public" && draws.every((draw) => draw.source !== "ruled" || draw.secret);
  const ruled = unseen ? "Hidden dice drawn" : from("ruled") < draws.length ? "Partly drawn" : "Drawn";
  return [
    from("entered") && badge("Physical dice"),
    from("ruled") && badge(`${ruled} by a ruling`, "mixed"),
  ].filter(Boolean);
}

const faces = (line) => String(line.dice?.map(({ face }) => face));

export function drawn({ text, label, dice: rolled, outcome, tone }) {
  const words = label ?? text;
  const verdict = Number.isNaN(Number(outcome)) ? badge(outcome, tone) : h("b", `=\u00a0${outcome}`);
  return [words, rolled && [" ", dice(rolled)], outcome && [" ", verdict]];
}
