// One act, as a line of the log.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { clock } from "../base/words.js";
import { rulingIn } from "../client/log.js";
import { avatar } from "./avatar.js";
import { narration } from "./narration.js";

const STATUSES = { undone: "Undone", moot: "Made moot", amended: "Amended", restated: "Worked out again" };
const KINDS = { start_session: "chapter", end_session: "chapter", note: "remark" };

export function kindOf(act) {
  if (rulingIn(act)) return "ruling";
  return act.command ? (KINDS[act.command.type] ?? "move") : "veiled";
}

export function entry(game, act) {
  const name = act.member ? game.nameOf(act.member) : "";
  return [
    h("span.number", h("span.unseen", "Act "), act.number),
    rulingIn(act)
      ? h("span.avatar.sign", icon("ruling"))
      : name
        ? avatar(name, act.member)
        : h("span.avatar.sign", icon("lock")),
    h("span.narration", name && h("span.unseen", ` by ${name}: `), revised(act), act.status && status(game, act)),
    h("time", { datetime: act.time, "aria-hidden": true }, clock(act.time)),
  ];
}

/** What a ruling took away is struck through, above whatever it put in its place. */
function revised(act) {
  return ["undone", "moot"].includes(act.status) ? h("del", narration(act)) : narration(act.now ?? act, act);
}

function status(game, { status, ruling, ruledBy }) {
  const who = ruledBy?.member ? ` by ${game.nameOf(ruledBy.member)}` : "";
  const why = ruledBy?.command?.reason;
  return h("span.status", ` ${STATUSES[status]}${who} in act ${ruling}`, why && `: ${why}`);
}
