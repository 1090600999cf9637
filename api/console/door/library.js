// For an API key: the application's games, and starting a new one.

import { button, labelled } from "../base/controls.js";
import { openForm } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { complain } from "../base/notices.js";
import { counted, day } from "../base/words.js";
import { Client, freshKey } from "../client/requests.js";
import { acrossGames } from "../reports/scopes.js";
import { reportsPanel } from "../reports/panel.js";
import { admit } from "./admission.js";
import { frame, gameLink, go } from "./frame.js";
import { addressOf, apiKey, keepApiKey } from "./seats.js";

export async function libraryPage() {
  const client = new Client(apiKey());
  const { rulesets } = await client.get("/rulesets");
  const list = h("ul.games");
  const more = button("More games", () => nextPage().catch(complain));
  const names = new Set();
  let after = null;

  function item({ id, name, ruleset, head, created }) {
    const rules = rulesets.find((one) => one.id === ruleset)?.name ?? ruleset;
    const detail = `${rules} · ${counted(head, "act")} · begun ${day(created)}`;
    return h("li", gameLink(addressOf({ game: id }), { title: name, ruleset, detail }));
  }

  async function nextPage() {
    more.disabled = true;
    const page = await client.get("/games", { after }).finally(() => (more.disabled = false));
    list.append(...page.games.map(item));
    for (const { name } of page.games) names.add(name);
    after = page.next;
    more.hidden = after === null;
  }

  function leave() {
    keepApiKey(null);
    go("#");
  }

  await nextPage();
  return frame(
    h("h1", "Games"),
    h(
      "div.row",
      button("New game", () => newGame(client, rulesets), "primary"),
      button("Import a game", () => importGame(client, names)),
      h("a.button", { href: "#reports" }, "Reports"),
      button("Forget this key", leave),
    ),
    list.children.length ? list : h("p.empty", "No games yet. Start the first."),
    more,
  );
}

function newGame(client, rulesets) {
  let key = freshKey();
  const name = h("input", { required: true, maxlength: 200, autofocus: true, autocomplete: "off" });
  const entered = h("input", { type: "checkbox" });
  const choices = rulesets.map(({ id, name, summary }, index) =>
    h(
      "label.option",
      h("input", { type: "radio", name: "ruleset", value: id, checked: !index }),
      h("b", name),
      h("span.hint", summary),
    ),
  );
  const physical = labelled("Allow physical dice", entered, "Players may enter the faces that they rolled.");
  physical.classList.add("tick");

  async function send() {
    const body = {
      ruleset: form.elements.ruleset.value,
      name: name.value,
      settings: { entered_dice: entered.checked },
    };
    const { token } = await client.send("POST", "/games", body, { "Idempotency-Key": key });
    location.hash = await admit(token);
  }

  const rules = h("fieldset.field", h("legend", "Rules"), h("div.rows", choices));
  const form = openForm("New game", "Create the game", send, labelled("Name", name), rules, physical);
  form.oninput = () => (key = freshKey());
}

/** `names` are those of the games in the list. An import that has one of them is renamed, as a fork is. */
function importGame(client, names) {
  let key = freshKey();
  const file = h("input", { type: "file", required: true, onchange: () => (key = freshKey()) });
  async function send() {
    const headers = { "Idempotency-Key": key, "Content-Type": "application/x-ndjson" };
    const { id, token } = await client.send("POST", "/imports", file.files[0], headers);
    const { name } = await client.get(`/games/${id}`);
    let free = name;
    for (let copy = 1; names.has(free); copy++) free = `${name.slice(0, 180)} (import${copy > 1 ? ` ${copy}` : ""})`;
    if (free !== name) await client.send("PATCH", `/games/${id}`, { name: free });
    location.hash = await admit(token);
  }
  const hint = "A GM's export. It becomes a game of its own, whose players need new links.";
  openForm("Import a game", "Import", send, labelled("Export file", file, hint));
}

export async function reportsPage() {
  const client = new Client(apiKey());
  const panel = reportsPanel(acrossGames(client, (await client.get("/rulesets")).rulesets));
  await panel.open();
  const page = frame(h("a", { href: "#games" }, "Back to the games"), h("h1", "Reports across games"), panel.node);
  page.classList.add("wide");
  return page;
}
