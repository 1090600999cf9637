// Dice, drawn as dice.

import { h } from "./dom.js";

export function die(face, marked = false) {
  return h("span.die", { "data-face": face, class: marked ? "marked" : null }, face);
}

/** An event says how many dice succeeded, so the highest that many are marked, whatever the game's threshold. */
export function dice(faces, successes = 0) {
  const lowest = faces.toSorted((a, b) => b - a)[Math.min(successes, faces.length) - 1];
  return h(
    "span.dice",
    faces.map((face, index) => [index > 0 && " ", die(face ?? "?", face >= lowest)]),
  );
}
