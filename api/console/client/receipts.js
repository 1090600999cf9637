// @ts-check
// The server's signed word on the log, kept in this browser together with the keys that signed it.
// A receipt vouches for every act up to its own. But a server that has rewritten its past could also lie when it is
// asked about that past, so the last receipt of each day is kept for `chronicler verify`.

import { lasting } from "../base/storage.js";
import { Client } from "./requests.js";

/** @typedef {{day: string, number: number, receipt: string}} Receipt */
/** @typedef {{receipts: Receipt[], keys: {kid: string}[], disputed: boolean}} Kept */

/**
 * `receipts` has the oldest first. While the last of them is `disputed`, none is added or replaced.
 * @param {Game} game
 * @returns {Kept}
 */
export const keptFor = (game) =>
  lasting.read(`receipts.${game.info.id}`) ?? { receipts: [], keys: [], disputed: false };

/**
 * @param {Game} game
 * @param {Partial<Kept>} changes
 */
const keep = (game, changes) => lasting.write(`receipts.${game.info.id}`, { ...keptFor(game), ...changes });

/**
 * In words, if the server's history is not the one that it signed for.
 * @param {Game} game
 */
export function dispute(game) {
  const { receipts, disputed } = keptFor(game);
  return (
    disputed &&
    `This game's past has changed since the server signed for act ${receipts.at(-1)?.number}. Ask the host why.`
  );
}

/**
 * @param {Game} game
 * @param {number} number
 */
export async function keepReceipt(game, number) {
  const { receipt } = await game.client.get("/receipt", { at: number });
  /** @param {{kid: string}} key */
  const isNew = ({ kid }) => !keptFor(game).keys.some((key) => key.kid === kid);
  const published = isNew(partOf(receipt, 0)) && (await new Client(null, null, ".").get("/.well-known/jwks.json"));
  await checkReceipt(game);
  const { receipts, keys, disputed } = keptFor(game);
  if (disputed || number <= (receipts.at(-1)?.number ?? 0)) return;
  const day = new Date().toDateString();
  keep(game, {
    receipts: [...receipts.filter((one) => one.day !== day), { day, number, receipt }],
    keys: [...keys, ...(published ? published.keys.filter(isNew) : [])],
  });
}

/** @param {Game} game */
export async function checkReceipt(game) {
  const latest = () => keptFor(game).receipts.at(-1);
  const checked = latest();
  if (!checked || keptFor(game).disputed) return;
  const held = await holds(game, checked);
  // Another tab, or another act, may have kept a later one meanwhile.
  if (latest()?.receipt !== checked.receipt) await checkReceipt(game);
  else if (!held) keep(game, { disputed: true });
}

/**
 * Go on from the history that the server has now, giving up the receipts that it contradicts.
 * @param {Game} game
 */
export async function acceptHistory(game) {
  const receipts = [...keptFor(game).receipts];
  while (receipts.length && !(await holds(game, receipts[receipts.length - 1]))) receipts.pop();
  keep(game, { receipts, disputed: false });
  await keepReceipt(game, game.live.at);
}

/**
 * @param {Game} game
 * @param {Receipt} kept
 */
async function holds(game, { number, receipt }) {
  const now = await game.client.get("/receipt", { at: number }).catch((problem) => {
    if (problem.code !== "no_such_act") throw problem;
  });
  return Boolean(now) && partOf(now.receipt, 1).hash === partOf(receipt, 1).hash;
}

/**
 * A JWS's header or its payload.
 * @param {string} jws
 * @param {0 | 1} index
 */
const partOf = (jws, index) => JSON.parse(atob(jws.split(".")[index].replaceAll("-", "+").replaceAll("_", "/")));
