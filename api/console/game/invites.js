// Inviting someone, and showing a link for copying.

import { button, labelled, menu, sendingForm } from "../base/controls.js";
import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { day, titled } from "../base/words.js";
import { freshKey } from "../client/requests.js";
import { linkWith } from "../door/seats.js";

export const ROLES = ["player", "spectator", "gm"].map((role) => ({ value: role, label: titled(role) }));

const inheritance = (name) =>
  `That handle was ${name}'s. Whoever uses this invite gets ${name}'s characters, and can read their private notes, whispers and secret rolls. Go on only if it is for ${name}.`;

/** `invited` counts the open invites. */
export function inviteForm(game, invited, oninvited) {
  const name = h("input", { maxlength: 200, autocomplete: "off" });
  const id = h("input", {
    autocomplete: "off",
    pattern: "[a-z0-9][a-z0-9_\\-]{0,63}",
    title: "Lower-case letters, digits, - and _",
  });
  const role = menu("Role", ROLES, "player");

  async function send() {
    if (Object.hasOwn(game.live.members, id.value))
      throw new Error(`Someone at this table already has the handle ${id.value}.`);
    if (game.former.some((one) => one.id === id.value) && !confirm(inheritance(game.nameOf(id.value)))) return;
    const unnamed = `${titled(role.value)} ${game.members.length + game.former.length + invited()}`;
    await invite(game, { name: name.value.trim() || unnamed, member: id.value || undefined, role: role.value });
    name.value = id.value = "";
    oninvited();
  }

  const handle = labelled("Handle", id, "Optional. Exports hold it for good, so avoid real names.");
  return sendingForm(
    "form.stack",
    send,
    h("div.fields.three", labelled("Name", name), labelled("Role", role), handle),
    h("button.button.primary", "Make an invite link"),
  );
}

export async function invite(game, fields) {
  const {
    code,
    expires,
    new_seat: newSeat,
  } = await game.client.send("POST", "/invites", fields, { "Idempotency-Key": freshKey() });
  const ending = newSeat ? "" : " Using it ends their old token.";
  showLink(
    newSeat ? `Invite link for ${fields.name}` : `New link for ${game.nameOf(fields.member)}`,
    linkWith("invite", code) + (newSeat ? "" : "&again"),
    `It works once, until ${day(expires)}, and is shown only now.${ending}`,
  );
}

export function showLink(title, link, advice) {
  const shown = h("input.code", { readonly: true, value: link, onclick: () => shown.select() });
  const copy = button("Copy", copyIt, "primary", { autofocus: true, "aria-live": "polite" });
  async function copyIt() {
    shown.select();
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    } catch {
      // Pages served over plain HTTP have no clipboard.
      copy.textContent = "Selected: copy it by hand";
    }
  }
  openDialog(title, h("div.body", labelled("Link", shown, advice)), h("footer", copy));
}
