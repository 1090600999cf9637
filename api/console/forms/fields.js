// A field for any schema. Those that hold other fields are here; `form` gives `{rules, choicesFor(path)}`.

import { button, iconButton, menu } from "../base/controls.js";
import { fill, h } from "../base/dom.js";
import { described, titled } from "../base/words.js";
import {
  choiceField,
  choicesField,
  forPicking,
  jsonField,
  numberField,
  numbersField,
  textField,
  tickField,
} from "./plain-fields.js";
import { constantOf, fits, isServerFilled, resolved } from "../client/schema.js";

const LABELS = { dice: "Physical dice", owner: "Played by" };
const YES_OR_NO = [
  { value: true, label: "Yes" },
  { value: false, label: "No" },
];

/** `path` names the field within its command, as in `bonds.character`. */
export function fieldFor(form, path, written, value, { label = titled(path), required = false } = {}) {
  const schema = resolved(form.rules, written);
  // A referenced type's own description is about the type, and says little about this field.
  const hint =
    form.choicesFor(path)?.hint ??
    described(written.description ?? written.anyOf?.find((kind) => kind.description)?.description);
  const field = { form, path, label, hint, schema, value: value ?? undefined, required };
  if (schema.anyOf) return unionField(field);
  if (schema.type === "array") return arrayField(field);
  if (schema.properties) return recordField(field);
  if (schema.type === "object")
    return schema.additionalProperties?.constructor === Object ? mapField(field) : jsonField(field);
  if (schema.type === "boolean")
    return typeof (schema.default ?? (form.present ? value : null)) === "boolean"
      ? tickField(field)
      : choiceField({ ...field, choices: YES_OR_NO });
  const { choices, suggestions } = offered(form, path, schema);
  if (choices) return choiceField({ ...field, choices });
  if (schema.type === "string") return textField({ ...field, suggestions });
  return ["integer", "number"].includes(schema.type) ? numberField(field) : jsonField(field);
}

function offered(form, path, schema) {
  const given = form.choicesFor(path);
  if (schema.enum) {
    // A schema lists its words by the alphabet; a presentation may know their order, or that `only` some will do.
    const place = (value) => given?.choices?.findIndex((one) => one.value === value) ?? 0;
    return {
      choices: schema.enum
        .filter((value) => !given?.only || place(value) >= 0)
        .toSorted((a, b) => place(a) - place(b))
        .map((value) => ({ value, label: titled(value), about: given?.choices?.[place(value)]?.about })),
    };
  }
  const numeric = schema.type === "integer";
  return given && (given.choices ?? []).every(({ value }) => (typeof value === "number") === numeric) ? given : {};
}

/** The fields of an object, by name. Constants and what the server fills in are not asked for. */
export function propertyFields(form, path, schema, value = {}) {
  return Object.entries(schema.properties)
    .filter(
      ([, written]) =>
        constantOf(written) === undefined && !isServerFilled(written) && !isServerFilled(resolved(form.rules, written)),
    )
    .map(([name, written]) => {
      const required = schema.required?.includes(name) ?? false;
      // What an edit finds set can be changed, but not made "Not set".
      const options = { required: required || (Boolean(form.present) && (value[name] ?? null) !== null) };
      if (!path && name in LABELS && written.type !== "integer") options.label = LABELS[name];
      return { name, required, ...fieldFor(form, path ? `${path}.${name}` : name, written, value[name], options) };
    });
}

export function readAll(fields) {
  return Object.fromEntries(fields.map(({ name, read }) => [name, read()]).filter(([, value]) => value !== undefined));
}

function group({ label, hint }, ...content) {
  return h("fieldset.field.group", h("legend", label), hint && h("p.hint", hint), content);
}

const changed = (node) => node.dispatchEvent(new Event("input", { bubbles: true }));

function grid(fields) {
  const nodes = fields.map(({ node }) => node);
  return h("div.fields", nodes);
}

function recordField(field) {
  const { form, path, schema, value, required } = field;
  const fields = propertyFields(form, path, schema, value);
  const constants = Object.entries(schema.properties).map(([name, one]) => ({ name, read: () => constantOf(one) }));
  // Ticks and defaults always have a value, so an optional record counts only once something in it has changed.
  const blank = value === undefined && !required ? JSON.stringify(readAll(fields)) : null;
  const read = () => (JSON.stringify(readAll(fields)) === blank ? undefined : readAll([...constants, ...fields]));
  return { node: group(field, grid(fields)), read };
}

function unionField(field) {
  const { form, path, schema, value, required, label } = field;
  const kinds = schema.anyOf;
  const given = form.choicesFor(path);
  const asText = given?.asText ?? (given?.choices ? "From the list" : "In words");
  const nameOf = (kind) =>
    Object.values(kind.properties ?? {})
      .map(constantOf)
      .filter(Boolean)
      .map(titled)[0] ??
    { string: asText, integer: "A number" }[kind.type] ??
    "Your own, in detail";
  const start =
    value === undefined
      ? 0
      : Math.max(
          0,
          kinds.findIndex((kind) => fits(kind, value)),
        );
  const slot = h("div.branch");
  const made = [];
  let current;
  function show(index) {
    current = made[index] ??= fieldFor(
      form,
      path,
      { ...kinds[index], description: undefined },
      index === start ? value : undefined,
      { label, required },
    );
    fill(slot, current.node);
  }
  show(start);
  const choices = kinds.map((kind, index) => ({ value: index, label: nameOf(kind) }));
  const picker = menu(`How to give ${label}`, choices, start, (index) => {
    show(Number(index));
    changed(slot);
  });
  const hint = given?.choices ? forPicking(field.hint) : field.hint;
  return { node: group({ label, hint }, picker, slot), read: () => current.read() };
}

function arrayField(field) {
  const { form, path, schema, value, label } = field;
  if (!schema.items) return jsonField(field);
  const items = resolved(form.rules, schema.items);
  const { choices } = items.anyOf || items.properties ? {} : offered(form, path, items);
  if (choices) return choicesField({ ...field, choices });
  if (items.type === "integer") return numbersField(field);
  const start = value ?? Array(schema.minItems || Number(field.required)).fill(undefined);
  return rows(
    field,
    start,
    (one, place) => fieldFor(form, path, schema.items, one, { label: `${label} ${place}` }),
    (values) => values,
  );
}

function mapField(field) {
  const { form, path, schema, value = {}, label } = field;
  const keys = resolved(form.rules, { type: "string", ...schema.propertyNames });
  const { choices } = offered(form, path, keys);
  const valueField = (name, one) => fieldFor(form, `${path}.*`, schema.additionalProperties, one, { label: name });
  if (choices) {
    const names = new Map([
      ...Object.keys(value).map((name) => [name, titled(name)]),
      ...choices.map((one) => [one.value, one.label]),
    ]);
    const fields = [...names].map(([name, title]) => ({ name, ...valueField(title, value[name]) }));
    const read = () => (Object.keys(readAll(fields)).length ? readAll(fields) : undefined);
    return { node: group(field, grid(fields)), read };
  }
  function pair([name, one] = [], place) {
    const key = fieldFor(form, path, keys, name, { label: "Name" });
    const detailed = Boolean(resolved(form.rules, schema.additionalProperties).properties);
    const held = valueField(detailed ? `${label} ${place}` : "Value", one);
    held.node.classList.toggle("bare", detailed);
    function read() {
      const [named, given] = [key.read(), held.read()];
      if (named === undefined && given === undefined) return undefined;
      if (named === undefined) throw new Error(`${label}: one has no name yet.`);
      // Null deletes an entry, so it is sent only where the command already held it.
      if (given === undefined && (one !== null || named !== name))
        throw new Error(`${label}: ${named} has no value yet.`);
      return [named, given ?? null];
    }
    return { node: h("div.fields.pair", key.node, held.node), read };
  }
  function gather(pairs) {
    const twice = pairs.find(([name], index) => pairs.findIndex(([other]) => other === name) < index);
    if (twice) throw new Error(`${label} has ${twice[0]} twice.`);
    return Object.fromEntries(pairs);
  }
  return rows(field, Object.entries(value), pair, gather);
}

/** A list that grows and shrinks. `make` gives the field of one row, and `gather` the value of them all. */
function rows(field, start, make, gather) {
  const list = h("div.rows");
  const fields = new Set();
  let made = 0;
  const more = button("Add", () => add().querySelector("input, select, textarea")?.focus(), "small", {
    "aria-label": `Add to ${field.label}`,
  });
  function add(value) {
    const one = make(value, ++made);
    const row = h("div.row", one.node, iconButton("close", `Remove ${field.label} ${made}`, remove));
    function remove() {
      fields.delete(one);
      row.remove();
      more.focus();
      changed(list);
    }
    fields.add(one);
    return list.appendChild(row);
  }
  for (const value of start) add(value);
  function read() {
    const values = [...fields].map((one) => one.read()).filter((value) => value !== undefined);
    return values.length ? gather(values) : field.required ? gather([]) : undefined;
  }
  return { node: group(field, list, more), read };
}
