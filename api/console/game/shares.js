// @ts-check
// Links that let anyone watch, without a seat.

import { button, card } from "../base/controls.js";
import { h, redraw } from "../base/dom.js";
import { complain } from "../base/notices.js";
import { clock, day } from "../base/words.js";
import { freshKey } from "../client/requests.js";
import { linkWith } from "../door/seats.js";
import { showLink } from "./invites.js";

/** @param {Game} game */
export function sharesCard(game) {
  const list = h("ul.people");

  async function open() {
    redraw(list, (await game.client.get("/shares")).shares.map(row));
  }

  async function share() {
    const { token } = await game.client.send("POST", "/shares", undefined, { "Idempotency-Key": freshKey() });
    showLink("Share link", linkWith("token", token), "It works until you revoke it, and is shown only now.");
  }

  /** @param {{id: string, member: string, created: string}} link */
  function row({ id, member, created }) {
    const revoke = () => game.client.send("DELETE", `/shares/${id}`).then(open).catch(complain);
    const about = `Made by ${game.nameOf(member)} on ${day(created)}, ${clock(created)}`;
    return h(
      "li",
      { key: id },
      h("div", about),
      button("Revoke", revoke, "small", { "aria-label": `Revoke the link: ${about}` }),
    );
  }

  const node = card(
    "Share links",
    h("p.hint", "Whoever has one can watch and replay the game, without its secrets and without a seat."),
    button("Make a share link", () => share().then(open).catch(complain)),
    list,
  );
  return { node, open };
}
