// Under the log: write a note, or pick any command.

import { button, iconButton, sendingForm } from "../base/controls.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { freshKey } from "../client/requests.js";
import { openPicker } from "../play/picker.js";

const INVITATIONS = { public: "Write a note…", private: "Write in private…" };

export function composer(game) {
  let key = freshKey();
  let visibility = "public";
  const renew = () => (key = freshKey());
  const text = h("input", {
    "aria-label": "Note",
    placeholder: INVITATIONS.public,
    autocomplete: "off",
    oninput: renew,
  });
  const privacy = iconButton("lock", "Private: only you and the GM see the note", toggle, { "aria-pressed": false });

  function toggle() {
    visibility = visibility === "public" ? "private" : "public";
    privacy.setAttribute("aria-pressed", visibility === "private");
    text.placeholder = INVITATIONS[visibility];
    renew();
  }

  async function send() {
    const written = text.value;
    if (!written.trim()) return;
    await game.play({ type: "note", text: written, visibility }, { key });
    if (text.value.startsWith(written)) text.value = text.value.slice(written.length);
    renew();
  }

  const pick = button([icon("plus"), "Play"], () => openPicker(game), "primary", { "aria-label": "Play a command" });
  const submit = h("button.button.round", { "aria-label": "Add the note", title: "Add the note" }, icon("send"));
  const node = sendingForm("form.composer", send, h("div.row", pick, text, privacy, submit));
  return { node, draw: () => (node.hidden = !game.canPlay) };
}
