// Dice, drawn as dice.

import { h } from "./dom.js";

/** Only a six-sided die has pips. */
export function die(face, { sides = 6, success = false, dropped = false } = {}) {
  const kinds = [success && "marked", dropped && "dropped", sides !== 6 && "numbered"].filter(Boolean);
  const title = [sides !== 6 && `d${sides}`, success && "a success", dropped && "dropped"].filter(Boolean).join(", ");
  return h("span.die", { "data-face": sides === 6 ? face : null, class: kinds.join(" "), title: title || null }, face);
}

/** Each is a die of a line, a bare face, or null for one that is hidden. */
export function dice(all) {
  return h(
    "span.dice",
    all.map((one, index) => [index > 0 && " ", one?.face === undefined ? die(one ?? "?") : die(one.face, one)]),
  );
}
