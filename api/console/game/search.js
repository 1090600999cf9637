// @ts-check
// Finding acts anywhere in the log, newest first, with the server's search.

import { complain } from "../base/notices.js";
import { pause } from "../client/requests.js";

const TYPING_SECONDS = 0.2;
const ENOUGH = 50;
// A page covers a bounded stretch of the log, so a rare word in a long game takes several.
const MOST_PAGES = 10;

export class Search {
  words = "";
  /** @type {Act[]} Oldest first, as in the log. */
  acts = [];
  /** @type {number | null} Where to go on from, unless the whole log has been searched. */
  before = null;
  busy = false;
  #asked = 0;
  #basis = "";
  #game;
  #onchange;

  /**
   * @param {Game} game
   * @param {() => void} onchange
   */
  constructor(game, onchange) {
    this.#game = game;
    this.#onchange = onchange;
    game.addEventListener("afresh", () => (this.#basis = ""));
  }

  /**
   * Search again if the words have changed, or the log that they are sought in.
   * @param {string} words
   */
  follow(words) {
    const basis = JSON.stringify([words, this.#game.lens, this.#game.shown.at]);
    if (basis === this.#basis) return;
    if (words !== this.words) this.acts = [];
    [this.words, this.#basis] = [words, basis];
    if (words) this.#read(this.#game.shown.at + 1, []);
    else this.#asked++;
  }

  further() {
    this.#read(this.before, this.acts);
    this.#onchange();
  }

  /**
   * @param {number | null} before
   * @param {Act[]} later
   */
  async #read(before, later) {
    const mine = ++this.#asked;
    const { client, lens, log } = this.#game;
    this.busy = true;
    await pause(TYPING_SECONDS);
    try {
      const found = [];
      for (let pages = 0; mine === this.#asked && before && found.length < ENOUGH && pages < MOST_PAGES; pages++) {
        const page = await client.get("/acts", { q: this.words, order: "desc", before, limit: ENOUGH, ...lens });
        found.push(...page.acts);
        before = page.next;
      }
      const acts = await log.annotated(found.reverse());
      if (mine === this.#asked) [this.acts, this.before] = [[...acts, ...later], before];
    } catch (problem) {
      complain(problem);
    }
    if (mine !== this.#asked) return;
    this.busy = false;
    this.#onchange();
  }
}
