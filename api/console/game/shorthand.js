// @ts-check
// What is typed in the note box: a note, or after a slash a roll, a whisper or a character's words.

export const HELP =
  "Type /r 2d6+1 to roll, /w Name to whisper, /gm to tell the GM, or /as Name to speak as a character.";

/** @typedef {{id: string, name: string}} Someone */

/** @param {string} text */
const folded = (text) => text.normalize("NFC").toLowerCase();

/**
 * A slash that is not understood is refused, since a mistyped whisper must not be said aloud.
 * @param {string} typed
 * @param {{visibility: string, members: Someone[], characters: Someone[]}} table
 * @returns {Command}
 */
export function commandIn(typed, { visibility, members, characters }) {
  const slashed = /^\s*\/(\S*)\s*(.*)$/s.exec(typed);
  if (!slashed) return { type: "note", text: typed, visibility };
  const [word, rest] = [slashed[1].toLowerCase(), slashed[2].trim()];
  if (rest && ["r", "roll"].includes(word)) return { type: "roll_dice", expression: rest, visibility };
  if (rest && word === "gm") return { type: "note", text: rest, visibility: "private" };
  if (rest && ["w", "whisper"].includes(word)) {
    const { id, text } = addressed(rest, members);
    return { type: "note", text, to: [id] };
  }
  if (rest && word === "as") {
    const { id, text } = addressed(rest, characters);
    return { type: "note", text, character: id, visibility };
  }
  throw new Error(HELP);
}

/**
 * Whose name the words begin with, and what follows it. The longest name wins, and a first name will do.
 * @param {string} words
 * @param {Someone[]} people
 */
function addressed(words, people) {
  const parts = words.split(/(\s+)/);
  for (let end = parts.length; end > 0; end -= 2) {
    const name = folded(parts.slice(0, end).join("")).replace(/^@|[,:]$/g, "");
    const whole = people.filter((one) => folded(one.name) === name);
    const found = whole.length
      ? whole
      : people.filter((one) => one.id === name || folded(one.name).startsWith(`${name} `));
    if (found.length > 1)
      throw new Error(`That could be ${found.map((one) => `${one.name} (${one.id})`).join(" or ")}.`);
    if (!found.length) continue;
    const text = parts.slice(end + 1).join("");
    if (!text) throw new Error(`Add the words after ${found[0].name}'s name.`);
    return { id: found[0].id, text };
  }
  throw new Error(
    people.length ? `Begin with a name: ${people.map(({ name }) => name).join(", ")}.` : "There is nobody to name.",
  );
}
