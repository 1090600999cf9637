// One open game: its live state, the moment of it being shown, and the log around that moment.
// Events: `change` (draw again), `act` (one arrived), `trouble` (a read failed), `refused` (the seat is gone),
// `played` (this page played an act), `afresh` (a whole state arrived), `receipts` (they were kept or checked).

import { Actions } from "./actions.js";
import { distrust, echoes, withEntropy } from "./fair-dice.js";
import { LogWindow } from "./log.js";
import { patched } from "./patch.js";
import { checkReceipt, keepReceipt } from "./receipts.js";
import { freshKey, pause } from "./requests.js";
import { follow } from "./stream.js";

const RETRY_SECONDS = 3;
// What is not in the state is read again after the events that can change it.
const BESIDE_THE_STATE = {
  members: ["member_added", "member_removed", "role_changed", "token_replaced"],
  sessions: ["session_started", "session_ended", "ruled"],
  content: ["content_defined", "ruled"],
};

export class Game extends EventTarget {
  lens = { as: null, history: "played" };
  /** The act being replayed, or null for the present. */
  cursor = null;
  live = null;
  shown = null;
  connected = false;
  members = [];
  former = [];
  sessions = [];
  content = {};
  #sent = null;
  #checkingNames = false;
  #following = null;
  #arrived = [];
  #stale = new Set();
  #chores = [];
  #settling = null;
  #behind = false;
  #reading = false;

  constructor(client, info, rules, member) {
    super();
    Object.assign(this, { client, info, rules, member });
    this.actions = new Actions(client, () => this.#tell("change"));
  }

  /** The role of whoever's eyes the game is being seen through. */
  get role() {
    return (this.lens.as !== "spectator" && this.live.members[this.lens.as ?? this.member]) || "spectator";
  }

  get isGm() {
    return this.live.members[this.member] === "gm";
  }

  /** Nothing is played from the past, or through another member's eyes. */
  get canPlay() {
    return this.cursor === null && this.lens.as === null && this.role !== "spectator";
  }

  nameOf(member) {
    return (
      [...this.members, ...this.former].find((one) => one.id === member)?.name ?? (member === "gm" ? "GM" : member)
    );
  }

  /** Start following, or start again with another viewer or history. */
  look(lens = {}) {
    this.close();
    this.lens = { ...this.lens, ...lens };
    const { signal } = (this.#following = new AbortController());
    const onmessage = (event, data) => this.#receive(event, data);
    const onlink = (connected) => {
      this.connected = connected;
      this.#tell("change");
    };
    const onping = () => this.checkNames();
    follow(this.client, { as: this.lens.as }, signal, { onmessage, onlink, onping }).catch((problem) => {
      if (signal.aborted) return;
      if (this.lens.as) this.look({ as: null });
      else this.#tell("refused", problem);
    });
  }

  close() {
    this.#following?.abort();
  }

  goTo(cursor) {
    this.cursor = cursor;
    this.#tell("change");
    return this.#settle();
  }

  loadEarlier() {
    this.#chores.push(() => this.log.earlier());
    return this.#settle();
  }

  trimLog() {
    if (!this.#reading) this.log.trim(this.shown.at);
  }

  /** The stream does not report a change of name. After one, every text is out of date, so the page starts again. */
  async checkNames() {
    if (this.#checkingNames) return;
    this.#checkingNames = true;
    const { signal } = this.#following;
    const known = new Map([...this.members, ...this.former].map(({ id, name }) => [id, name]));
    // A failed check is made again at the next act or ping.
    const { members = [], former = [] } = await this.client.get("/members").catch(() => ({}));
    this.#checkingNames = false;
    const renamed = [...members, ...former].some(({ id, name }) => known.has(id) && known.get(id) !== name);
    if (renamed && !signal.aborted) this.look();
  }

  preview(command) {
    return this.client.send("POST", "/preview", command);
  }

  /** With `head`, it is played only if nothing has happened since that act. */
  async play(command, { key = freshKey(), head } = {}) {
    // A retry under the same key must be the same request, entropy and all.
    if (this.#sent?.key !== key) this.#sent = { key, command: withEntropy(this, command) };
    const sent = this.#sent.command;
    const headers = { "Idempotency-Key": key, ...(head && { "If-Match": `"${head}"` }) };
    const act = await this.client.send("POST", "/acts", sent, headers).catch((problem) => {
      if (problem.code === "stale_seed") this.#sent = null;
      throw problem;
    });
    if (!echoes(sent, act)) {
      distrust(this, act);
      this.#tell("change");
      this.#tell(
        "trouble",
        new Error(`Act ${act.number} was not rolled with this browser's randomness. Do not trust its dice.`),
      );
    }
    this.#afterReceipts(keepReceipt(this, act.number));
    this.#tell("played", act);
    return act;
  }

  async #afterReceipts(work) {
    // Without an answer the earlier receipt stays, and the next act asks again.
    await work.catch(() => {});
    this.#tell("receipts");
  }

  #receive(event, data) {
    if (event === "state") {
      this.live = data;
      if (this.cursor > data.at) this.cursor = null;
      this.#tell("afresh");
      this.#afterReceipts(checkReceipt(this));
      this.#arrived = [];
      this.#stale = new Set(["log", ...Object.keys(BESIDE_THE_STATE)]);
    } else if (event === "act") {
      this.live = patched(this.live, data.patch);
      this.#arrived.push(data);
      for (const [part, types] of Object.entries(BESIDE_THE_STATE)) {
        if (data.events.some(({ type }) => types.includes(type))) this.#stale.add(part);
      }
      this.checkNames();
      this.#tell("act", data);
    }
    this.#settle();
  }

  /**
   * Bring the page up to date. Only one update runs at a time, so responses cannot arrive out of order, and dragging
   * the replay bar fetches only its latest position.
   */
  #settle() {
    this.#behind = true;
    return (this.#settling ??= this.#keepUp());
  }

  async #keepUp() {
    do {
      this.#behind = false;
      try {
        this.#reading = true;
        await this.#catchUp().finally(() => (this.#reading = false));
        this.#tell("change");
      } catch (problem) {
        this.#tell("trouble", problem);
        this.#stale = new Set(["log", ...Object.keys(BESIDE_THE_STATE)]);
        if (problem.passing) await pause(RETRY_SECONDS);
        this.#behind ||= problem.passing;
      }
    } while (this.#behind && !this.#following.signal.aborted);
    this.#settling = null;
  }

  async #catchUp() {
    const { live, cursor, lens, client } = this;
    const [stale, arrived] = [this.#stale, this.#arrived.splice(0)];
    this.#stale = new Set();
    const log = stale.delete("log") ? new LogWindow(client, lens) : this.log;
    const readLog = async () => {
      if (log === this.log) for (const act of arrived) await log.take(act);
      await log.cover(cursor ?? live.at, live.at);
    };
    const readPart = async (part) => {
      const answer = await client.get(`/${part}`, { as: lens.as });
      Object.assign(this, part === "content" ? { content: answer } : answer);
    };
    const past = cursor === null ? live : client.get("/state", { at: cursor, ...lens });
    const [shown] = await Promise.all([past, readLog(), ...[...stale].map(readPart)]);
    if (this.canPlay && shown !== this.shown) this.actions.refresh();
    Object.assign(this, { shown, log });
    for (const chore of this.#chores.splice(0)) await chore();
  }

  #tell(name, detail) {
    if (name !== "change" || this.shown) this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
