// @ts-check
// Lists for a field to pick from, as a presentation's `choices` gives them.

/**
 * @param {{id: Json, name: string, text?: string}[]} things
 * @returns {{choices: Choice[]}}
 */
export function named(things) {
  return { choices: things.map(({ id, name, text }) => ({ value: id, label: name, about: text })) };
}

/**
 * One kind of the game's content, or anything else that is kept by id.
 * @param {Values} kind
 */
export function entries(kind = {}) {
  return named(
    Object.entries(kind).map(([id, { name, text }]) => (name ? { id, name, text } : { id, name: text ?? id })),
  );
}

/**
 * @param {Json[]} values
 * @param {(value: Json) => string} label
 */
export function words(values, label = String) {
  return named([...new Set(values)].map((id) => ({ id, name: label(id) })));
}

/**
 * Who may see an act.
 * @param {string | false} openly What Public means, where it is less than everything.
 */
export function audiences(openly) {
  return entries({
    public: { name: "Public", text: openly || "Everyone sees it." },
    private: { name: "Private", text: "Only you and the GM see it, until it is revealed." },
    blind: { name: "Blind", text: "Only the GM sees it, until it is revealed." },
  });
}

/**
 * The same list, beside free text.
 * @param {{choices: Choice[]}} list
 */
export function suggested({ choices }) {
  return { suggestions: choices };
}

/**
 * Those of a thing's values that an edit may change.
 * @param {Values} thing
 * @param {string[]} names
 */
export function only(thing, names) {
  return Object.fromEntries(names.map((name) => [name, thing[name]]));
}

/**
 * What the open prompts offer in one field of this character's command. Empty if none asks for such a command.
 * @param {State} state
 * @param {Command} command
 * @param {string} field
 * @returns {Json[]}
 */
export function prompted({ prompts }, command, field) {
  const fits = (/** @type {Command} */ one) =>
    ["type", "character", "prompt", "roll"].every((name) => (command[name] ?? one[name]) === one[name]);
  return prompts.flatMap(({ options }) => options.filter((one) => fits(one.command)).map((one) => one.command[field]));
}
