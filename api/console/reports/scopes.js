// @ts-check
// What reports are about: one game, or all of an application's. Each has filters of its own.

import { sessionName } from "../base/words.js";

const MOST_REMOVED = 100;

/**
 * @typedef {{name: string, label: string, everything: string, choices: Choice[]}} Filter
 * @typedef {object} Scope
 * @property {Client} client
 * @property {() => string} name
 * @property {() => Values} query What every report is asked with.
 * @property {() => Promise<void>} prepare
 * @property {() => Filter[]} filters
 * @property {() => number | null} head
 * @property {(id: string) => string} characterName
 */

/**
 * @param {Game} game
 * @returns {Scope}
 */
export function ofGame(game) {
  /** @type {Map<string, string>} */
  const removed = new Map();
  const names = () =>
    new Map([
      ...Object.values(game.live.sheets).map(({ id, name }) => /** @type {const} */ ([id, name])),
      ...[...removed].filter(([id]) => !Object.hasOwn(game.live.sheets, id)),
    ]);

  /** Someone who has left the game is still in its reports. Their name is on the sheet that they last had. */
  async function prepare() {
    const type = game.rules.commands.find((one) => one.type.endsWith(".remove_character"))?.type;
    const lens = { as: game.lens.as, history: "corrected" };
    for (let after = type ? 0 : null; after !== null && removed.size < MOST_REMOVED;) {
      const page = await game.client.get("/acts", { type, after, ...lens });
      for (const { number, command } of page.acts) {
        if (command?.type !== type || removed.has(command.character)) continue;
        const sheet = await game.client
          .get(`/state/sheets/${command.character}`, { at: number - 1, ...lens })
          .catch(() => null);
        removed.set(command.character, `${sheet?.name ?? command.character} (removed)`);
      }
      after = page.next;
    }
  }

  const filters = () => [
    {
      name: "session",
      label: "Session",
      everything: "Every session",
      choices: game.sessions.map((one) => ({ value: one.number, label: sessionName(one) })),
    },
    {
      name: "character",
      label: "Character",
      everything: "Every character",
      choices: [...names()].map(([value, label]) => ({ value, label })),
    },
  ];
  return {
    client: game.client,
    name: () => game.info.name,
    query: () => ({ as: game.lens.as }),
    prepare,
    filters,
    head: () => game.live.at,
    characterName: (id) => names().get(id) ?? id,
  };
}

/**
 * @param {Client} client
 * @param {{id: string, name: string}[]} rulesets
 * @returns {Scope}
 */
export function acrossGames(client, rulesets) {
  const choices = rulesets.map(({ id, name }) => ({ value: id, label: name }));
  return {
    client,
    name: () => "All games",
    query: () => ({}),
    prepare: async () => {},
    filters: () => [{ name: "ruleset", label: "Rules", everything: "Every ruleset", choices }],
    head: () => null,
    characterName: (id) => id,
  };
}
