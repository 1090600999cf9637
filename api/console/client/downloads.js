// Saving an answer as a file. A plain link could not carry the token.

import { h } from "../base/dom.js";

const KEPT_MS = 60_000;

/** `names` say what the file holds: the game, and any filters. Empty ones are left out. */
export function save(content, names, ending) {
  const href = URL.createObjectURL(new Blob([content]));
  const slug = (name) =>
    String(name)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60);
  h("a", { href, download: `${names.filter(Boolean).map(slug).filter(Boolean).join("-") || "game"}${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

export async function fetchFile(client, path, query, mediaType) {
  return (await client.request("GET", path, { query, headers: { Accept: mediaType } })).blob();
}
