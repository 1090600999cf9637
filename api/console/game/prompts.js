// The decisions that the game is waiting for, as buttons.

import { button, labelled, sendingForm } from "../base/controls.js";
import { closeDialog, openDialog } from "../base/dialog.js";
import { h, redraw } from "../base/dom.js";
import { complain } from "../base/notices.js";
import { freshKey } from "../client/requests.js";

export function promptsPanel(game) {
  const node = h("section.prompts", { "aria-label": "Waiting on", tabindex: -1 });
  let sending = false;

  async function choose(event, prompt, option) {
    const answer = { type: "answer", prompt: prompt.id, option: option.id };
    if (option.input) return askFor(game, prompt, option, answer);
    // The second half of a double click would land on whichever prompt took this one's place.
    if (sending || event.detail > 1) return;
    sending = true;
    await game.play(answer).catch(complain);
    sending = false;
  }

  function card(prompt) {
    const mine = game.canPlay && (game.isGm || prompt.members.includes(game.member));
    const option = (one) =>
      button(one.label, (event) => choose(event, prompt, one), "small", {
        key: one.id,
        disabled: !mine,
        title: one.default ? "Taken if play moves on" : null,
      });
    const who = prompt.members.map((member) => (member === game.member && !game.lens.as ? "you" : game.nameOf(member)));
    return h(
      "div.prompt",
      { key: prompt.id, role: "group", "aria-label": prompt.text },
      h("p", h("span.eyebrow", `Waiting on ${who.join(", ") || "the GM"}`), prompt.text),
      h("div.row", prompt.options.map(option)),
    );
  }

  function draw() {
    const hadFocus = node.contains(document.activeElement);
    redraw(node, game.shown.prompts.map(card));
    if (hadFocus && !node.contains(document.activeElement)) node.focus();
  }

  return { node, draw };
}

function askFor(game, prompt, { label, input }, answer) {
  const numeric = input.kind === "number";
  const control = h("input", { type: numeric ? "number" : "text", required: true, autofocus: true });
  const key = freshKey();
  async function send() {
    await game.play({ ...answer, input: numeric ? control.valueAsNumber : control.value }, { key });
    closeDialog();
  }
  const body = h("div.body", h("p", prompt.text), labelled(input.label, control));
  openDialog(label, sendingForm("form", send, body, h("footer", h("button.button.primary", label))));
}
