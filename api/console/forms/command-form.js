// The form of one command, built from its schema. What is seldom needed is folded away.

import { fill, h } from "../base/dom.js";
import { titled } from "../base/words.js";
import { resolved, schemaOf } from "../client/schema.js";
import { choicesFor } from "./choices.js";
import { isEdit, isSubject, overlaid, presentValues, withChanges } from "./edits.js";
import { propertyFields, readAll } from "./fields.js";
import { idFor } from "./ids.js";
import { layoutOf, rank } from "./layout.js";

/**
 * `onchange` is told whether the change was typed, in which case more is likely to follow.
 * @param {string[]} fixed Fields that are not to be asked for.
 */
export function commandForm(game, state, start, onchange, fixed = []) {
  const schema = withoutDefaultSettings(game, schemaOf(game.rules, start.type));
  const node = h("div.command", { oninput });
  const more = h("details.more");
  const required = schema.required ?? [];
  const { asks, shows } = layoutOf(game, state, schema, start);
  const madeId = required.includes("id") ? idFor(start.type.split("_").at(-1)) : undefined;
  // An edit has a page of fields for each subject, so that looking at another loses nothing.
  const pages = new Map();
  let page;

  function read() {
    const { fields, opened } = page;
    const now = readAll(fields);
    // What the form does not ask about, such as a field that the server filled in, goes back as it came.
    const command = { ...without(start, fields), ...now, id: start.id ?? madeId };
    for (const name of Object.keys(page.present ?? {}))
      command[name] = withChanges(game.rules, schema.properties[name], {
        given: start[name],
        opened: opened[name],
        now: now[name],
      });
    return command;
  }

  function fieldsFor(command, present) {
    const form = { rules: game.rules, present, choicesFor: (path) => choicesFor(game, state, command, path) };
    return propertyFields(form, "", schema, command)
      .filter((field) => !fixed.includes(field.name) && asks(field.name, present))
      .map((field) => ({ ...field, offered: JSON.stringify(form.choicesFor(field.name)) }))
      .sort((a, b) => rank(b) - rank(a));
  }

  function turnTo(command) {
    const subject = subjectOf(command);
    if (!pages.has(subject)) {
      const present = presentValues(game, state, schema, command);
      for (const name of Object.keys(present ?? {}).filter(isSubject)) delete present[name];
      const fields = fieldsFor(overlaid(present, command), present);
      pages.set(subject, { subject, present, fields, opened: present && readAll(fields) });
    }
    const kept = page?.fields.filter(({ name }) => isSubject(name)) ?? [];
    page = pages.get(subject);
    page.fields = page.fields.map((field) => kept.find(({ name }) => name === field.name) ?? field);
  }

  const subjectOf = (command) => (isEdit(start) ? String(required.filter(isSubject).map((name) => command[name])) : "");

  function lay() {
    const shown = (field) => shows(field, page);
    const nodes = (fields) =>
      h(
        "div.fields",
        fields.map((field) => field.node),
      );
    const rest = page.fields.filter((field) => !shown(field));
    const focused = document.activeElement;
    fill(more, h("summary", "More options"), nodes(rest));
    fill(node, nodes(page.fields.filter(shown)), rest.some((field) => !field.node.hidden) && more);
    if (node.contains(focused)) focused.focus();
  }

  /** One choice can change what another field offers: each character has Traits, items and cards of their own. */
  function follow() {
    const chosen = { ...start, ...readable() };
    if (subjectOf(chosen) !== page.subject) {
      turnTo({ ...start, ...Object.fromEntries(required.filter(isSubject).map((name) => [name, chosen[name]])) });
      return lay();
    }
    const stale = page.fields.filter(
      ({ name, offered }) => offered !== JSON.stringify(choicesFor(game, state, chosen, name)),
    );
    if (!stale.length || page.present) return;
    for (const { name } of stale) chosen[name] = stillOffered(chosen[name], choicesFor(game, state, chosen, name));
    const fresh = fieldsFor(chosen, null);
    page.fields = page.fields.map(
      (field) => (stale.includes(field) && fresh.find(({ name }) => name === field.name)) || field,
    );
    lay();
  }

  /** The values of the fields, passing over any that is half typed. */
  function readable() {
    const value = (field) => {
      try {
        return field.read();
      } catch {
        return undefined;
      }
    };
    return Object.fromEntries(page.fields.map((field) => [field.name, value(field)]));
  }

  function oninput(event) {
    if (event.target.matches("select, [type=radio], [type=checkbox]")) follow();
    onchange(event instanceof InputEvent);
  }

  /** What is still to be filled in, as a sentence, or null. */
  function unfinished() {
    try {
      const command = read();
      const missing = page.fields.filter(({ name, required }) => required && command[name] === undefined);
      const changes = Object.keys(command).filter((name) => !isSubject(name) && name !== "reason");
      if (page.present && changes.every((name) => command[name] === undefined)) return "Nothing is changed yet.";
      return missing.length ? `Still needed: ${missing.map(({ name }) => titled(name)).join(", ")}.` : null;
    } catch (error) {
      return error.message;
    }
  }

  function focus() {
    const first = page.fields.find((field) => field.required && field.read() === undefined) ?? page.fields[0];
    first?.node.querySelector("input, select, textarea")?.focus();
  }

  /** Unfold the field that a refusal names. */
  function reveal(path = "") {
    const named = path.replace(/^(ruling\.|command\.)+/, "").match(/^\w*/)[0];
    if (more.contains(page.fields.find(({ name }) => name === named)?.node ?? null)) more.open = true;
  }

  const own = Object.values(state.sheets).filter((sheet) => sheet.owner === game.member);
  const assumed = required.includes("character") && own.length === 1 ? own[0].id : undefined;
  turnTo({ ...start, character: start.character ?? assumed });
  lay();
  // A field with only one choice is already filled in, which may change what the others offer.
  follow();
  return { node, read, unfinished, focus, reveal, description: schema.description };
}

function without(command, fields) {
  return Object.fromEntries(Object.entries(command).filter(([name]) => !fields.some((field) => field.name === name)));
}

function stillOffered(value, offered) {
  const stays = (one) =>
    !offered?.choices || typeof one === "object" || offered.choices.some((choice) => choice.value === one);
  return Array.isArray(value) ? value.filter(stays) : stays(value) ? value : undefined;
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
