// Following a game's server-sent events. `fetch` can send the token as a header, which `EventSource` cannot.

import { pause } from "./requests.js";

// The server pings every 15 seconds, so a connection that is silent for this long is dead.
const SILENCE_MS = 40_000;
const LONGEST_WAIT_SECONDS = 8;

/** Runs until `signal` aborts, and rejects if the server refuses for good. `onlink` is told whether it is connected. */
export async function follow(client, query, signal, { onmessage, onlink, onping }) {
  let lastId = null;
  for (let failures = 0; !signal.aborted;) {
    const connection = new AbortController();
    const hangUp = () => connection.abort();
    const whileOpen = { signal: connection.signal };
    signal.addEventListener("abort", hangUp, whileOpen);
    // A browser gives one host six connections over HTTP/1.1, so a tab out of sight lets go of its own.
    document.addEventListener("visibilitychange", hangUp, whileOpen);
    try {
      const headers = lastId ? { "Last-Event-ID": lastId } : {};
      const answer = await client.once("GET", "/stream", { query, headers, signal: connection.signal });
      onlink(true);
      for await (const { id, event, data } of messages(answer.body, hangUp, onping)) {
        if (signal.aborted) return;
        // A message that cannot be applied leaves no cursor, so the next connection starts from a whole state.
        lastId = null;
        onmessage(event, JSON.parse(data));
        [lastId, failures] = [id, 0];
        if (document.hidden) break;
      }
    } catch (problem) {
      if (problem.status >= 400 && problem.status < 500 && !problem.passing) throw problem;
    } finally {
      hangUp();
    }
    if (signal.aborted) return;
    if (document.hidden)
      await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
    else {
      onlink(false);
      await pause(Math.min(0.25 * 2 ** failures++, LONGEST_WAIT_SECONDS));
    }
  }
}

async function* messages(body, onsilence, onping) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unfinished = ""; ;) {
    const watchdog = setTimeout(onsilence, SILENCE_MS);
    const { value, done } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    const frames = (unfinished + value).split("\n\n");
    unfinished = frames.pop();
    for (const frame of frames) {
      const message = Object.fromEntries(frame.split("\n").map((line) => line.split(/: (.*)/s, 2)));
      if (message.data) yield message;
      else onping();
    }
  }
}
