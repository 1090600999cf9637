// The console starts here: the address's fragment says which page to show.

import { closeDialog } from "../base/dialog.js";
import { fill, h } from "../base/dom.js";
import { applyTheme } from "../base/theme.js";
import { gamePage } from "../game/page.js";
import { admit, openGame, turnedAway } from "./admission.js";
import { invitationPage } from "./invitation.js";
import { libraryPage, reportsPage } from "./library.js";
import { addressOf, apiKey, seats } from "./seats.js";
import { welcomePage } from "./welcome.js";

const page = document.getElementById("page");
let visits = 0;
let open = null;

function show(node, title) {
  closeDialog();
  document.title = title ? `${title} · Chronicler` : "Chronicler";
  fill(page, node);
  page.querySelector("[autofocus]")?.focus();
}

async function route() {
  const visit = ++visits;
  const current = () => visit === visits;
  const asked = new URLSearchParams(location.hash.slice(1));
  const invited = asked.has("invite") && seats().find((seat) => seat.invite === asked.get("invite"));
  if (invited) return location.replace(addressOf(invited));
  open?.close();
  show(h("p.loading", { role: "status" }, "Opening…"));
  try {
    if (asked.has("token")) {
      const address = await admit(asked.get("token").trim());
      if (current()) location.replace(address);
    } else if (asked.has("game")) {
      const place = { game: asked.get("game"), member: asked.get("member") };
      const game = await openGame(place);
      if (!current()) return game.close();
      open = game;
      game.addEventListener("refused", (event) => show(welcomePage(turnedAway(place, event.detail))));
      show(gamePage(game), game.info.name);
    } else if (asked.has("games") && apiKey()) {
      const library = await libraryPage();
      if (current()) show(library, "Games");
    } else if (asked.has("reports") && apiKey()) {
      const reports = await reportsPage();
      if (current()) show(reports, "Reports");
    } else show(asked.has("invite") ? invitationPage(asked.get("invite"), asked.has("again")) : welcomePage());
  } catch (problem) {
    if (current()) show(welcomePage(problem));
  }
}

/** Going to the address that is already shown fires no `hashchange`, yet after a refusal it must try again. */
addEventListener("reopen", route);
addEventListener("hashchange", route);
applyTheme();
route();
