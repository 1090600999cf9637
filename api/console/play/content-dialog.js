// @ts-check
// The game's library, one entry at a time. An entry opens as it is, and only its own button deletes it.

import { button, labelled, menu } from "../base/controls.js";
import { closeDialog, openDialog, openForm } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { titled } from "../base/words.js";
import { plainly } from "../client/refusals.js";
import { freshKey } from "../client/requests.js";
import { resolved } from "../client/schema.js";
import { choicesFor } from "../forms/choices.js";
import { fieldFor } from "../forms/fields.js";
import { idFor, stemOf } from "../forms/ids.js";

/** @param {Game} game */
const kindsOf = ({ rules }) => resolved(rules, rules.content_schema).properties ?? {};

/**
 * @param {Game} game
 * @param {string} kind
 */
export function openContent(game, kind = Object.keys(kindsOf(game))[0]) {
  const kinds = Object.keys(kindsOf(game)).map((value) => ({ value, label: titled(value) }));
  const item = (/** @type {[string, Values]} */ [id, { name, text }]) =>
    h(
      "li",
      h(
        "button",
        { type: "button", onclick: () => openEntry(game, kind, id) },
        h("b", name ?? titled(id)),
        h("span.hint", text),
      ),
    );
  const top = h(
    "div.row",
    menu("Kind", kinds, kind, (chosen) => openContent(game, chosen)),
    kind && button("Add an entry", () => openEntry(game, kind), "primary"),
  );
  openDialog("Library", h("div.body", top, h("ul.commands", Object.entries(game.content[kind] ?? {}).map(item))));
}

/**
 * The server names an entry by its id, which the console may have made up. This words a refusal without it.
 * @param {string} detail
 * @param {string} kind
 * @param {string} id
 */
function aboutEntry(detail, kind, id) {
  return detail
    .replace("`content`: ", "")
    .replace("`content.", "`")
    .replace(`\`${kind}.${id}.`, "`")
    .replace(`\`${kind}.${id}\`: `, "")
    .replace(`\`${kind}.${id}\``, "this entry")
    .replace(`\`${id}\``, "this entry's ID")
    .replace(/^./, (letter) => letter.toUpperCase());
}

/**
 * @param {Game} game
 * @param {string} kind
 * @param {string} [id] Left out for a new entry.
 */
function openEntry(game, kind, id) {
  const { rules } = game;
  const present = id === undefined ? undefined : game.content[kind][id];
  const form = {
    rules,
    choicesFor: (/** @type {string} */ path) => choicesFor(game, game.live, { type: "define_content" }, path),
  };
  const entry = fieldFor(form, "entry", resolved(rules, kindsOf(game)[kind]).additionalProperties, present, {
    label: "Entry",
    required: true,
  });
  const named = h("input", { autocomplete: "off" });
  const ending = idFor("");
  let key = freshKey();

  /**
   * @param {string} under
   * @param {Json} value
   */
  const define = (under, value, retry = freshKey()) =>
    game.play({ type: "define_content", content: { [kind]: { [under]: value } } }, { key: retry }).catch((problem) => {
      const { field, detail } = problem;
      if (field) problem.message = plainly({ field, detail: aboutEntry(detail, kind, under) });
      throw problem;
    });

  async function send() {
    const [value, typed] = [entry.read(), named.value.trim()];
    const taken = (/** @type {string} */ one) => Object.hasOwn(game.content[kind] ?? {}, one);
    if (taken(typed)) throw new Error(`There is already an entry with the id ${typed}. Open it to change it.`);
    const plain = stemOf(value.name ?? "");
    await define(id ?? (typed || (plain && !taken(plain) ? plain : `${plain || "entry"}-${ending}`)), value, key);
  }

  async function remove() {
    if (id === undefined || !confirm(`Delete ${title} from the library? Sheets keep the copies that they have.`))
      return;
    await define(id, null).then(
      closeDialog,
      (problem) => (node.querySelector("[role=alert]").textContent = problem.message),
    );
  }

  const title = present ? (present.name ?? titled(id)) : `Add to ${titled(kind)}`;
  const more = h(
    "details.more",
    h("summary", "More options"),
    labelled("ID", named, "What bots and other entries call it. By default it is made from the name."),
  );
  const node = openForm(
    title,
    "Save",
    send,
    entry.node,
    present ? h("div.row", button("Delete this entry", remove, "small")) : more,
  );
  node.oninput = () => (key = freshKey());
}
