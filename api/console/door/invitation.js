// Joining by invite. It takes a press of the button, so that a chat program's link preview cannot use up the code.

import { labelled, sendingForm } from "../base/controls.js";
import { h } from "../base/dom.js";
import { Client } from "../client/requests.js";
import { admit } from "./admission.js";
import { frame, go } from "./frame.js";

export function invitationPage(code) {
  const name = h("input", { maxlength: 200, autocomplete: "nickname", autofocus: true });
  let joined = null;

  async function send() {
    joined ??= await new Client().send("POST", "/invites/redeem", { code, name: name.value.trim() || undefined });
    go(await admit(joined.token));
  }

  return frame(
    h("h1", "There is a seat for you"),
    h("p.lead", "This invite works once. This browser will remember your seat."),
    sendingForm(
      "form.card.stack",
      send,
      labelled("Your name", name, "Leave it empty to keep the name that the GM gave."),
      h("button.button.primary", "Join the game"),
    ),
  );
}
