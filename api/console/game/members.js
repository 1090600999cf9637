// Who is at the table, who is invited, and the game's records to take away.

import { badge, button, card, labelled, menu } from "../base/controls.js";
import { h, redraw } from "../base/dom.js";
import { openForm } from "../base/dialog.js";
import { complain } from "../base/notices.js";
import { day, titled } from "../base/words.js";
import { linkWith } from "../door/seats.js";
import { avatar } from "./avatar.js";
import { ROLES, invite, inviteForm, showLink } from "./invites.js";
import { recordsCard } from "./records.js";
import { sharesCard } from "./shares.js";

export function membersPanel(game, replayed) {
  const roster = h("ul.people");
  const pending = h("ul.people");
  const inviting = card(
    "Invite someone",
    inviteForm(game, () => invites.length, readInvites),
    pending,
  );
  const [records, shares] = [recordsCard(game, replayed), sharesCard(game)];
  const node = h(
    "div.page",
    h(
      "div.columns",
      h("div.stack", card("At the table", roster), inviting, shares.node),
      h("div.stack", records.node, ownLink(game)),
    ),
  );
  let invites = [];
  let seated = game.members;

  function open() {
    records.open().catch(complain);
    if (game.isGm) shares.open().catch(complain);
    game.checkNames();
  }

  async function readInvites() {
    if (!game.isGm) return;
    await game.client.get("/invites").then((answer) => (invites = answer.invites), complain);
    draw();
  }

  const then = (request) => request.catch(complain).then(readInvites);

  function member({ id, role }) {
    const name = game.nameOf(id);
    const plays = Object.values(game.live.sheets)
      .filter((sheet) => sheet.owner === id)
      .map((sheet) => sheet.name);
    const remove = () =>
      confirm(`Remove ${name}? Their characters stay, in your hands.`) &&
      then(game.client.send("DELETE", `/members/${id}`));
    const controls = [
      button("New link", () => then(invite(game, { member: id })), "small", { "aria-label": `New link for ${name}` }),
      button("Remove", remove, "small", { "aria-label": `Remove ${name}` }),
    ];
    return h(
      "li",
      { key: id },
      avatar(name, id),
      h("div", h("b", name), h("p.hint", titled(role), plays.length > 0 && ` · plays ${plays.join(", ")}`)),
      h(
        "div.row",
        id === game.member && badge("You"),
        (game.isGm || id === game.member) &&
          button("Edit", () => edit(game, id, role), "small", { "aria-label": `Edit ${name}` }),
        game.isGm && id !== game.member && controls,
      ),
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
    // A new member may have used an invite, so the list of invites is read again.
    if (seated !== game.members) readInvites();
    seated = game.members;
    inviting.hidden = shares.node.hidden = !game.isGm;
    redraw(roster, game.members.map(member));
    redraw(pending, invites.map(invited));
    records.draw();
  }

  return { node, open, draw };
}

/** A role changes only on Save: a menu that acted at once would do so at the touch of an arrow key. */
function edit(game, id, role) {
  const name = h("input", { value: game.nameOf(id), required: true, maxlength: 200, autofocus: true });
  const roles = menu("Role", ROLES, role);
  async function send() {
    const changed = roles.value !== role ? roles.value : undefined;
    if (changed === "gm" && !confirm(`Make ${name.value} a GM? They will see every secret, and can remove you.`))
      throw new Error("Nothing was changed.");
    await game.client.send("PATCH", `/members/${id}`, { name: name.value, role: changed });
    game.look();
  }
  openForm(game.nameOf(id), "Save", send, labelled("Name", name), game.isGm && labelled("Role", roles));
}

function ownLink({ client, member }) {
  const show = () =>
    showLink("Your link", linkWith("token", client.secret), "Whoever has this link plays as you. Keep it to yourself.");
  return (
    member &&
    !client.member &&
    card("Another device", h("p.hint", "Open your seat on a phone or another computer."), button("Show my link", show))
  );
}
