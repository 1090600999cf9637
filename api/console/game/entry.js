// One act, as a line of the log.

import { badge } from "../base/controls.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { clock } from "../base/words.js";
import { distrusted } from "../client/fair-dice.js";
import { rulingIn } from "../client/log.js";
import { avatar } from "./avatar.js";
import { narration } from "./narration.js";

const STATUSES = {
  undone: "Undone",
  moot: "No longer needed after a ruling",
  amended: "Amended",
  restated: "Worked out again",
};
const KINDS = { start_session: "chapter", end_session: "chapter", note: "remark" };

function kindOf(act) {
  if (rulingIn(act)) return "ruling";
  return act.command ? (KINDS[act.command.type] ?? "move") : "veiled";
}

export function entry(game, act) {
  const reveal = revealOf(game, act);
  const member = act.member ?? (reveal && shownBy(reveal).member);
  const name = member ? game.nameOf(member) : "";
  const later = ruledLater(game, act);
  return [
    h("span.number", h("span.unseen", "Act "), act.number),
    rulingIn(act)
      ? h("span.avatar.sign", icon("ruling"))
      : name
        ? avatar(name, member)
        : h("span.avatar.sign", icon("lock")),
    h(
      "span.narration",
      name && h("span.unseen", ` by ${name}: `),
      reveal && !act.command ? h("span.deed", "Played in secret.") : later ? narration(act) : revised(act),
      distrusted(game).includes(act.hash) && badge("Not rolled with your randomness", "bad"),
      act.status ? status(game, act, later) : act.now && !later && h("span.status", " Reads differently after a ruling"),
      reveal && h("span.status", ` Revealed in act ${reveal.number}`),
    ),
    h("time", { datetime: act.time, "aria-hidden": true }, clock(act.time)),
  ];
}

/** Whether, at the moment being replayed as it was played, no ruling had touched this act yet. */
function ruledLater({ cursor, lens, shown, log }, { number, status, ruling, now }) {
  if (cursor === null || lens.history !== "played" || !(status ? ruling > shown.at : now)) return false;
  // An act that only reads differently names no ruling, so any since it was played may be the cause.
  const touches = (one) => rulingIn(one)?.revisions.some(({ act }) => !status || act === number);
  return !log.acts.some((one) => one.number > number && one.number <= shown.at && touches(one));
}

/** The classes that give an act its look. */
export const lookOf = (game, act) => `${kindOf(act)} ${ruledLater(game, act) ? "" : (act.status ?? "")}`;

const shownBy = (act) => act.events.find(({ type }) => type === "revealed");

/** The act that has shown this secret to everyone, by the moment on the page. */
function revealOf(game, act) {
  if (act.visibility === "public") return undefined;
  const stands = (one) => one.number <= game.shown.at && !["undone", "moot"].includes(one.status);
  return game.log.acts.find((one) => shownBy(one)?.act === act.number && stands(one));
}

/** What a ruling took away is struck through, above whatever it put in its place. */
function revised(act) {
  return ["undone", "moot"].includes(act.status) ? h("del", narration(act)) : narration(act.now ?? act, act);
}

function status(game, { status, ruling, ruledBy }, later) {
  const who = ruledBy?.member ? ` by ${game.nameOf(ruledBy.member)}` : "";
  const why = ruledBy?.command?.reason;
  const fate = later ? `Later ${STATUSES[status].toLowerCase()}` : STATUSES[status];
  return h("span.status", ` ${fate}${who} in act ${ruling}`, why && `: ${why}`);
}
