// One act up close: who played it and how, and whatever this member may do about it.

import { button } from "../base/controls.js";
import { dismissDialog, openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { complain } from "../base/notices.js";
import { clock, day, titled } from "../base/words.js";
import { holdsText } from "../forms/typed-text.js";
import { entry, lookOf } from "../game/entry.js";
import { presentationOf } from "../rulesets/presentations.js";
import { openCommand } from "./command-dialog.js";
import { openFork } from "./fork-dialog.js";
import { mayPlay } from "./picker.js";
import { rulingForm } from "./ruling-form.js";
import { rulingsFor } from "./rulings.js";

const SOURCES = { server: "rolled by the server", entered: "physical dice", ruled: "drawn during a ruling" };
const ERASING =
  "This removes the words that were typed in this act, for everyone and for good. It cannot be undone. The act:";

export async function openAct(game, act) {
  const rulings = rulingsFor(game, act);
  const heading = [
    h("div.act.quoted", { class: lookOf(game, act) }, entry(game, act)),
    record(game, act, !rulings.length),
  ];
  try {
    const carries = rulings.some(({ ruling }) => ["amend", "insert"].includes(ruling.type));
    const before = carries ? await game.client.get("/state", { at: act.number - 1, history: "corrected" }) : null;
    const content = rulings.length ? rulingForm(game, act, rulings, before, heading) : h("div.body", heading);
    openDialog(`Act ${act.number}`, content).querySelector("[aria-pressed=true]")?.focus();
  } catch (problem) {
    complain(problem);
  }
}

/** A player's request, with the plan of what approving it would do. */
export function openRequest(game, prompt, ruling) {
  openDialog("Request for a ruling", rulingForm(game, null, [{ label: "Approve", ruling }], null, h("p", prompt.text)));
}

function record(game, act, open) {
  const fact = (name, value) => [h("dt", name), h("dd", value)];
  const drawn = ({ label, source, faces, choice }) =>
    fact(titled(label.replaceAll(".", " ")), `${choice ?? faces.join(" ")} (${SOURCES[source]})`);
  const mayReveal =
    game.canPlay && act.command && act.visibility !== "public" && (game.isGm || act.member === game.member);
  const mayErase =
    game.canPlay &&
    act.command &&
    act.number > 1 &&
    mayPlay(game, "erase_text") &&
    [act, act.now].some((form) => form?.command && holdsText(game, form.command)) &&
    (game.isGm || (act.member === game.member && act.command.type === "note"));
  const sequels =
    (game.canPlay && !["undone", "moot"].includes(act.status) && presentationOf(game).sequels?.(act.now ?? act)) || [];
  const instead = (label, open) => button(label, () => dismissDialog() && open(), "small");
  return h(
    "div.record",
    h(
      "details",
      { open },
      h("summary", "Record"),
      h(
        "dl.facts",
        act.member &&
          fact("Played by", `${game.nameOf(act.member)}, with ${act.via === "key" ? "an API key" : "their token"}`),
        fact("When", `${day(act.time)}, ${clock(act.time)}${act.session ? `, in session ${act.session}` : ""}`),
        act.draws.map(drawn),
        fact("Hash", h("code", act.hash)),
      ),
    ),
    sequels.map(({ label, command }) => instead(label, () => openCommand(game, command))),
    mayReveal &&
      instead("Reveal", () => openCommand(game, { type: "reveal", act: act.number }, `Show everyone: ${act.text}`)),
    mayErase &&
      instead("Erase text", () => openCommand(game, { type: "erase_text", act: act.number }, `${ERASING} ${act.text}`)),
    game.isGm && !game.lens.as && instead("Fork here", () => openFork(game, act.number)),
    instead("See the table then", () => game.goTo(act.number)),
  );
}
