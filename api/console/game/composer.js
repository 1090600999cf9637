// Under the log: write a note, roll any dice, whisper, or pick any command.

import { button, iconButton, sendingForm } from "../base/controls.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { thisTab } from "../base/storage.js";
import { freshKey } from "../client/requests.js";
import { openPicker } from "../play/picker.js";
import { HELP, commandIn } from "./shorthand.js";

const INVITATIONS = { public: "Note, or /r 2d6", private: "Write in private…" };

export function composer(game) {
  let key = freshKey();
  let visibility = "public";
  const draft = `draft.${game.info.id}.${game.member}`;
  const help = h("p.hint", HELP);
  const text = h("input", {
    "aria-label": "Note",
    placeholder: INVITATIONS.public,
    autocomplete: "off",
    oninput: renew,
  });
  const privacy = iconButton("lock", "Private: only you and the GM see the note", toggle, { "aria-pressed": false });

  function renew() {
    key = freshKey();
    help.hidden = !text.value.startsWith("/");
    thisTab.write(draft, { text: text.value, visibility });
  }

  function toggle() {
    visibility = visibility === "public" ? "private" : "public";
    privacy.setAttribute("aria-pressed", visibility === "private");
    text.placeholder = INVITATIONS[visibility];
    renew();
  }

  async function send() {
    const written = text.value;
    if (!written.trim()) return;
    const members = game.members
      .filter(({ role }) => role !== "spectator")
      .map(({ id }) => ({ id, name: game.nameOf(id) }));
    const characters = Object.values(game.live.sheets).filter(({ owner }) => game.isGm || owner === game.member);
    await game.play(commandIn(written, { visibility, members, characters }), { key });
    if (text.value.startsWith(written)) text.value = text.value.slice(written.length);
    renew();
  }

  const pick = button([icon("plus"), "Play"], () => openPicker(game), "primary", { "aria-label": "Play a command" });
  const submit = h("button.button.round", { "aria-label": "Add the note", title: "Add the note" }, icon("send"));
  const node = sendingForm("form.composer", send, help, h("div.row", pick, text, privacy, submit));
  const kept = thisTab.read(draft);
  text.value = kept?.text ?? "";
  if (kept?.visibility === "private") toggle();
  renew();
  return { node, draw: () => (node.hidden = !game.canPlay) };
}
