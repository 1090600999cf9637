// @ts-check
// The player's part in fair dice: a random string of their own in each roll.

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
 * The hashes of the acts that came back without this browser's entropy.
 * @param {Game} game
 * @returns {string[]}
 */
export const distrusted = (game) => lasting.read(`distrusted.${game.info.id}`) ?? [];

/**
 * @param {Game} game
 * @param {Act} act
 */
export function distrust(game, act) {
  lasting.write(`distrusted.${game.info.id}`, [...distrusted(game), act.hash]);
}
