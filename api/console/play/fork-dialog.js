// @ts-check
// Branching a game off, to try something without touching the original.

import { labelled } from "../base/controls.js";
import { openForm } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { freshKey } from "../client/requests.js";
import { admit } from "../door/admission.js";

/**
 * @param {Game} game
 * @param {number} at The last act to copy.
 */
export function openFork(game, at = game.live.at) {
  let key = freshKey();
  const value = `${game.info.name.slice(0, 190)} (fork)`;
  const name = h("input", {
    value,
    required: true,
    maxlength: 200,
    autofocus: true,
    oninput: () => (key = freshKey()),
  });
  async function send() {
    const { token } = await game.client.send("POST", "/forks", { at, name: name.value }, { "Idempotency-Key": key });
    location.hash = await admit(token);
  }
  const about = `A copy of the game up to act ${at}, with dice of its own from there. This game stays as it is. To bring a player along, give them a New link under Members.`;
  openForm("Fork the game", "Fork", send, h("p.lead", about), labelled("Name", name));
}
