// @ts-check
// What this member can do now, as the server lists it.

import { pause } from "./requests.js";

// Acts often come in bursts, and only the list after the last of them is worth asking for.
const BURST_SECONDS = 0.1;

export class Actions {
  /** @type {Action[]} */
  listed = [];
  truncated = false;
  #wanted = false;
  #reading = false;
  #client;
  #onread;

  /**
   * @param {Client} client
   * @param {() => void} onread
   */
  constructor(client, onread) {
    this.#client = client;
    this.#onread = onread;
  }

  /** The old list stays until a new one arrives. A stale list is safe, since the server checks every command. */
  async refresh() {
    this.#wanted = true;
    if (this.#reading) return;
    this.#reading = true;
    while (this.#wanted) {
      this.#wanted = false;
      const answer = await this.#client.get("/actions").catch(() => ({ actions: [], truncated: true }));
      [this.listed, this.truncated] = [answer.actions, answer.truncated];
      this.#onread();
      await pause(BURST_SECONDS);
    }
    this.#reading = false;
  }

  /** @param {string} type */
  ofType(type) {
    return this.listed.filter(({ command }) => command.type === type);
  }

  /** @param {Command} wanted Some of a command's fields. */
  include(wanted) {
    const matches = (/** @type {Action} */ { command }) =>
      Object.keys(wanted).every((name) => command[name] === wanted[name]);
    return this.truncated || this.listed.some(matches);
  }
}
