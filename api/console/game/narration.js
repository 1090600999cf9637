// An act's text, set for reading at a glance: the deed and its dice first, then what came of it.

import { badge } from "../base/controls.js";
import { h } from "../base/dom.js";
import { sentences, titled } from "../base/words.js";
import { toneOf } from "../play/odds.js";
import { dice } from "../base/dice.js";

const settles = (event) => event.type.endsWith(".roll_settled");

export function narration(game, act) {
  const events = act.events.flatMap((event) => (event.type === "revealed" ? event.events : [event]));
  const [first, ...later] = withDice(
    withName(game, act),
    events.filter((event) => event.faces?.length && !settles(event)),
  );
  const outcomes = events.filter((event) => settles(event) && event.outcome);
  const marks = [
    outcomes.length === 1 && [" ", badge(titled(outcomes[0].outcome), toneOf(outcomes[0].outcome))],
    act.draws.some((draw) => draw.source === "entered") && [" ", badge("Physical dice")],
  ];
  const [deed, ...results] = act.command?.type === "note" ? [first] : sentences(first);
  const [headline, rest] = later.length ? [[first, later[0]], later.slice(1)] : [deed, [results.join(" ")]];
  if (!rest.some(Boolean)) return [h("span.deed", headline, marks), null];
  // An outcome belongs beside its dice. An act without any, such as a pass, may be settling someone else's roll.
  const rolled = later.length > 0;
  return [h("span.deed", headline, rolled && marks), h("span.results", " ", rest, !rolled && marks)];
}

/** The log knows members by id alone, so that their names can be erased. */
function withName(game, { text, member, command, events }) {
  const id = events[0]?.type.match(/^(member_|role_|token_)/) ? events[0].member : member;
  const opening = command && !command.type.includes(".") && new RegExp(`^(\\(\\w+\\) )?${id}(?=[: ])`);
  return opening ? text.replace(opening, (_, secrecy = "") => secrecy + game.nameOf(id)) : text;
}

/** Text and dice by turns. Faces that the text spells out are drawn in their place, and any others at the end. */
function withDice(text, rolls) {
  const [pieces, unplaced] = [[], []];
  for (const { faces, successes } of rolls) {
    const found = new RegExp(`(?<=: |with )${faces.join(" ")}(?:[.,] ?|(?= *[(;)]))`).exec(text);
    if (found) {
      pieces.push(text.slice(0, found.index), [dice(faces, successes), " "]);
      text = text.slice(found.index + found[0].length);
    } else unplaced.push(" ", [dice(faces, successes)]);
  }
  return pieces.length ? [...pieces, text, ...unplaced] : [`${text}${unplaced[0] ?? ""}`, ...unplaced.slice(1)];
}
