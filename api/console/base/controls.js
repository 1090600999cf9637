// The small controls that every page uses.

import { h, uniqueId } from "./dom.js";
import { icon } from "./icons.js";

export function button(label, onclick, kind = "", attributes = {}) {
  return h("button.button", { type: "button", class: kind, onclick, ...attributes }, label);
}

export function iconButton(name, label, onclick, attributes = {}) {
  return button(icon(name), onclick, "round", { "aria-label": label, title: label, ...attributes });
}

/**
 * `choices` are `{value, label}`.
 * @param {(value: string) => void} [onchoose]
 */
export function menu(label, choices, chosen, onchoose) {
  return h(
    "select",
    { "aria-label": label, onchange: (event) => onchoose?.(event.target.value) },
    choices.map(({ value, label }) => h("option", { value, selected: String(value) === String(chosen) }, label)),
  );
}

export function switcher(label, choices, chosen, onchoose) {
  return h(
    "div.switcher",
    { role: "group", "aria-label": label },
    choices.map(({ value, label }) =>
      h("button", { type: "button", "aria-pressed": value === chosen, onclick: () => onchoose(value) }, label),
    ),
  );
}

export function labelled(label, control, hint) {
  control.id = uniqueId();
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(
    "div.field",
    h("label", { for: control.id }, label),
    control,
    hint && h("p.hint", { id: `${control.id}-hint` }, hint),
  );
}

export function card(title, ...content) {
  return h("section.card.stack", { "aria-label": title }, h("h2", title), content);
}

export function badge(label, tone = "") {
  return h("span.badge", { class: tone }, label);
}

/** A form that sends once at a time, and shows a refusal above its last child while keeping what was typed. */
export function sendingForm(selector, send, ...children) {
  const refusal = h("p.refusal", { role: "alert" });
  const form = h(selector, { onsubmit }, children.slice(0, -1), refusal, children.at(-1));
  // A refusal is about what was sent, which the form no longer holds once it changes.
  form.addEventListener("input", () => (refusal.textContent = ""));
  async function onsubmit(event) {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    refusal.textContent = "";
    try {
      await send();
    } catch (problem) {
      refusal.textContent = problem.message;
    } finally {
      form.ariaBusy = "false";
    }
  }
  return form;
}
