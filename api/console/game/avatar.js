// A member's initial, on a colour that follows from their id.

import { h } from "../base/dom.js";
import { initial } from "../base/words.js";

export function avatar(name, id) {
  const hue = [...id].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0) * 47) % 360, 0);
  return h("span.avatar", { "--hue": hue, title: name, "aria-hidden": true, "data-initial": initial(name) });
}
