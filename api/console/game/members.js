// Who is at the table, who is invited, and the game's records to take away.

import { badge, button, menu } from "../base/controls.js";
import { h, redraw } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { complain } from "../base/notices.js";
import { day, titled } from "../base/words.js";
import { download } from "../client/downloads.js";
import { linkWith } from "../door/seats.js";
import { avatar } from "./avatar.js";
import { ROLES, invite, inviteForm, showLink } from "./invites.js";

export function membersPanel(game) {
  const roster = h("ul.people");
  const pending = h("ul.people");
  const inviting = card("Invite someone", inviteForm(game, open), pending);
  const node = h(
    "div.page",
    h(
      "div.columns",
      h("div.stack", card("At the table", roster), inviting),
      h("div.stack", records(game), ownLink(game)),
    ),
  );
  let invites = [];
  let seated = game.members;

  async function open() {
    if (!game.isGm) return;
    await game.client.get("/invites").then((answer) => (invites = answer.invites), complain);
    draw();
  }

  const then = (request) => request.catch(complain).then(open);

  function member({ id, role }) {
    const name = game.nameOf(id);
    const plays = Object.values(game.live.sheets)
      .filter((sheet) => sheet.owner === id)
      .map((sheet) => sheet.name);
    const remove = () =>
      confirm(`Remove ${name}? Their characters stay, in your hands.`) &&
      then(game.client.send("DELETE", `/members/${id}`));
    const controls = [
      menu(`Role of ${name}`, ROLES, role, (chosen) =>
        then(game.client.send("PATCH", `/members/${id}`, { role: chosen })),
      ),
      button("New link", () => then(invite(game, { member: id })), "small", { "aria-label": `New link for ${name}` }),
      button("Remove", remove, "small", { "aria-label": `Remove ${name}` }),
    ];
    return h(
      "li",
      { key: id },
      avatar(name, id),
      h("div", h("b", name), h("p.hint", id, plays.length > 0 && ` · plays ${plays.join(", ")}`)),
      h("div.row", game.isGm && id !== game.member ? controls : badge(titled(role))),
    );
  }

  function invited({ id, name, member, role, expires }) {
    const who = name ?? member ?? "Someone";
    const revoke = () => then(game.client.send("DELETE", `/invites/${id}`));
    const about = h(
      "div",
      h("b", who),
      h("p.hint", `Invited until ${day(expires)}${role ? ` · ${titled(role)}` : ""}`),
    );
    return h(
      "li",
      { key: id },
      about,
      button("Revoke", revoke, "small", { "aria-label": `Revoke the invite of ${who}` }),
    );
  }

  function draw() {
    // A change of members may be an invite being used.
    if (seated !== game.members) open();
    seated = game.members;
    inviting.hidden = !game.isGm;
    redraw(roster, game.members.map(member));
    redraw(pending, invites.map(invited));
  }

  return { node, open, draw };
}

function card(title, ...content) {
  return h("section.card.stack", h("h2", title), content);
}

function records(game) {
  const save = (label, ...what) => button([icon("download"), label], () => download(game, ...what).catch(complain));
  return card(
    "Take it with you",
    h("p.hint", "The story as Markdown, with every correction applied."),
    save("Transcript", "/replay", {}, "text/markdown", ".md"),
    h(
      "p.hint",
      "Every act with its hash, for ",
      h("code", "chronicler verify"),
      ". A GM's export holds the game's secrets, and can be imported.",
    ),
    save("Export", "/export", {}, "application/x-ndjson", ".ndjson"),
  );
}

function ownLink({ client }) {
  const show = () =>
    showLink("Your link", linkWith("token", client.secret), "Whoever has this link plays as you. Keep it to yourself.");
  return (
    !client.member &&
    card("Another device", h("p.hint", "Open your seat on a phone or another computer."), button("Show my link", show))
  );
}
