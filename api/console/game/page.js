// The page of an open game: its heading, and the table, the reports and the members under it.

import { badge } from "../base/controls.js";
import { h, redraw } from "../base/dom.js";
import { guarded } from "../base/guard.js";
import { icon } from "../base/icons.js";
import { complain, forgetSpoken, notify, speak } from "../base/notices.js";
import { themeButton } from "../base/theme.js";
import { sessionName, titled } from "../base/words.js";
import { brand } from "../door/frame.js";
import { reportsPanel } from "../reports/panel.js";
import { ofGame } from "../reports/scopes.js";
import { avatar } from "./avatar.js";
import { boardPanel } from "./board.js";
import { composer } from "./composer.js";
import { logPanel } from "./log.js";
import { membersPanel } from "./members.js";
import { promptsPanel } from "./prompts.js";
import { replayBar } from "./replay-bar.js";
import { setupPanel } from "./setup.js";

// On a wide screen the log and the sheets are side by side, under the first tab.
const TABS = { log: "Table", sheets: "Sheets", reports: "Reports", members: "Members", game: "Game" };

export function gamePage(game) {
  const replayed = { session: "", history: null };
  const [log, prompts, notes, board, replay] = [logPanel, promptsPanel, composer, boardPanel, replayBar].map((make) =>
    make(game, replayed),
  );
  const others = { reports: reportsPanel(ofGame(game)), members: membersPanel(game, replayed), game: setupPanel(game) };
  const heading = h("header.masthead");
  const tabs = h("nav.tabs", { "aria-label": "Sections" });
  const table = h("div.table", log.node, prompts.node, notes.node, board.node, replay.node);
  const node = h(
    "div.game",
    { "data-ruleset": game.rules.id },
    heading,
    tabs,
    h("main", table, others.reports.node, others.members.node, others.game.node),
  );
  let tab = "log";

  function show(chosen) {
    tab = chosen;
    others[tab]?.open();
    draw();
  }

  function draw() {
    node.dataset.tab = tab;
    redraw(
      heading,
      guarded(() => masthead(game)),
    );
    document.title = `${game.info.name} · Chronicler`;
    redraw(
      tabs,
      Object.entries(TABS).map(([name, label]) =>
        h(
          "button",
          { "data-tab": name, "aria-current": name === tab ? "page" : null, onclick: () => show(name) },
          icon(name),
          label,
        ),
      ),
    );
    table.hidden = tab in others;
    for (const [name, panel] of Object.entries(others)) panel.node.hidden = name !== tab;
    for (const panel of table.hidden ? [others[tab]] : [prompts, notes, board, replay, log])
      guarded(panel.draw, () => notify("Part of the page could not be drawn. Reloading may help.", "bad"));
  }

  game.addEventListener("change", draw);
  // On a phone the sheets cover the log, where the dice fall.
  game.addEventListener("played", (event) => tab === "sheets" && event.detail.draws.length > 0 && show("log"));
  // A whole state may follow an erasure, whose words must not linger among those that were read aloud.
  game.addEventListener("afresh", forgetSpoken);
  game.addEventListener("trouble", (event) => complain(event.detail));
  game.addEventListener("act", (event) => game.cursor === null && speak(event.detail.text));
  draw();
  return node;
}

function masthead(game) {
  const { session } = game.shown;
  const title = game.sessions.find((one) => one.number === session)?.title;
  const sitting = session ? sessionName({ number: session, title }) : "Between sessions";
  const name = game.member ? game.nameOf(game.member) : "Spectator";
  const role = titled(game.live.members[game.member] ?? "spectator");
  return [
    brand(),
    h("div.titles", h("h1", game.info.name), h("p", `${game.rules.name} · ${sitting}`)),
    h("div.link", { role: "status" }, link(game)),
    h("div.whoami", avatar(name, game.member ?? ""), h("span", name, name !== role && h("small", role))),
    themeButton(),
  ];
}

function link(game) {
  if (!game.connected) return badge("Reconnecting", "bad lamp");
  if (game.lens.as)
    return badge(`Seen as ${game.lens.as === "spectator" ? "a spectator" : game.nameOf(game.lens.as)}`, "mixed lamp");
  return game.cursor === null ? badge("Live", "good lamp") : badge("Replay", "mixed lamp");
}
