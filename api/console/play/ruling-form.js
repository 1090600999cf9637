// Making a ruling about one act: choose it, read its plan, confirm. What is confirmed is the plan that was read.
// A player fills in the same form, and it goes to the GM as a request.

import { button, sendingForm, switcher } from "../base/controls.js";
import { closeDialog, dismissDialog } from "../base/dialog.js";
import { h, redraw } from "../base/dom.js";
import { counted } from "../base/words.js";
import { freshKey } from "../client/requests.js";
import { commandForm } from "../forms/command-form.js";
import { planOf } from "./plan.js";
import { previewer } from "./previewer.js";
import { fixedIn, insertionForm } from "./rulings.js";

const ASKING = "Nothing changes unless the GM approves.";

/** `before` is the corrected state that the act was played on, which is where an amendment's choices come from. */
export function rulingForm(game, act, rulings, before, heading) {
  const modes = h("div");
  const confirm = h("button.button.primary", "Confirm");
  const reason = h("input", {
    "aria-label": "Why correct it",
    maxlength: 500,
    value: rulings[0].ruling.reason,
    autocomplete: "off",
    oninput: () => (key = freshKey()),
  });
  const show = (answer) => (chosen.asked ? h("p.hint", ASKING) : planOf(answer));
  const preview = previewer(game, show, planned, (problem) => fields()?.reveal(problem.field));
  const changed = (typing) => plan({ typing });
  const offers = (type) => rulings.some(({ ruling }) => ruling.type === type) && before;
  const forms = {
    amend: offers("amend") && commandForm(game, before, (act.now ?? act).command, changed, fixedIn(act.command)),
    insert: offers("insert") && insertionForm(game, before, changed),
  };
  const untouched = forms.amend && JSON.stringify(forms.amend.read());
  let chosen = rulings[0];
  let read = null;
  let key;

  const fields = () => forms[chosen.ruling.type] || null;

  function command(more) {
    const ruling = fields() ? { ...chosen.ruling, command: fields().read() } : chosen.ruling;
    return chosen.asked ? { type: "request_ruling", ruling, ...more } : { ...ruling, ...more };
  }

  function planned(answer) {
    [read, key] = [answer, freshKey()];
    const retracted = chosen.ruling.type === "rewind" ? answer?.undone?.length : answer?.broken?.length;
    const verb = chosen.ruling.request ? "Approve" : "Confirm";
    confirm.ariaDisabled = String(!answer);
    confirm.textContent = chosen.asked
      ? "Ask the GM"
      : retracted
        ? `${verb}, and retract ${counted(retracted, "later act")}`
        : verb;
    reason.placeholder = chosen.asked ? "Why correct it? For the GM" : "Why correct it? Everyone sees this";
  }

  function plan(options) {
    const unfinished = fields()?.unfinished();
    if (unfinished) preview.hint(unfinished);
    else if (fields() === forms.amend && untouched && JSON.stringify(fields().read()) === untouched) {
      const next = chosen.asked ? ASKING : "You will see what follows before you confirm.";
      const rolled = (act.now ?? act).draws.some(({ source }) => source !== "entered");
      preview.hint(`Change what was wrong${rolled ? "; the server's dice stay as they fell" : ""}. ${next}`);
    } else preview.ask(command(), options);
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
    for (const one of Object.values(forms)) if (one) one.node.hidden = one !== fields();
    modes.dispatchEvent(new Event("input", { bubbles: true }));
    plan();
  }

  async function send() {
    if (!read) return;
    const cascade = read.broken?.length > 0 && chosen.ruling.type !== "rewind";
    try {
      await game.play(command({ cascade: cascade || undefined, reason: reason.value.trim() || undefined }), {
        key,
        head: read.at,
      });
      closeDialog();
    } catch (problem) {
      if (problem.status !== 412) throw problem;
      plan({
        remark: "Play moved on while you were reading, so nothing was changed. Here is the plan as it stands now.",
      });
    }
  }

  choose(chosen);
  const body = h("div.body", heading, act && modes, forms.amend?.node, forms.insert?.node);
  const form = sendingForm(
    "form",
    send,
    body,
    preview.node,
    h("footer", reason, button("Cancel", dismissDialog), confirm),
  );
  form.noValidate = true;
  return form;
}
