// A run of consecutive acts from a log of any length, as one viewer sees one of its two histories.

const PAGE = 100;
const LARGEST_PAGE = 1000;
const CONTEXT = 20;
const MOST_KEPT = 500;

export const rulingIn = (act) => act.events.find((event) => event.type === "ruled");

export class LogWindow {
  /** It holds the acts in (`after`, `upto`]. */
  acts = [];
  after = 0;
  upto = 0;
  #client;
  #lens;

  constructor(client, lens) {
    this.#client = client;
    this.#lens = lens;
  }

  /** Take in an act from the stream. What a ruling may have touched is read again. */
  async take(act) {
    const ruled = rulingIn(act);
    const from = Math.max(this.after, ruled ? ruled.touches_from - 1 : this.upto);
    const next = act.number === this.upto + 1;
    if (ruled && (next || from < this.upto))
      await this.#extend(Math.min(from, this.upto), next ? act.number : this.upto);
    else if (next) [this.acts, this.upto] = [[...this.acts, act], act.number];
  }

  /** Hold act `at` and some before it. Going forward it reads ahead, so that a replay does not wait at each step. */
  async cover(at, head) {
    const upto = Math.min(head, at + PAGE);
    if (at > this.upto + PAGE || (this.after > 0 && at < this.after + CONTEXT)) {
      const after = Math.max(0, at - PAGE);
      Object.assign(this, { acts: await this.#read(after, upto), after, upto });
    } else if (at > this.upto) await this.#extend(this.upto, upto);
  }

  async earlier() {
    const after = Math.max(0, this.after - PAGE);
    Object.assign(this, { acts: [...(await this.#read(after, this.after)), ...this.acts], after });
  }

  /** Let go of old acts, so that a page left open all evening stays quick. */
  trim(at) {
    if (at - this.after <= MOST_KEPT) return;
    this.after = at - MOST_KEPT;
    this.acts = this.acts.filter((act) => act.number > this.after);
  }

  async #extend(from, upto) {
    const read = await this.#read(from, upto);
    Object.assign(this, { acts: [...this.acts.filter((act) => act.number <= from), ...read], upto });
  }

  /** An act that a ruling touched gains `ruledBy`, that ruling, and `now`, its corrected form if it has one. */
  async #read(after, upto) {
    const acts = await this.#pages(after, upto, this.#lens.history);
    const changed = acts.filter(
      (act) => this.#lens.history === "played" && ["amended", "restated"].includes(act.status),
    );
    const corrected = changed.length
      ? await this.#pages(changed[0].number - 1, changed.at(-1).number, "corrected")
      : [];
    for (const act of changed) act.now = corrected.find((one) => one.number === act.number);
    for (const [number, touched] of Map.groupBy(acts, (act) => act.ruling)) {
      if (number === undefined) continue;
      const ruling =
        acts.find((act) => act.number === number) ?? (await this.#client.get(`/acts/${number}`, { as: this.#lens.as }));
      for (const act of touched) act.ruledBy = ruling;
    }
    return acts;
  }

  async #pages(after, upto, history) {
    const acts = [];
    while (after !== null && after < upto) {
      const limit = Math.min(upto - after, LARGEST_PAGE);
      const page = await this.#client.get("/acts", { after, limit, history, as: this.#lens.as });
      acts.push(...page.acts.filter((act) => act.number <= upto));
      after = page.next;
    }
    return acts;
  }
}
