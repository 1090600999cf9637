// Under the log: write a note, or pick any command.

import { button, menu, sendingForm } from "../base/controls.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { freshKey } from "../client/requests.js";
import { openPicker } from "../play/picker.js";

const AUDIENCES = [
  { value: "public", label: "Everyone" },
  { value: "private", label: "Me and the GM" },
];

export function composer(game) {
  let key = freshKey();
  const renew = () => (key = freshKey());
  const text = h("input", { "aria-label": "Note", placeholder: "Write a note…", autocomplete: "off", oninput: renew });
  const audience = menu("Who sees the note", AUDIENCES, "public", renew);

  async function send() {
    const written = text.value;
    if (!written.trim()) return;
    await game.play({ type: "note", text: written, visibility: audience.value }, { key });
    if (text.value.startsWith(written)) text.value = text.value.slice(written.length);
    renew();
  }

  const pick = button([icon("plus"), "Play"], () => openPicker(game), "primary", { "aria-label": "Play a command" });
  const submit = h("button.button.round", { "aria-label": "Add the note", title: "Add the note" }, icon("send"));
  const node = sendingForm("form.composer", send, h("div.row", pick, text, audience, submit));
  return { node, draw: () => (node.hidden = !game.canPlay) };
}
