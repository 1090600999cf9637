// Charts made of ordinary elements, so that they reflow, follow the theme and can be read aloud.

import { h } from "../base/dom.js";

/** Rows of `{label, note, values}`, with a value for each of `series`, which are `[name, tone]`. */
export function bars(series, rows, written = String) {
  const most = Math.max(...rows.flatMap(({ values }) => values), Number.MIN_VALUE);
  const bar = (value, index) =>
    (value > 0 || series.length === 1) &&
    h(
      "span.bar",
      h("i", { class: series[index][1], "--share": value / most }),
      written(value),
      h("span.unseen", ` ${series[index][0]}`),
    );
  return [
    series.length > 1 && legend(series.filter((_, index) => rows.some(({ values }) => values[index]))),
    h(
      "dl.bars",
      rows.map(({ label, note, values }) => [
        h("dt", label, note && h("small", note)),
        h("dd", values.some(Boolean) ? values.map(bar) : "0"),
      ]),
    ),
  ];
}

export function legend(series) {
  return h(
    "p.legend",
    { "aria-hidden": true },
    series.map(([name, tone]) => h("span", { class: tone }, name)),
  );
}

/** Counts side by side, with a line across at the count that is `expected` of each. */
export function columns(counts, labels, expected, description) {
  const most = Math.max(...counts, expected);
  return h(
    "div.histogram",
    { role: "img", "aria-label": description, "--columns": counts.length, class: counts.length > 6 ? "dense" : null },
    h(
      "div.plot.second",
      { "--share": expected / most },
      counts.map((count) => h("i", { "--share": count / most }, h("span", count))),
    ),
    h("div.axis", labels),
  );
}
