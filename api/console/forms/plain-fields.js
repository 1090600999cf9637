// Fields for single values. Each takes `{label, hint, schema, value, required, choices}` and gives `{node, read}`;
// `read` gives undefined for a field that is left empty.

import { labelled } from "../base/controls.js";
import { h, uniqueId } from "../base/dom.js";

const MOST_CHIPS = 12;
const LONG_TEXT = 1000;

/** Advice on how to spell a name is no use to someone who picks it. */
export const forPicking = (hint) => (/\bids?\b|"\w+_\w+"/.test(hint) ? "" : hint);

export function textField({ label, hint, schema, value, suggestions }) {
  const long = schema.maxLength >= LONG_TEXT && !/^reason/i.test(label);
  const control = long ? h("textarea", { rows: 2 }) : h("input", { autocomplete: "off", placeholder: schema.default });
  control.value = value ?? "";
  const advice = schema.pattern?.startsWith("^[a-z0-9]") && !hint ? "Lower-case letters, digits, - and _." : hint;
  const node = labelled(label, control, advice);
  if (suggestions?.length && !long) {
    const list = node.appendChild(
      h(
        "datalist",
        { id: uniqueId() },
        suggestions.map(({ value, label }) => h("option", { value }, label)),
      ),
    );
    control.setAttribute("list", list.id);
  }
  return { node, read: () => (control.value.trim() ? control.value : undefined) };
}

export function numberField({ label, hint, schema, value }) {
  const control = h("input", {
    type: "number",
    min: schema.minimum,
    max: schema.maximum,
    placeholder: schema.default,
    value,
  });
  const node = labelled(label, control, hint);
  node.classList.toggle("narrow", !hint);
  function read() {
    if (control.validity.badInput) throw new Error(`${label} must be a number.`);
    return control.value === "" ? undefined : control.valueAsNumber;
  }
  return { node, read };
}

export function tickField({ label, hint, schema, value }) {
  const control = h("input", { type: "checkbox", checked: value ?? schema.default ?? false });
  const node = labelled(label, control, hint);
  node.classList.add("tick");
  return { node, read: () => control.checked };
}

/** Numbers with spaces between, such as the faces of physical dice. What is no number goes to the server to refuse. */
export function numbersField({ label, hint, value, required }) {
  const control = h("input", { autocomplete: "off", placeholder: "Numbers, with spaces between" });
  control.value = value?.join(" ") ?? "";
  const read = () =>
    control.value.match(/[^\s,]+/g)?.map((word) => (Number.isNaN(Number(word)) ? word : Number(word))) ??
    (required && value ? [] : undefined);
  return { node: labelled(label, control, hint), read };
}

/** For a value whose shape the schema leaves open. */
export function jsonField({ label, hint, value }) {
  const control = h("textarea.code", { rows: 6, spellcheck: "false", placeholder: "JSON" });
  control.value = value === undefined ? "" : JSON.stringify(value, null, 2);
  function read() {
    try {
      return control.value.trim() ? JSON.parse(control.value) : undefined;
    } catch (error) {
      throw new SyntaxError(`${label} is not valid JSON yet: ${error.message}`);
    }
  }
  return { node: labelled(label, control, hint), read };
}

export function choiceField({ label, hint, schema, value, required, choices }) {
  const start = value ?? schema.default ?? (required && choices.length === 1 ? choices[0].value : undefined);
  const offered = including(choices, start === undefined ? [] : [start]);
  if (!required && (schema.default ?? null) === null)
    offered.unshift({ value: undefined, label: /default|else/i.test(hint) ? "Default" : "Not set" });
  if (offered.length <= MOST_CHIPS) {
    const { node, chosen } = chips("radio", label, hint, offered, [start]);
    node.hidden = !required && !choices.length && start === undefined;
    return { node, read: () => chosen()[0] };
  }
  if (start === undefined && required) offered.unshift({ value: undefined, label: "Choose…" });
  const control = h(
    "select",
    offered.map((one) => h("option", { selected: one.value === start }, one.label)),
  );
  const node = explaining(labelled(label, control, forPicking(hint)), () => [offered[control.selectedIndex]]);
  return { node, read: () => offered[control.selectedIndex].value };
}

export function choicesField({ label, hint, value = [], required, choices }) {
  const { node, chosen } = chips("checkbox", label, hint, including(choices, value), value);
  node.hidden = !required && !choices.length && !value.length;
  // Order can matter (who goes first, which suit is primary), so they are sent in the order that they were ticked.
  let order = value;
  function read() {
    order = [...new Set([...order, ...chosen()])].filter((one) => chosen().includes(one));
    return order.length || (required && value.length) ? order : undefined;
  }
  return { node, read };
}

/** A value that an old command holds stays on offer, even if the list has lost it since. */
function including(choices, values) {
  const lost = values.filter((value) => !choices.some((one) => one.value === value));
  return [...choices, ...lost.map((value) => ({ value, label: String(value) }))];
}

function chips(type, label, hint, choices, values) {
  const name = uniqueId();
  const advice = choices.length ? forPicking(hint) : "There is nothing to choose from.";
  const inputs = choices.map(({ value }) => h("input", { type, name, checked: values.includes(value) }));
  const node = h(
    "div.field.choice",
    { role: type === "radio" ? "radiogroup" : "group", "aria-labelledby": name },
    h("span.label", { id: name }, label),
    h(
      "div.chips",
      choices.map((one, index) => h("label.chip", inputs[index], h("span", one.label))),
    ),
    advice && h("p.hint", advice),
  );
  const ticked = () => choices.filter((_, index) => inputs[index].checked);
  return { node: explaining(node, ticked), chosen: () => ticked().map(({ value }) => value) };
}

/** Under a field, say what its chosen spell, item or talent does. */
function explaining(node, chosen) {
  const about = node.appendChild(h("p.hint.about"));
  const explain = () =>
    (about.textContent = chosen()
      .flatMap((one) => one.about || [])
      .join(" "));
  node.addEventListener("input", explain);
  explain();
  return node;
}
