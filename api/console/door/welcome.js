// The page without a link: the games that this browser remembers, and a place to paste a secret.

import { iconButton, labelled, sendingForm } from "../base/controls.js";
import { h } from "../base/dom.js";
import { dice } from "../base/dice.js";
import { admit } from "./admission.js";
import { frame, gameLink, go } from "./frame.js";
import { addressOf, apiKey, forgetSeat, seats } from "./seats.js";

export function welcomePage(problem) {
  const secret = h("input", { type: "password", required: true, autocomplete: "off", autofocus: !seats().length });

  async function send() {
    const given = secret.value.trim();
    go(/#(token|invite)=.+/.exec(given)?.[0] ?? (await admit(given)));
  }

  return frame(
    h("p.flourish", { "aria-hidden": true }, dice([{ face: 6, success: true }, 2, { face: 5, success: true }])),
    h("h1", "The referee and the record of your game"),
    h(
      "p.lead",
      "Follow the table live, replay any session, and put right a mistaken roll without losing what came after.",
    ),
    problem && h("p.refusal", { role: "alert" }, problem.message),
    seats().length > 0 && h("section.stack", h("h2", "Your games"), h("ul.games", seats().map(remembered))),
    sendingForm(
      "form.card.stack",
      send,
      labelled(
        "Token, link or API key",
        secret,
        "A token opens your seat at one game. An API key lists games and starts new ones.",
      ),
      h("button.button.primary", "Open"),
    ),
    apiKey() && h("a", { href: "#games" }, "The games of your API key"),
  );
}

function remembered(seat) {
  function forget() {
    if (!confirm(`Forget "${seat.title}" on this device? You will need your link, or a new invite, to come back.`))
      return;
    forgetSeat(seat);
    item.remove();
  }
  const link = gameLink(addressOf(seat), { ...seat, detail: `As ${seat.name ?? seat.member}` });
  const item = h("li", link, iconButton("close", `Forget ${seat.title}`, forget));
  return item;
}
