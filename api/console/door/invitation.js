// Joining by invite. It takes a press of the button, so that a chat program's link preview cannot use up the code.

import { labelled, sendingForm } from "../base/controls.js";
import { h } from "../base/dom.js";
import { lasting } from "../base/storage.js";
import { Client, freshKey } from "../client/requests.js";
import { admit } from "./admission.js";
import { frame, go } from "./frame.js";
import { seats } from "./seats.js";

/** With `again`, the invite leads back to a seat that has its name already. */
export function invitationPage(code, again) {
  const name = h("input", { maxlength: 200, autocomplete: "nickname", autofocus: true });
  name.value = attempts()[code]?.name ?? "";

  async function send() {
    const wanted = name.value.trim() || undefined;
    // If an answer was lost, only the very same request gets the seat's token again, even after a reload.
    const attempt = attempts()[code] ?? { key: freshKey(), name: wanted };
    remember(code, attempt);
    const joined = await new Client()
      .send("POST", "/invites/redeem", { code, name: attempt.name }, { "Idempotency-Key": attempt.key })
      .catch((problem) => {
        if ([404, 422].includes(problem.status)) remember(code, undefined);
        throw problem;
      });
    if (wanted && wanted !== attempt.name)
      await new Client(joined.token).forGame(joined.game).send("PATCH", `/members/${joined.id}`, { name: wanted });
    const address = await admit(joined.token, { invite: code });
    remember(code, undefined);
    go(address);
  }

  return frame(
    h("h1", again ? "Your seat is waiting" : "There is a seat for you"),
    h("p.lead", "This invite works once. This browser will remember your seat."),
    sendingForm(
      "form.card.stack",
      send,
      !again && labelled("Your name", name, "What the table will call you."),
      h("button.button.primary", again ? "Return to the game" : "Join the game"),
    ),
    seats().length > 0 && h("a", { href: "#" }, "Your other games"),
  );
}

const attempts = () => Object.assign(Object.create(null), lasting.read("joining"));
const remember = (code, attempt) => lasting.write("joining", { ...attempts(), [code]: attempt });
