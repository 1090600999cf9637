// One act up close: who played it and how, and whatever this member may do about it.

import { button } from "../base/controls.js";
import { closeDialog, openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { complain } from "../base/notices.js";
import { clock, day, titled } from "../base/words.js";
import { entry, kindOf } from "../game/entry.js";
import { openCommand } from "./command-dialog.js";
import { rulingForm, rulingsFor } from "./ruling-form.js";

const SOURCES = { server: "rolled by the server", entered: "physical dice", ruled: "drawn during a ruling" };

export async function openAct(game, act) {
  const rulings = rulingsFor(game, act);
  const heading = [
    h("div.act.quoted", { class: `${kindOf(act)} ${act.status ?? ""}` }, entry(game, act)),
    record(game, act, !rulings.length),
  ];
  try {
    const amendable = rulings[0]?.ruling.type === "amend";
    const before = amendable ? await game.client.get("/state", { at: act.number - 1, history: "corrected" }) : null;
    const content = rulings.length ? rulingForm(game, act, rulings, before, heading) : h("div.body", heading);
    openDialog(`Act ${act.number}`, content).querySelector("[aria-pressed=true]")?.focus();
  } catch (problem) {
    complain(problem);
  }
}

function record(game, act, open) {
  const fact = (name, value) => [h("dt", name), h("dd", value)];
  const drawn = ({ label, source, faces, choice }) =>
    fact(titled(label.replaceAll(".", " ")), `${choice ?? faces.join(" ")} (${SOURCES[source]})`);
  const mayReveal =
    game.canPlay && act.command && act.visibility !== "public" && (game.isGm || act.member === game.member);
  function replay() {
    closeDialog();
    game.goTo(act.number);
  }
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
    mayReveal && button("Reveal", () => openCommand(game, { type: "reveal", act: act.number }), "small"),
    button("See the table then", replay, "small"),
  );
}
