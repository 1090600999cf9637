// The API's identifiers and numbers, as a reader would write them.

const SPELLINGS = { hp: "HP", gm: "GM", id: "ID", pc: "PC", nc: "NC" };
const PHRASES = { entered_dice: "Allow physical dice", opposing_dice: "Opposing physical dice" };

/** `chronicle.take_damage` is "Take damage". */
export function titled(word) {
  const name = String(word).split(".").at(-1);
  if (Object.hasOwn(PHRASES, name)) return PHRASES[name];
  const words = name.split("_");
  const text = words.map((one) => (Object.hasOwn(SPELLINGS, one) ? SPELLINGS[one] : one)).join(" ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function signed(number) {
  return number < 0 ? `−${-number}` : `+${number}`;
}

/** Rounding never turns a chance into a certainty or an impossibility. */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 && chance >= 0.995 ? ">99%" : `${Math.round(chance * 100)}%`;
}

export function sessionName({ number, title }) {
  return `Session ${number}${title ? `: ${title}` : ""}`;
}

export function initial(name) {
  return [...name.trim()][0]?.toUpperCase() ?? "?";
}

const CLOCK = new Intl.DateTimeFormat(undefined, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
const CALENDAR = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export const clock = (time) => CLOCK.format(new Date(time));
export const day = (time) => CALENDAR.format(new Date(time));

/** A schema's description, less what is for programs: backticks, the GM's prefix, and what null means. */
export function described(text = "") {
  const plain = text
    .replace(/^GM[:.] /, "")
    .replace(/(^|(?<=\.)\s+)Null\b[^.]*\./g, "")
    // A form has such a field only where the setting is on.
    .replace(/, where `settings\.\w+` allows them/, "")
    // A field's name becomes its label. Dice notation, such as `d20` or `kh`, stays as it is typed.
    .replace(/`(?:settings\.)?(\w+_\w+|[a-z]{3,}|by|hp|id|to)`/g, (_, name) => titled(name))
    .replaceAll("`", "")
    .replace(/\s+/g, " ");
  return plain.charAt(0).toUpperCase() + plain.slice(1);
}
