// What the boards of all games are made of.

import { badge } from "../base/controls.js";
import { h } from "../base/dom.js";
import { guarded } from "../base/guard.js";
import { icon } from "../base/icons.js";

const MOST_PIPS = 10;

export function section(title, actions, ...content) {
  return h("section.shelf", { key: title }, h("header", h("h2", title), h("div.row", actions)), content);
}

export function cards(sheets, card, empty) {
  return sheets.length
    ? h(
        "div.sheets",
        sheets.map((sheet) => guarded(() => card(sheet))),
      )
    : empty && h("p.empty", empty);
}

/** `flags` are `[shown, label, tone]`. */
export function sheetCard(board, sheet, { line, flags = [], out = false, foe = false, more, actions }, ...content) {
  const shown = flags.filter(([is]) => is).map(([, label, tone]) => badge(label, tone));
  const subtitle = [line, board.playerOf(sheet) && `played by ${board.playerOf(sheet)}`]
    .flat()
    .filter(Boolean)
    .join(" · ");
  return h(
    "article.card.sheet",
    { key: sheet.id, class: `${out ? "out" : ""} ${foe ? "foe" : ""}`, "aria-label": sheet.name },
    h(
      "header",
      h("div", h("div.row", h("h3", sheet.name), shown), subtitle && h("p.hint", subtitle)),
      board.menu(sheet),
    ),
    content,
    (more || actions?.some(Boolean)) && h("footer", more, h("div.row", actions)),
  );
}

export function healthTone(shareLeft) {
  return shareLeft > 0.5 ? "good" : shareLeft > 0.25 ? "mixed" : "bad";
}

export function meter(label, value, most, tone = healthTone(value / most)) {
  const track = h("span.track", h("i", { class: tone, "--share": Math.min(1, value / most) || 0 }));
  return h("div.meter", h("span.eyebrow", label), " ", track, h("span.reading", h("b", value), ` / ${most}`));
}

export function pips(value, most = value, tone = "") {
  if (Math.max(value, most) > MOST_PIPS || !(value || most)) return h("b", most > value ? `${value} / ${most}` : value);
  const pip = (_, index) => h("i", { class: index < value ? "full" : null });
  const label = most > value ? `${value} of ${most}` : `${value}`;
  return h(
    "span.pips",
    { class: tone, role: "img", "aria-label": label },
    Array.from({ length: Math.max(value, most) }, pip),
  );
}

/** Small named readings in a row: `[label, value]`, or nothing. */
export function readings(...pairs) {
  return h(
    "dl.readings",
    pairs.filter(Boolean).map(([label, value]) => h("div", h("dt.eyebrow", label), h("dd", value))),
  );
}

export function tile(board, label, value, command) {
  return board.playable(".tile", "Roll", command, h("span.eyebrow", label), " ", h("b", value));
}

/** What a ruling has left owing, as a flag. It comes out of the next gain. */
export function owing(amount, what) {
  return [amount > 0, `Owes ${amount} ${what}`, "mixed"];
}

export function tags(items) {
  const shown = items.filter(Boolean);
  return shown.length > 0 && h("div.tags", shown);
}

export function tag(label, tone = "") {
  return h("span.tag", { class: tone }, label);
}

/** Folded-away lists: `[heading, lines]`, where a line is text or `[name, what it is]`. Empty ones are left out. */
export function particulars(summary, ...lists) {
  const line = (one) => h("dd", Array.isArray(one) ? [h("b", one[0]), one[1] && ` ${one[1]}`] : one);
  const filled = lists.map(([heading, lines]) => [heading, lines.filter(Boolean)]).filter(([, lines]) => lines.length);
  const list = h(
    "dl",
    filled.map(([heading, lines]) => [h("dt.eyebrow", heading), lines.map(line)]),
  );
  return filled.length > 0 && h("details.particulars", h("summary", summary), list);
}

export function fightCard({ title, round }, phase, actions, ...content) {
  const heading = h("div", h("h2", title ?? "A fight"), h("p.hint", `Round ${round}`, phase && ` · ${phase}`));
  return h(
    "section.card.fight",
    { key: "fight", "aria-label": "Fight" },
    h("header", icon("fight"), heading, h("div.row", actions)),
    content,
  );
}

/** Fighters are `{id, name, note, now, done, out, foe}`. */
export function turnOrder(fighters) {
  const item = ({ id, name, note, now, done, out, foe }) =>
    h(
      "li",
      {
        key: id,
        class: `${done && !now ? "done" : ""} ${out ? "out" : ""} ${foe ? "foe" : ""}`,
        "aria-current": now ? "true" : null,
      },
      h("b", name),
      " ",
      h("small", note),
    );
  return h("ol.order", fighters.map(item));
}
