// For an API key: the application's games, and starting a new one.

import { button, labelled, sendingForm } from "../base/controls.js";
import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { complain } from "../base/notices.js";
import { counted, day } from "../base/words.js";
import { Client, freshKey } from "../client/requests.js";
import { admit } from "./admission.js";
import { frame, gameLink, go } from "./frame.js";
import { addressOf, apiKey, keepApiKey } from "./seats.js";

export async function libraryPage() {
  const client = new Client(apiKey());
  const { rulesets } = await client.get("/rulesets");
  const list = h("ul.games");
  const more = button("More games", () => nextPage().catch(complain));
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

  const body = h(
    "div.body",
    labelled("Name", name),
    h("fieldset.field", h("legend", "Rules"), h("div.rows", choices)),
    physical,
  );
  const form = sendingForm("form", send, body, h("footer", h("button.button.primary", "Create the game")));
  form.oninput = () => (key = freshKey());
  openDialog("New game", form);
}
