// @ts-check
// The game's records to take away: the transcript, the export and this browser's receipt.

import { button, card, labelled, menu } from "../base/controls.js";
import { h, redraw } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { complain } from "../base/notices.js";
import { sessionName } from "../base/words.js";
import { fetchFile, save } from "../client/downloads.js";
import { keepReceipt, keptReceipt } from "../client/fair-dice.js";
import { Client } from "../client/requests.js";

const HISTORIES = [
  { value: "corrected", label: "Corrected" },
  { value: "played", label: "As played" },
];

/**
 * @param {Game} game
 * @param {{session: string, history: string | null}} replayed What the replay bar has chosen.
 */
export function recordsCard(game, replayed) {
  const sessions = menu("Transcript's session", [], "");
  const history = menu("Transcript's history", HISTORIES, "corrected");
  const receipt = h("div.stack");
  const name = () => [game.info.name, game.lens.as && `as ${game.nameOf(game.lens.as)}`];

  async function transcript() {
    const query = { session: sessions.value, history: history.value, as: game.lens.as };
    const names = [...name(), query.session && `session ${query.session}`, query.history === "played" && "as played"];
    save(await fetchFile(game.client, "/replay", query, "text/markdown"), names, ".md");
  }

  async function everything() {
    save(await fetchFile(game.client, "/export", { as: game.lens.as }, "application/x-ndjson"), name(), ".ndjson");
  }

  async function keys() {
    save(
      await fetchFile(new Client(null, null, "."), "/.well-known/jwks.json", {}, "application/json"),
      ["keys"],
      ".json",
    );
  }

  async function open() {
    const choices = [
      { number: "", label: "Whole game" },
      ...game.sessions.map((one) => ({ ...one, label: sessionName(one) })),
    ];
    redraw(
      sessions,
      choices.map(({ number, label }) => h("option", { value: number }, label)),
    );
    [sessions.value, history.value] = [replayed.session, replayed.history ?? history.value];
    if (!keptReceipt(game)) await keepReceipt(game, game.live.at);
    const kept = keptReceipt(game);
    redraw(
      receipt,
      kept &&
        h(
          "p.hint",
          `This browser keeps the server's signed receipt for act ${kept.number}. With the keys, it proves that an export has not been rewritten up to there.`,
        ),
      kept &&
        h(
          "div.row",
          saving("Receipt", async () => save(kept.receipt, [game.info.name, "receipt", kept.number], ".jws")),
          saving("Keys", keys),
        ),
    );
  }

  const node = card(
    "Take it with you",
    h("p.hint", "The story, as Markdown."),
    h("div.fields.three", labelled("Session", sessions), labelled("History", history)),
    saving("Transcript", transcript),
    h(
      "p.hint",
      "Every act with its hash, for ",
      h("code", "chronicler verify"),
      ". A GM's export holds the game's secrets, and can be imported.",
    ),
    saving("Export", everything),
    receipt,
  );
  return { node, open };
}

/**
 * @param {string} label
 * @param {() => Promise<void>} download
 */
const saving = (label, download) => button([icon("download"), label], () => download().catch(complain));
