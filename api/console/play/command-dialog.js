// Playing any command: its form, what it would do, and the button that plays it.

import { button, sendingForm } from "../base/controls.js";
import { closeDialog, dismissDialog, openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { described, titled } from "../base/words.js";
import { patched } from "../client/patch.js";
import { freshKey } from "../client/requests.js";
import { commandForm } from "../forms/command-form.js";
import { forecast } from "./odds.js";
import { previewer } from "./previewer.js";

/** `lead` takes the place of the command's own description. */
export function openCommand(game, start, lead) {
  const preview = previewer(
    game,
    (answer) => foreseen(game.live, answer),
    undefined,
    (problem) => fields.reveal(problem.field),
  );
  const fields = commandForm(game, game.live, start, changed);
  // The key lasts until the form changes, so pressing again after a lost answer cannot play it twice.
  let key;

  function changed(typing) {
    key = freshKey();
    const unfinished = fields.unfinished();
    if (unfinished) preview.hint(unfinished);
    else preview.ask(fields.read(), { typing });
  }

  async function send() {
    if (fields.unfinished()) throw new Error(fields.unfinished());
    await game.play(fields.read(), { key });
    if (form.isConnected) closeDialog();
  }

  const title = titled(start.type);
  const submit = h("button.button.primary", { autofocus: !fields.unfinished() }, title);
  const body = h("div.body", h("p.lead", lead ?? described(fields.description)), fields.node);
  const form = sendingForm("form", send, body, preview.node, h("footer", button("Cancel", dismissDialog), submit));
  form.noValidate = true;
  openDialog(title, form);
  if (fields.unfinished()) fields.focus();
  changed(false);
}

function foreseen(state, answer) {
  if (answer.pool || answer.odds) return forecast(answer, state.sheets[answer.command?.character]);
  const warning = (name) =>
    h("p.refusal", `This game already has a character called ${name}. The log will not tell them apart.`);
  return [h("p", answer.text), namesakes(state, answer.patch).map(warning)];
}

/** The names that a patch gives to a sheet, though another sheet has them. */
function namesakes({ sheets }, patch) {
  const naming = patch.filter(({ path }) => /^\/sheets\/[^/]+(\/name)?$/.test(path));
  // The page may be an act behind the preview, and so lack a sheet that is renamed.
  const known = naming.filter(({ path }) => !path.endsWith("/name") || sheets[path.split("/")[2]]);
  const after = Object.values(patched({ sheets }, known).sheets);
  const isNew = ({ id, name }) => sheets[id]?.name !== name;
  const isShared = ({ id, name }) => after.some((other) => other.id !== id && other.name === name);
  return [...new Set(after.filter((one) => isNew(one) && isShared(one)).map(({ name }) => name))];
}
