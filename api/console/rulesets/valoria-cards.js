// Valoria's playing cards, face up and face down.

import { h } from "../base/dom.js";
import { counted, titled } from "../base/words.js";

// The variation selector keeps phones from drawing a suit as an emoji.
export const SUITS = { hearts: "♥\ufe0e", diamonds: "♦\ufe0e", clubs: "♣\ufe0e", spades: "♠\ufe0e" };
const MOST_BACKS = 12;

export const cardName = (card) => card.split("_of_").map(titled).join(" of ");

const EFFECTS = {
  heal: (amount) => `Heals ${counted(amount, "Wound")}.`,
  ward: (amount) => `Adds ${amount} armour.`,
  damage: (amount) => `Deals ${counted(amount, "Wound")}.`,
  hex: (amount) => `Takes ${counted(amount, "die", "dice")} from a roll.`,
};

/** What a card does. A Joker has no spell. */
function effectOf(spell) {
  if (!spell) return "Any spell, with Wild Magic.";
  return `${EFFECTS[spell.effect]?.(spell.amount) ?? "Does what you declare."} Difficulty ${spell.difficulty}.`;
}

export const spellInWords = (spell) => `${effectOf(spell)} ${spell?.text ?? ""}`;

export function hand(board, { id, hand: cards, hand_size: size, spells }) {
  if (!size) return h("p.hint", "No cards in hand.");
  if (cards)
    return h(
      "div.hand",
      cards.map((card) => faceUp(board, id, card, spells[card])),
    );
  const backs = Array.from({ length: Math.min(size, MOST_BACKS) }, () => h("i.playing-card.back"));
  return h("div.hand", { role: "img", "aria-label": `${counted(size, "card")}, face down` }, backs);
}

function faceUp(board, character, card, spell) {
  const [rank, suit] = card.split("_of_");
  const red = ["hearts", "diamonds"].includes(suit) || card.startsWith("red");
  return board.playable(
    red ? ".playing-card.red" : ".playing-card",
    "Cast",
    { type: "valoria.cast", character, card },
    h("b", { "aria-hidden": true }, suit ? [Number(rank) || rank[0].toUpperCase(), SUITS[suit]] : "★"),
    h("span.unseen", `${cardName(card)}, `),
    h("strong", spell?.name ?? "Joker"),
    h("small", " ", effectOf(spell)),
  );
}
