// The decisions that the game is waiting for, as buttons. A member's own come first, and the others fold away.

import { button, labelled } from "../base/controls.js";
import { openForm } from "../base/dialog.js";
import { h, redraw } from "../base/dom.js";
import { complain } from "../base/notices.js";
import { freshKey } from "../client/requests.js";
import { schemaOf } from "../client/schema.js";
import { openCommand } from "../play/command-dialog.js";
import { openRequest } from "../play/act-dialog.js";
import { drawn } from "./narration.js";
import { turnCards } from "./turns.js";

const WIDE = matchMedia("(width >= 56rem)");

export function promptsPanel(game) {
  const node = h("section.prompts", { "aria-label": "Waiting on", tabindex: -1 });
  let sending = false;
  let foreseen = { at: null, texts: new Map() };

  async function choose(event, prompt, option) {
    const answer = { type: "answer", prompt: prompt.id, option: option.id };
    const { command } = option;
    if (option.input) return askFor(game, prompt, option, answer);
    if (prompt.kind === "ruling")
      return option.id === "approve" ? openRequest(game, prompt, command) : openCommand(game, command, prompt.text);
    if (rolls(game, command)) return openCommand(game, command, prompt.text);
    // The second half of a double click would land on whichever prompt took this one's place.
    if (sending || event.detail > 1) return;
    sending = true;
    await game.play(answer).catch(complain);
    sending = false;
  }

  /** For a choice between letting a roll stand and one other option: what that option would do. */
  function alternative({ id, options }) {
    const other = options.find((one) => !one.default);
    if (
      options.length !== 2 ||
      !options.some((one) => one.default) ||
      !other?.command.roll ||
      other.input ||
      rolls(game, other.command)
    )
      return null;
    if (foreseen.at !== game.live.at) foreseen = { at: game.live.at, texts: new Map(), earlier: foreseen.texts };
    const { texts, earlier } = foreseen;
    if (!texts.has(id)) {
      texts.set(id, earlier.get(id));
      game
        .preview(other.command)
        .then(
          ({ text }) => texts.set(id, text),
          () => texts.set(id, null),
        )
        .then(draw);
    }
    return texts.get(id) && h("span.hint", `If you choose “${other.label}”: ${texts.get(id)}`);
  }

  function card(prompt) {
    const mine = game.canPlay && (game.isGm || prompt.members.includes(game.member));
    const option = (one) =>
      button(one.label, (event) => choose(event, prompt, one), "small", {
        key: one.id,
        title: one.default ? "Taken if play moves on" : null,
      });
    return h(
      "div.prompt",
      { key: prompt.id, role: "group", "aria-label": prompt.text },
      h(
        "p",
        h("span.eyebrow", `Waiting on ${asked([prompt])}`),
        rollOf(game, prompt),
        prompt.text,
        mine && alternative(prompt),
      ),
      mine && h("div.row", prompt.options.map(option)),
    );
  }

  function asked(prompts) {
    const members = [...new Set(prompts.flatMap((prompt) => prompt.members))];
    return (
      members.map((one) => (one === game.member && !game.lens.as ? "you" : game.nameOf(one))).join(", ") || "the GM"
    );
  }

  function draw() {
    const hadFocus = node.contains(document.activeElement);
    const { own = [], others = [] } = Object.groupBy(game.shown.prompts, ({ members }) =>
      members.includes(game.lens.as ?? game.member) ? "own" : "others",
    );
    const folded =
      others.length > 0 &&
      h(
        "details",
        { open: WIDE.matches },
        h("summary", `${own.length ? "Also waiting" : "Waiting"} on ${asked(others)}`),
        others.map(card),
      );
    redraw(node, own.map(card), turnCards(game), folded);
    if (hadFocus && !node.contains(document.activeElement)) node.focus();
  }

  return { node, draw };
}

const rolls = (game, { type }) => "nonce" in (schemaOf(game.rules, type)?.properties ?? {});

/** The roll that a prompt's options are about, as the log draws it. */
function rollOf(game, { options }) {
  const number = options.find(({ command }) => command.roll)?.command.roll;
  const act = game.log.acts.find((one) => one.number === number);
  const line = (act?.now ?? act)?.lines.find((one) => one.dice);
  return line && h("span.about", drawn(line), " ");
}

function askFor(game, prompt, { label, input }, answer) {
  const numeric = input.kind === "number";
  let key = freshKey();
  const control = h("input", {
    type: numeric ? "number" : "text",
    required: true,
    autofocus: true,
    oninput: () => (key = freshKey()),
  });
  const send = () => game.play({ ...answer, input: numeric ? control.valueAsNumber : control.value }, { key });
  openForm(label, label, send, h("p", prompt.text), labelled(input.label, control));
}
