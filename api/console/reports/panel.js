// The reports of a scope, read when the tab is opened or a filter changes.

import { button, iconButton, menu } from "../base/controls.js";
import { h, redraw } from "../base/dom.js";
import { guarded } from "../base/guard.js";
import { complain } from "../base/notices.js";
import { fetchFile, save } from "../client/downloads.js";
import { figures } from "./figures.js";
import { REPORTS } from "./reports.js";

export function reportsPanel(scope) {
  const filters = h("div.row.filters");
  const cards = h("div.reports");
  const query = {};
  const options = Object.fromEntries(
    REPORTS.map(({ name, option }) => [name, option ? { [option.name]: option.choices[0].value } : {}]),
  );
  const asking = (name) => ({ ...query, ...options[name], ...scope.query() });
  let readAt = null;
  let asked = 0;

  async function open() {
    const mine = ++asked;
    readAt = scope.head();
    cards.ariaBusy = "true";
    const read = (report) =>
      scope.client.get(`/analytics/${report.name}`, asking(report.name)).catch((problem) => ({ problem }));
    const [answers] = await Promise.all([Promise.all(REPORTS.map(read)), scope.prepare().catch(complain)]);
    if (mine !== asked) return;
    const shown = REPORTS.map((report, index) => card(report, answers[index])).filter(Boolean);
    redraw(cards, shown);
    cards.ariaBusy = "false";
    draw();
  }

  function card({ name, title, about, chart, option }, { rows, problem }) {
    // A card that has an option stays, or there would be no way to choose another.
    if (rows?.length === 0 && !option?.always) return null;
    const chosen = scope
      .filters()
      .map((one) => one.choices.find(({ value }) => String(value) === query[one.name])?.label);
    const particular = option?.choices
      .slice(1)
      .find(({ value }) => String(value) === options[name][option.name])?.label;
    const names = [scope.name(), name, particular, ...chosen];
    const download = () =>
      fetchFile(scope.client, `/analytics/${name}`, asking(name), "text/csv").then(
        (file) => save(file, names, ".csv"),
        complain,
      );
    return h(
      "section.card.stack",
      { key: name, "aria-label": title },
      h(
        "header",
        h("div", h("h2", title), h("p.hint", about)),
        iconButton("download", `Download ${title} as CSV`, download),
      ),
      option && h("div.row", setting(options[name], option)),
      problem && h("p.refusal", problem.message),
      rows &&
        (rows.length
          ? guarded(() => [chart(rows, scope), figures(title, rows, scope)])
          : h("p.hint", "None have been rolled.")),
    );
  }

  function setting(values, { name, label, everything, choices }) {
    return menu(
      label,
      everything ? [{ value: "", label: everything }, ...choices] : choices,
      values[name] ?? "",
      (value) => {
        values[name] = value;
        open();
      },
    );
  }

  function draw() {
    redraw(
      filters,
      scope.filters().map((filter) => setting(query, filter)),
      readAt && h("p.hint", `The corrected history, up to act ${readAt.toLocaleString("en")}.`),
      readAt < scope.head() && button("Bring up to date", open, "small"),
    );
  }

  return { node: h("div.page", filters, cards), open, draw };
}
