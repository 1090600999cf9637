// Requests to the public API. Addresses are relative to the page, so a proxy may mount the service under any path.

import { plainly } from "./refusals.js";

const RETRIES = 2;
const LONGEST_WAIT_SECONDS = 5;

export class Problem extends Error {
  constructor(status, body) {
    super(body.detail ? plainly(body) : `The server answered ${status}.`);
    this.status = status;
    this.code = body.code;
    this.field = body.field;
    this.detail = body.detail;
  }

  /** Whether the same request may yet succeed. Status 0 is no answer at all. */
  get passing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

export class Client {
  /** `member` is whom an API key acts as. */
  constructor(secret = null, member = null, base = "v1") {
    Object.assign(this, { secret, member, base });
  }

  forGame(game, member = this.member) {
    return new Client(this.secret, member, `v1/games/${encodeURIComponent(game)}`);
  }

  async get(path, query) {
    return (await this.request("GET", path, { query })).json();
  }

  async send(method, path, body, headers) {
    const answer = await this.request(method, path, { body, headers });
    return answer.status === 204 ? null : answer.json();
  }

  /** What is safe to repeat is tried again after a passing fault. */
  async request(method, path, options = {}) {
    const repeatable = method === "GET" || path === "/preview" || options.headers?.["Idempotency-Key"];
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.once(method, path, options);
      } catch (problem) {
        if (!(problem.passing && repeatable && attempt < RETRIES)) throw problem;
        await pause(Math.min(problem.retryAfter || 0.3, LONGEST_WAIT_SECONDS));
      }
    }
  }

  async once(method, path, { query = {}, body, headers = {}, signal }) {
    const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined && value !== "");
    const address = this.base + path + (given.length ? `?${new URLSearchParams(given)}` : "");
    const sent = { ...headers };
    if (this.secret) sent.Authorization = `Bearer ${this.secret}`;
    if (this.member) sent["Chronicler-Member"] = this.member;
    if (body) sent["Content-Type"] ??= "application/json";
    const payload = body instanceof Blob ? body : JSON.stringify(body);
    const answer = await fetch(address, { method, headers: sent, body: payload, signal }).catch(() => {
      throw new Problem(0, { detail: "The server cannot be reached. Check your connection and try again." });
    });
    if (answer.ok) return answer;
    const problem = new Problem(answer.status, await answer.json().catch(() => ({})));
    problem.retryAfter = Number(answer.headers.get("Retry-After"));
    throw problem;
  }
}

export function pause(seconds) {
  return new Promise((resume) => setTimeout(resume, seconds * 1000));
}

/** `crypto.randomUUID` is missing on plain HTTP, which is how a table on a home network is served. */
export function freshKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
