// A stretch of a log of any length, as one viewer sees one of its two histories. The corrected one has gaps, so
// how much to hold is counted in acts, not in numbers.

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
    const context = this.acts.filter((act) => act.number <= at).length;
    if (!this.upto || at > this.upto + PAGE || (this.after > 0 && context < CONTEXT)) {
      const [{ acts, after }, ahead] = await Promise.all([this.#back(at), this.#read(at, upto)]);
      Object.assign(this, { acts: [...acts, ...ahead], after, upto });
    } else if (at > this.upto) await this.#extend(this.upto, upto);
  }

  async earlier() {
    const { acts, after } = await this.#back(this.after);
    Object.assign(this, { acts: [...acts, ...this.acts], after });
  }

  /** The number of the nearest act after or before `at`, however wide the gap. */
  async beside(at, forward) {
    const held = forward ? this.acts.find((act) => act.number > at) : this.acts.findLast((act) => act.number < at);
    if (held && at > this.after && at <= this.upto) return held.number;
    const [act] = forward
      ? await this.#pages(at, Infinity, this.#lens.history, 1)
      : (await this.#back(at - 1, 1)).acts.slice(-1);
    return act?.number;
  }

  /** Let go of old acts, so that a page left open all evening stays quick. */
  trim(at) {
    const spare = this.acts.filter((act) => act.number <= at).length - MOST_KEPT;
    if (spare > 0) [this.after, this.acts] = [this.acts[spare - 1].number, this.acts.slice(spare)];
  }

  /** The last acts up to this one. */
  async #back(upto, wanted = PAGE) {
    const acts = [];
    let before = upto > 0 ? upto + 1 : null;
    while (before !== null && acts.length < wanted) {
      const page = await this.#client.get("/acts", {
        order: "desc",
        before,
        limit: wanted - acts.length,
        ...this.#lens,
      });
      acts.push(...page.acts);
      before = page.next;
    }
    return { acts: await this.annotated(acts.reverse()), after: before === null ? 0 : before - 1 };
  }

  async #extend(from, upto) {
    const read = await this.#read(from, upto);
    Object.assign(this, { acts: [...this.acts.filter((act) => act.number <= from), ...read], upto });
  }

  async #read(after, upto) {
    return this.annotated(await this.#pages(after, upto, this.#lens.history));
  }

  /**
   * An act that a ruling touched gains `ruledBy`, that ruling, and `now`, its corrected form if it has one. An act
   * that it left alone gains `now` too if its words, which also come from the state, are no longer so.
   */
  async annotated(acts) {
    const ruled = this.#lens.history === "played" && acts.some((act) => act.status || rulingIn(act));
    const standing = ruled ? acts.filter((act) => !rulingIn(act) && !["undone", "moot"].includes(act.status)) : [];
    // What a search finds may lie far apart.
    for (const near of Map.groupBy(standing, (act) => Math.floor(act.number / LARGEST_PAGE)).values()) {
      const corrected = await this.#pages(near[0].number - 1, near.at(-1).number, "corrected");
      for (const act of near) {
        const now = corrected.find((one) => one.number === act.number);
        if (act.status || !now?.text.endsWith(act.text)) act.now = now;
      }
    }
    for (const [number, touched] of Map.groupBy(acts, (act) => act.ruling)) {
      if (number === undefined) continue;
      const ruling =
        acts.find((act) => act.number === number) ?? (await this.#client.get(`/acts/${number}`, { as: this.#lens.as }));
      for (const act of touched) act.ruledBy = ruling;
    }
    return acts;
  }

  async #pages(after, upto, history, most = Infinity) {
    const acts = [];
    while (after !== null && after < upto && acts.length < most) {
      const limit = Math.min(upto - after, most, LARGEST_PAGE);
      const page = await this.#client.get("/acts", { after, limit, history, as: this.#lens.as });
      acts.push(...page.acts.filter((act) => act.number <= upto));
      after = page.next;
    }
    return acts;
  }
}
