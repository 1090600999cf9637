// One act, as a line of the log.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { clock } from "../base/words.js";
import { rulingIn } from "../client/log.js";
import { avatar } from "./avatar.js";
import { telling } from "./telling.js";

const STATUSES = { undone: "Undone", moot: "Made moot", amended: "Amended", restated: "Worked out again" };
const KINDS = { start_session: "chapter", end_session: "chapter", note: "remark" };

export function kindOf(act) {
  if (rulingIn(act)) return "ruling";
  return act.command ? (KINDS[act.command.type] ?? "move") : "veiled";
}

export function entry(game, act) {
  const name = act.member ? game.nameOf(act.member) : "";
  const struck = ["undone", "moot"].includes(act.status) || (act.now && act.now.text !== act.text);
  return [
    h("span.number", h("span.unseen", "Act "), act.number),
    rulingIn(act)
      ? h("span.avatar.sign", icon("ruling"))
      : name
        ? avatar(name, act.member)
        : h("span.avatar.sign", icon("lock")),
    h(
      "span.telling",
      name && h("span.unseen", ` by ${name}: `),
      h(struck ? "del" : "span", telling(game, act)),
      struck && act.now && h("ins", telling(game, act.now)),
      act.status && status(game, act),
    ),
    h("time", { datetime: act.time, "aria-hidden": true }, clock(act.time)),
  ];
}

function status(game, { status, ruling, ruledBy }) {
  const who = ruledBy?.member ? ` by ${game.nameOf(ruledBy.member)}` : "";
  const why = ruledBy?.command?.reason;
  return h("span.status", ` ${STATUSES[status]}${who} in act ${ruling}`, why && `: ${why}`);
}
