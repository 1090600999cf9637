// @ts-check
// The player's part in fair dice: a random string of their own in each roll, and the server's signed word on the log.

import { lasting } from "../base/storage.js";
import { resolved } from "./schema.js";
import { freshKey } from "./requests.js";

/**
 * @param {Game} game
 * @param {Command} command
 * @returns {Command}
 */
export function withEntropy(game, command) {
  const described = game.rules.commands.find(({ type }) => type === command.type);
  const rolls = described && "entropy" in (resolved(game.rules, described.schema).properties ?? {});
  return rolls && !command.dice?.length ? { ...command, entropy: freshKey(), seed: game.live.seed } : command;
}

/**
 * Whether the act holds the entropy that was sent. Of a blind act, its author is shown nothing to compare.
 * @param {Command} sent
 * @param {Act} act
 */
export function echoes(sent, { command }) {
  return !sent.entropy || !command || (command.entropy === sent.entropy && command.seed === sent.seed);
}

/**
 * @param {Game} game
 * @returns {{number: number, receipt: string} | null}
 */
export const keptReceipt = (game) => lasting.read(`receipt.${game.info.id}`);

/**
 * A receipt vouches for every act up to its own, so only the latest is kept.
 * @param {Game} game
 * @param {number} number
 */
export async function keepReceipt(game, number) {
  const { receipt } = await game.client.get("/receipt", { at: number });
  if (number > (keptReceipt(game)?.number ?? 0)) lasting.write(`receipt.${game.info.id}`, { number, receipt });
}
