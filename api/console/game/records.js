// @ts-check
// The game's records to take away: the transcript, the export and this browser's receipts.

import { button, card, labelled, menu } from "../base/controls.js";
import { h, redraw } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { complain } from "../base/notices.js";
import { sessionName } from "../base/words.js";
import { fetchFile, save } from "../client/downloads.js";
import { acceptHistory, dispute, keepReceipt, keptFor } from "../client/receipts.js";
import { openCommand } from "../play/command-dialog.js";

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
  const [revealing, receipt] = [h("div.stack"), h("div.stack")];
  const name = () => [game.info.name, game.lens.as && `as ${game.nameOf(game.lens.as)}`];

  async function transcript() {
    const query = { session: sessions.value, history: history.value, as: game.lens.as };
    const names = [...name(), query.session && `session ${query.session}`, query.history === "played" && "as played"];
    save(await fetchFile(game.client, "/replay", query, "text/markdown"), names, ".md");
  }

  async function everything() {
    save(await fetchFile(game.client, "/export", { as: game.lens.as }, "application/x-ndjson"), name(), ".ndjson");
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
    if (!keptFor(game).receipts.length) await keepReceipt(game, game.live.at);
    draw();
  }

  async function accept() {
    if (!confirm("This browser will forget the receipts that show the change. Download them first.")) return;
    await acceptHistory(game);
    draw();
  }

  function draw() {
    redraw(
      revealing,
      h("p.hint", "Dice can be checked only once their seed is revealed. Rotate the seeds before you export."),
      game.canPlay && button("Rotate seeds", () => openCommand(game, { type: "rotate_seeds" })),
    );
    const { receipts, keys, disputed } = keptFor(game);
    const number = receipts.at(-1)?.number;
    const lines = receipts.map((one) => one.receipt).join("\n");
    redraw(
      receipt,
      number && [
        disputed
          ? h("p.refusal", dispute(game), " The receipt and the keys are your evidence.")
          : h(
              "p.hint",
              `This browser keeps the server's signed receipt for act ${number}. With the keys, it proves that an export has not been rewritten up to there.`,
            ),
        h(
          "div.row",
          saving("Receipt", async () => save(lines, [game.info.name, "receipt", number], ".jws")),
          saving("Keys", async () => save(JSON.stringify({ keys }), ["keys"], ".json")),
        ),
        disputed && button("Accept the new history", () => accept().catch(complain)),
      ],
    );
  }

  game.addEventListener("receipts", draw);
  const node = card(
    "Take it with you",
    h("p.hint", "The story, as Markdown."),
    h("div.fields.three", labelled("Session", sessions), labelled("History", history)),
    saving("Transcript", transcript),
    revealing,
    h(
      "p.hint",
      "Every act with its hash, for ",
      h("code", "chronicler verify"),
      ". A GM's export holds the game's secrets, and can be imported.",
    ),
    saving("Export", everything),
    receipt,
  );
  return { node, open, draw };
}

/**
 * @param {string} label
 * @param {() => Promise<void>} download
 */
const saving = (label, download) => button([icon("download"), label], () => download().catch(complain));
