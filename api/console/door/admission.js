// From a secret to an open game.

import { Game } from "../client/game.js";
import { Client, Problem } from "../client/requests.js";
import { WATCHER, addressOf, apiKey, forgetSeat, keepApiKey, keepSeat, seatAt } from "./seats.js";

/** Remember a token or an API key, and give the address that it opens. */
export async function admit(secret, more = {}) {
  if (!/^[!-~]+$/.test(secret))
    throw new Error("That is not a token or an API key. Check that you copied all of it, and nothing else.");
  const client = new Client(secret);
  const me = await client.get("/me");
  if (me.via === "key") {
    keepApiKey(secret);
    return "#games";
  }
  const { name } = await client.forGame(me.game).get("");
  const seat = { game: me.game, member: me.member ?? WATCHER, token: secret, title: name, ruleset: me.ruleset };
  keepSeat({ ...seat, name: me.member ? me.name : "a spectator", ...more });
  return addressOf(seat);
}

/** Resolves once there is something to show. An API key sits in the first GM's seat. */
export async function openGame(place) {
  const seat = seatAt(place);
  if (!seat && !apiKey())
    throw new Error("This browser has no token for that game. Open your link again, or paste it here.");
  try {
    let client = new Client(seat?.token ?? apiKey()).forGame(place.game);
    const info = await client.get("");
    const member = place.member ?? (await client.get("/members")).members.find(({ role }) => role === "gm").id;
    if (!seat) client = client.forGame(place.game, member);
    const rules = await new Client().get(`/rulesets/${info.ruleset}`);
    const game = new Game(client, info, rules, member === WATCHER ? null : member);
    await new Promise((ready, fail) => {
      game.addEventListener("change", () => game.shown && ready());
      for (const name of ["refused", "trouble"]) game.addEventListener(name, (event) => fail(event.detail));
      game.look();
    }).catch((problem) => {
      game.close();
      throw problem;
    });
    if (seat) keepSeat({ ...seat, title: info.name, ...(game.member && { name: game.nameOf(member) }) });
    return game;
  } catch (problem) {
    throw seat ? turnedAway(seat, problem) : problem;
  }
}

/** A token that the server no longer knows will never work again. */
export function turnedAway(place, problem) {
  if (!(problem instanceof Problem && problem.code && [401, 404].includes(problem.status))) return problem;
  forgetSeat(place);
  if (place.member === WATCHER) return new Error("That share link no longer works. Ask the GM for another.");
  return new Error("Your seat at that game is gone, or has a new token. Ask the GM for a new invite.");
}
