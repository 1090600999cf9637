// The log: it follows the newest act unless the reader has scrolled away, and is one stop for the Tab key.

import { button } from "../base/controls.js";
import { h, redraw } from "../base/dom.js";
import { guarded } from "../base/guard.js";
import { counted } from "../base/words.js";
import { dispute } from "../client/receipts.js";
import { openAct } from "../play/act-dialog.js";
import { openCommand } from "../play/command-dialog.js";
import { entry, lookOf } from "./entry.js";
import { Search } from "./search.js";

const NEAR_THE_END = 40;

export function logPanel(game) {
  const list = h("ol.acts", { onkeydown: move });
  const top = h("div.earlier");
  const warning = h("div", { "aria-live": "assertive" });
  const sitting = h("div.row");
  const scroller = h("div.scroller", top, list);
  const search = h("input", { type: "search", placeholder: "Find an act", "aria-label": "Find an act", oninput: find });
  const newest = button("Jump to the newest", toEnd, "small newest", { hidden: true });
  const found = new Search(game, draw);
  let following = true;
  let focused = null;
  let lastTop = 0;
  let lastCursor = null;

  scroller.addEventListener("scroll", () => {
    const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_THE_END;
    // Only a move upwards is the reader's doing: the end also slips away when the panel shrinks.
    following = atEnd || (following && scroller.scrollTop >= lastTop);
    lastTop = scroller.scrollTop;
    newest.hidden = following;
  });
  game.addEventListener("played", toEnd);
  game.addEventListener("receipts", warn);
  new ResizeObserver(() => following && toEnd()).observe(scroller);

  function toEnd() {
    following = true;
    scroller.scrollTop = scroller.scrollHeight;
    lastTop = scroller.scrollTop;
  }

  function warn() {
    redraw(warning, dispute(game) && h("p.refusal", dispute(game), " Your receipt is under Members."));
  }

  function find() {
    following = true;
    draw();
  }

  function goTo(number) {
    search.value = "";
    search.focus();
    game.goTo(number);
  }

  function move(event) {
    const rows = [...list.querySelectorAll("button.act")];
    const at = rows.indexOf(event.target);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, PageUp: at - 10, PageDown: at + 10, Home: 0, End: Infinity }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    const row = rows[Math.max(0, Math.min(to, rows.length - 1))];
    focused = Number(row.dataset.act);
    event.target.tabIndex = -1;
    row.tabIndex = 0;
    row.focus();
  }

  async function earlier() {
    following = false;
    await game.loadEarlier();
    if (!game.log.after) list.querySelector("button.act")?.focus({ preventScroll: true });
  }

  function row(act, stop) {
    const current = game.cursor !== null && act.number === game.shown.at;
    const attributes = {
      type: "button",
      class: lookOf(game, act),
      tabindex: act === stop ? 0 : -1,
      "data-act": act.number,
      "aria-current": current ? "step" : null,
      onclick: () => openAct(game, act),
    };
    return h(
      "li",
      { key: act.number },
      h(
        "button.act",
        attributes,
        guarded(
          () => entry(game, act),
          () => h("span.narration", act.text),
        ),
      ),
    );
  }

  function draw() {
    if (game.cursor !== lastCursor) [following, lastCursor] = [true, game.cursor];
    if (following && !search.value) game.trimLog();
    found.follow(search.value.trim());
    const acts = found.words ? found.acts : game.log.acts.filter((act) => act.number <= game.shown.at);
    const stop = acts.find((act) => act.number === focused) ?? acts.at(-1);
    const sought = Number(search.value.match(/^\s*\d+\s*$/));
    const anchor = list.firstChild;
    const before = anchor?.offsetTop;
    warn();
    redraw(sitting, game.canPlay && game.isGm && sessionButton(game));
    redraw(
      top,
      game.canPlay && alone(game) && h("p.hint", "Only you are here so far. Invite your players under Members."),
      found.words &&
        h(
          "p.hint",
          { role: "status" },
          found.busy ? "Searching…" : `Found ${counted(acts.length, "act")}${found.before ? " so far" : ""}.`,
        ),
      sought > 0 && sought <= game.live.at && button(`Go to act ${sought}`, () => goTo(sought), "small", { key: "go" }),
      found.words
        ? found.before && !found.busy && button("Search further back", () => found.further(), "small")
        : game.log.after > 0 && button("Load earlier acts", earlier, "small"),
    );
    redraw(
      list,
      acts.map((act) => row(act, stop)),
    );
    if (following) toEnd();
    else if (anchor?.isConnected) scroller.scrollTop += anchor.offsetTop - before;
  }

  const heading = h("header", h("h2", { id: "log-title" }, "Log"), sitting, search);
  return { node: h("section.log", { "aria-labelledby": "log-title" }, heading, warning, scroller, newest), draw };
}

const alone = (game) => Object.keys(game.live.members).length === 1;

function sessionButton(game) {
  const [label, type] = game.live.session ? ["End session", "end_session"] : ["Start session", "start_session"];
  return button(label, () => openCommand(game, { type }), "small");
}
