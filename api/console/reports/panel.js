// The game's reports, read when the tab is opened or a filter changes.

import { button, iconButton, menu } from "../base/controls.js";
import { h, redraw } from "../base/dom.js";
import { complain } from "../base/notices.js";
import { download } from "../client/downloads.js";
import { figures } from "./charts.js";
import { REPORTS } from "./reports.js";

export function reportsPanel(game) {
  const filters = h("div.row.filters");
  const cards = h("div.reports");
  const query = { session: "", character: "" };
  let readAt = null;
  let asked = 0;

  async function open() {
    const mine = ++asked;
    readAt = game.live.at;
    cards.ariaBusy = "true";
    const read = (report) =>
      game.client.get(`/analytics/${report.name}`, { ...query, as: game.lens.as }).catch((problem) => ({ problem }));
    const answers = await Promise.all(REPORTS.map(read));
    if (mine !== asked) return;
    const shown = REPORTS.map((report, index) => card(report, answers[index])).filter(Boolean);
    redraw(
      cards,
      shown.length ? shown : h("p.empty", "Nothing to report yet. Charts appear here once dice have been rolled."),
    );
    cards.ariaBusy = "false";
    draw();
  }

  function card({ name, title, about, chart }, { rows, problem }) {
    if (rows?.length === 0) return null;
    const save = () => download(game, `/analytics/${name}`, query, "text/csv", `-${name}.csv`).catch(complain);
    return h(
      "section.card.stack",
      { key: name, "aria-label": title },
      h(
        "header",
        h("div", h("h2", title), h("p.hint", about)),
        iconButton("download", `Download ${title} as CSV`, save),
      ),
      problem ? h("p.refusal", problem.message) : [chart(rows, game), figures(title, rows)],
    );
  }

  function filter(name, label, everything, choices) {
    return menu(label, [{ value: "", label: everything }, ...choices], query[name], (value) => {
      query[name] = value;
      open();
    });
  }

  function draw() {
    redraw(
      filters,
      filter(
        "session",
        "Session",
        "Every session",
        game.sessions.map(({ number }) => ({ value: number, label: `Session ${number}` })),
      ),
      filter(
        "character",
        "Character",
        "Every character",
        Object.values(game.live.sheets).map(({ id, name }) => ({ value: id, label: name })),
      ),
      h("p.hint", `The corrected history, up to act ${readAt.toLocaleString("en")}.`),
      readAt < game.live.at && button("Bring up to date", open, "small"),
    );
  }

  return { node: h("div.page", filters, cards), open, draw };
}
