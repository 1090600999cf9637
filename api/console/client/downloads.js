// Saving an answer as a file. A plain link could not carry the token.

import { h } from "../base/dom.js";

const KEPT_MS = 60_000;

export async function download(game, path, query, mediaType, ending) {
  const answer = await game.client.request("GET", path, {
    query: { ...query, as: game.lens.as },
    headers: { Accept: mediaType },
  });
  const href = URL.createObjectURL(await answer.blob());
  const stem =
    game.info.name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "game";
  h("a", { href, download: `${stem}${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
