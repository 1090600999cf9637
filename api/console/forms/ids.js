// An id for something new, so that nobody has to think of one.

const LONGEST = 56;

/** "Šakal the Grey" is `sakal-the-grey`, or `sakal-the-grey-2` if that is taken. */
export function idFor(name, taken) {
  const letters = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const stem =
    letters
      .match(/[a-z0-9]+/g)
      ?.join("-")
      .slice(0, LONGEST) ?? "character";
  let id = stem;
  for (let count = 2; Object.hasOwn(taken, id); count++) id = `${stem}-${count}`;
  return id;
}
