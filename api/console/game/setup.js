// @ts-check
// The game itself: its name, its house rules, its library and the version of its rules.

import { button, card, labelled } from "../base/controls.js";
import { openForm } from "../base/dialog.js";
import { h, redraw } from "../base/dom.js";
import { counted, described, titled } from "../base/words.js";
import { resolved } from "../client/schema.js";
import { openCommand } from "../play/command-dialog.js";
import { openContent } from "../play/content-dialog.js";
import { openFork } from "../play/fork-dialog.js";

/** @param {Game} game */
export function setupPanel(game) {
  const node = h("div.page");
  const running = () => game.isGm && game.canPlay;

  function rename() {
    const name = h("input", { value: game.info.name, required: true, maxlength: 200, autofocus: true });
    async function send() {
      game.info = await game.client.send("PATCH", "", { name: name.value });
      game.look();
    }
    openForm("Rename the game", "Rename", send, labelled("Name", name));
  }

  function about() {
    const buttons = h(
      "div.row",
      button("Rename", rename),
      button("Fork", () => openFork(game)),
    );
    return card("This game", h("p", h("b", game.info.name)), h("p.hint", game.rules.summary), running() && buttons);
  }

  function version() {
    const [played, latest] = [game.live.rules_version, game.rules.version];
    const upgrade = () =>
      openCommand(
        game,
        { type: "upgrade_rules" },
        "Play goes on under the latest rules. What has happened stays as it is. This cannot be undone.",
      );
    return card(
      "Rules",
      h(
        "p",
        `${game.rules.name}, version ${played}. `,
        played < latest ? `Version ${latest} is available.` : "That is the latest.",
      ),
      played < latest && running() && button("Upgrade the rules", upgrade, "primary"),
    );
  }

  function houseRules() {
    const { properties } = resolved(game.rules, game.rules.settings_schema);
    const rule = (/** @type {[string, Json]} */ [name, value]) =>
      h(
        "li",
        h("div", h("b", titled(name)), h("p.hint", described(properties[name]?.description))),
        h("span", inWords(value)),
      );
    return card(
      "House rules",
      h("ul.people", Object.entries(game.live.settings).map(rule)),
      running() && button("Change the house rules", () => openCommand(game, { type: "change_settings" })),
    );
  }

  function library() {
    const kinds = Object.keys(resolved(game.rules, game.rules.content_schema).properties ?? {});
    const kind = (/** @type {string} */ name) =>
      button(titled(name), () => openContent(game, name), "small", {
        title: counted(Object.keys(game.content[name] ?? {}).length, "entry", "entries"),
      });
    return (
      kinds.length > 0 &&
      card(
        "Library",
        h("p.hint", "Add, change or delete what the forms offer to pick from."),
        h("div.row", kinds.map(kind)),
      )
    );
  }

  function draw() {
    redraw(
      node,
      h("div.columns", h("div.stack", houseRules()), h("div.stack", about(), version(), running() && library())),
    );
  }

  return { node, open() {}, draw };
}

/** @param {Json} value */
function inWords(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return typeof value === "string" ? titled(value) : [value ?? "None"].flat().join(", ");
}
