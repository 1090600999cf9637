// What a member can do now, as the server lists it, and then the forms for everything else.

import { badge } from "../base/controls.js";
import { closeDialog, openDialog } from "../base/dialog.js";
import { fill, h } from "../base/dom.js";
import { complain } from "../base/notices.js";
import { described, titled } from "../base/words.js";
import { schemaOf } from "../client/schema.js";
import { presentationOf } from "../rulesets/presentations.js";
import { openCommand } from "./command-dialog.js";
import { openContent } from "./content-dialog.js";
import { importOf, openArrival, saveHero } from "./moving-dialog.js";

// These are played from the act or the prompt that they concern, where there is more to go on.
const PLAYED_ELSEWHERE = [
  "undo",
  "amend",
  "rewind",
  "redo",
  "insert",
  "request_ruling",
  "decline_request",
  "answer",
  "reveal",
  "erase_text",
];
const MOST_OF_A_KIND = 3;

export function mayPlay(game, type) {
  const command = game.rules.commands.find((one) => one.type === type);
  return Boolean(command) && (game.isGm || !command.gm_only);
}

/** With a character, only what that character can do. */
export async function openPicker(game, character) {
  const { actions } = await game.client.get("/actions", { character }).catch((problem) => {
    complain(problem);
    return { actions: [] };
  });
  const sheet = game.live.sheets[character];
  if (character && !sheet) return;
  const listed = actions.filter(({ command }) => command.type === "reveal" || !PLAYED_ELSEWHERE.includes(command.type));
  const now = [...Map.groupBy(listed, ({ command, character }) => `${command.type} ${character}`).values()];
  const [brief, full] = [
    now.flatMap((kind) => folded(game, kind, !character)),
    listed.map((one) => offer(game, one, !character)),
  ];
  const others = formsFor(game, sheet).filter(
    ({ type }) => !sheet || !listed.some(({ command }) => command.type === type),
  );
  const list = h("div.body");
  const search = h("input", {
    type: "search",
    "aria-label": "Find a command",
    placeholder: "Find a command",
    // On a phone the keyboard would cover the list.
    autofocus: matchMedia("(pointer: fine)").matches,
    oninput: draw,
  });

  function draw() {
    const wanted = search.value.trim().toLowerCase();
    const rank = ({ title, about = "" }) =>
      [title.toLowerCase() === wanted, ...[title, about].map((text) => text.toLowerCase().includes(wanted))].indexOf(
        true,
      );
    const found = [...full, ...others].filter((one) => rank(one) >= 0).sort((a, b) => rank(a) - rank(b));
    if (wanted) return fill(list, found.length ? items(found) : h("p.hint", "No command matches."));
    fill(
      list,
      h("h3.eyebrow", "Possible now"),
      brief.length ? items(brief) : h("p.hint", "Nothing just now."),
      sheet
        ? [h("h3.eyebrow", "The sheet"), items(others)]
        : h("details", { open: !brief.length }, h("summary", "Every command"), items(others)),
    );
  }

  function onsubmit(event) {
    event.preventDefault();
    list.querySelector("button")?.click();
  }

  draw();
  openDialog(sheet?.name ?? "Play a command", h("form", { onsubmit }, h("div.search", search), list));
}

function items(entries) {
  const item = ({ title, about, gm, open }) =>
    h(
      "li",
      h("button", { type: "button", onclick: open }, h("b", title), gm && badge("GM"), about && h("span.hint", about)),
    );
  return h("ul.commands", entries.map(item));
}

function offer(game, { label, character, command, input }, naming) {
  const start = input ? { ...command, [input.field]: undefined } : command;
  const about = naming ? game.live.sheets[character]?.name : undefined;
  return { title: label, about, open: () => openCommand(game, start) };
}

/** Many actions of one kind, such as each spell at each target, share a form that holds what they have in common. */
function folded(game, kind, naming) {
  if (kind.length <= MOST_OF_A_KIND || kind[0].command.type === "reveal")
    return kind.map((one) => offer(game, one, naming));
  const shared = Object.entries(kind[0].command).filter(([name, value]) =>
    kind.every(({ command }) => JSON.stringify(command[name]) === JSON.stringify(value)),
  );
  return offer(
    game,
    { ...kind[0], label: `${titled(kind[0].command.type)}…`, command: Object.fromEntries(shared) },
    naming,
  );
}

function formsFor(game, sheet) {
  const upkeep = sheet && presentationOf(game).upkeep(sheet);
  // A command that needs only the character would be among the server's actions if it could be played.
  const forSheet = ({ type, schema }) =>
    upkeep?.includes(type.split(".").at(-1)) ??
    (schema.properties.character && schema.required.some((name) => !["type", "character"].includes(name)));
  const opener = (type) => {
    if (type === "define_content") return () => openContent(game);
    return type === importOf(game) ? () => openArrival(game) : () => openCommand(game, { type, character: sheet?.id });
  };
  const forms = game.rules.commands
    .filter(({ type }) => mayPlay(game, type) && !PLAYED_ELSEWHERE.includes(type))
    .filter(({ type }) => type !== "upgrade_rules" || game.live.rules_version < game.rules.version)
    .map(({ type, gm_only: gm }) => ({ type, gm, schema: schemaOf(game.rules, type) }))
    .filter((one) => !sheet || forSheet(one))
    .map((one) => ({
      ...one,
      title: titled(one.type),
      about: described(one.schema.description),
      open: opener(one.type),
    }))
    .sort((a, b) => a.title.localeCompare(b.title));
  function toFile() {
    saveHero(game, sheet);
    closeDialog();
  }
  if (sheet?.kind === "hero" && importOf(game))
    forms.push({ title: "Save to a file", about: "To bring this hero into another game.", open: toFile });
  return forms;
}
