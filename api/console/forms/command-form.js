// The form of one command, built from its schema. What is seldom needed is folded away.

import { fill, h } from "../base/dom.js";
import { titled } from "../base/words.js";
import { presentationOf } from "../rulesets/presentations.js";
import { choicesFor } from "./choices.js";
import { propertyFields, readAll } from "./fields.js";
import { idFor } from "./ids.js";
import { resolved, schemaOf } from "../client/schema.js";

const SELDOM = ["nonce", "prompt", "accept"];
const FEW = 5;

/** `onchange` is told whether the change was typed, in which case more is likely to follow. */
export function commandForm(game, state, start, onchange) {
  const schema = withoutDefaultSettings(game, schemaOf(game.rules, start.type));
  const node = h("div.command", { oninput });
  const more = h("details.more");
  let fields;
  let character;
  const makesId = schema.required?.includes("id") && "name" in schema.properties;

  function read() {
    // What the form does not ask about, such as a field that the server filled in, goes back as it came.
    const asked = fields.map(({ name }) => name);
    const command = { ...without(start, asked), ...readAll(fields) };
    if (makesId) command.id ??= idFor(command.name ?? command.bestiary ?? "", state.sheets);
    return command;
  }

  function build(command) {
    character = command.character;
    const form = { rules: game.rules, choicesFor: (path) => choicesFor(game, state, command, path) };
    const kept = fields?.find(({ name }) => name === "character");
    fields = propertyFields(form, "", schema, command)
      .filter(
        ({ name }) =>
          name !== "dice" || schema.properties.nonce === undefined || state.settings.entered_dice || command.dice,
      )
      .map((field) => (field.name === kept?.name ? kept : field))
      .map((field) => (makesId && field.name === "id" ? { ...field, required: false } : field))
      .sort((a, b) => rank(b) - rank(a));
    const featured = ({ name, required }) =>
      required ||
      presentationOf(game).featured.includes(name) ||
      (makesId && name === "name") ||
      (fields.length <= FEW && !SELDOM.includes(name));
    const rest = fields.filter((field) => !featured(field));
    const focused = document.activeElement;
    fill(
      more,
      h("summary", "More options"),
      h(
        "div.fields",
        rest.map((field) => field.node),
      ),
    );
    fill(
      node,
      h(
        "div.fields",
        fields.filter(featured).map((field) => field.node),
      ),
      rest.length > 0 && more,
    );
    if (node.contains(focused)) focused.focus();
  }

  function oninput(event) {
    // Another character has other Traits, items and cards to choose from.
    const chosen = fields.find(({ name }) => name === "character")?.read();
    if (chosen !== character && event.target.type !== "text") build(without(read(), presentationOf(game).personal));
    onchange(event instanceof InputEvent);
  }

  /** What is still to be filled in, as a sentence, or null. */
  function unfinished() {
    try {
      const command = read();
      const missing = fields.filter(({ name, required }) => required && command[name] === undefined);
      return missing.length ? `Still needed: ${missing.map(({ name }) => titled(name)).join(", ")}.` : null;
    } catch (error) {
      return error.message;
    }
  }

  function focus() {
    const first = fields.find((field) => field.required && field.read() === undefined) ?? fields[0];
    first?.node.querySelector("input, select, textarea")?.focus();
  }

  const own = Object.values(state.sheets).filter((sheet) => sheet.owner === game.member);
  const assumed = schema.required?.includes("character") && own.length === 1 ? own[0].id : undefined;
  build({
    ...(start.type === "change_settings" && { settings: state.settings }),
    ...start,
    character: start.character ?? assumed,
  });
  return { node, read, unfinished, focus, description: schema.description };
}

function rank({ name, required }) {
  return name === "character" ? 2 : required ? 1 : -Number(SELDOM.includes(name));
}

function without(command, names) {
  return Object.fromEntries(Object.entries(command).filter(([name]) => !names.includes(name)));
}

/** A setting that a change leaves out stays as it is, so no field of one may fall back on its default. */
function withoutDefaultSettings({ rules }, schema) {
  if (!schema.properties.settings) return schema;
  const settings = resolved(rules, rules.settings_schema);
  const bare = Object.entries(settings.properties).map(([name, field]) => [name, { ...field, default: undefined }]);
  return {
    ...schema,
    properties: { ...schema.properties, settings: { ...settings, properties: Object.fromEntries(bare) } },
  };
}
