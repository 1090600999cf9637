// An id for something new, so that nobody has to think of one.

const LONGEST = 48;

/** "Šakal's knife" is `sakal_s_knife`. A name in another script has none. */
export function stemOf(name) {
  const letters = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (
    letters
      .match(/[a-z0-9]+/g)
      ?.join("_")
      .slice(0, LONGEST) ?? ""
  );
}

/** Its random ending keeps apart two people who write at once. */
export function idFor(name) {
  return [stemOf(name), crypto.getRandomValues(new Uint32Array(1))[0].toString(36)].filter(Boolean).join("-");
}
