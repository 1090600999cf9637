// Making a ruling about one act: choose it, read its plan, confirm. What is confirmed is the plan that was read.

import { button, sendingForm, switcher } from "../base/controls.js";
import { closeDialog } from "../base/dialog.js";
import { h, redraw } from "../base/dom.js";
import { counted } from "../base/words.js";
import { rulingIn } from "../client/log.js";
import { freshKey } from "../client/requests.js";
import { commandForm } from "../forms/command-form.js";
import { schemaOf } from "../client/schema.js";
import { planOf } from "./plan.js";
import { previewer } from "./previewer.js";

/** The rulings worth offering for an act. The first one is open at the start. */
export function rulingsFor(game, act) {
  const { number, status, command } = act;
  const undo = { label: "Undo", ruling: { type: "undo", acts: [number] } };
  const rewind = number < game.live.at && { label: "Rewind to here", ruling: { type: "rewind", to: number } };
  const redo = (label, ruling) => ({ label, ruling: { type: "redo", ruling } });
  const playable = command && schemaOf(game.rules, command.type);
  if (game.lens.as) return [];
  if (!game.isGm)
    return playable && act.member === game.member && number === game.live.at && !rulingIn(act) ? [undo] : [];
  if (status === "undone" || status === "moot") return [redo(`Take back ruling ${act.ruling}`, act.ruling)];
  if (rulingIn(act)) return [redo("Take this ruling back", number), rewind].filter(Boolean);
  const amend = { label: "Amend", ruling: { type: "amend", act: number } };
  return (playable ? [amend, undo, rewind] : [rewind]).filter(Boolean);
}

/** `before` is the corrected state that the act was played on, which is where an amendment's choices come from. */
export function rulingForm(game, act, rulings, before, heading) {
  const modes = h("div");
  const confirm = h("button.button.primary", "Confirm");
  const reason = h("input", {
    "aria-label": "Reason",
    placeholder: "Reason, for the whole table to see",
    maxlength: 500,
    autocomplete: "off",
    oninput: () => (key = freshKey()),
  });
  const preview = previewer(game, (answer) => planOf(game, answer), planned);
  const fields = before && commandForm(game, before, (act.now ?? act).command, (typing) => plan({ typing }));
  const untouched = JSON.stringify(fields?.read());
  let chosen = rulings[0];
  let read = null;
  let key;

  const amending = () => chosen.ruling.type === "amend";
  const ruling = () => (amending() ? { ...chosen.ruling, command: fields.read() } : chosen.ruling);

  function planned(answer) {
    [read, key] = [answer, freshKey()];
    const broken = answer?.broken.length;
    confirm.ariaDisabled = String(!answer);
    confirm.textContent = broken ? `Confirm, and retract ${counted(broken, "later act")}` : "Confirm";
  }

  function plan(options) {
    if (amending() && fields.unfinished()) preview.hint(fields.unfinished());
    else if (amending() && JSON.stringify(fields.read()) === untouched) {
      preview.hint(
        `Change what was wrong${act.draws.length ? "; the dice stay as they fell" : ""}. You will see what follows before you confirm.`,
      );
    } else preview.ask(ruling(), options);
  }

  function choose(mode) {
    chosen = mode;
    redraw(
      modes,
      switcher(
        "Ruling",
        rulings.map((one) => ({ value: one, label: one.label })),
        chosen,
        choose,
      ),
    );
    if (fields) fields.node.hidden = !amending();
    plan();
  }

  async function send() {
    if (!read) return;
    const cascade = read.broken.length > 0 && chosen.ruling.type !== "rewind";
    try {
      await game.play(
        { ...ruling(), cascade: cascade || undefined, reason: reason.value.trim() || undefined },
        { key, head: read.at },
      );
      closeDialog();
    } catch (problem) {
      if (problem.status !== 412) throw problem;
      plan({
        remark: "Play moved on while you were reading, so nothing was changed. Here is the plan as it stands now.",
      });
    }
  }

  choose(chosen);
  const body = h("div.body", heading, modes, fields?.node);
  const form = sendingForm(
    "form",
    send,
    body,
    preview.node,
    h("footer", reason, button("Cancel", closeDialog), confirm),
  );
  form.noValidate = true;
  return form;
}
