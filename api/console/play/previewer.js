// Asking what a command would do while its form is being filled in. Only the newest question gets its answer shown.

import { fill, h } from "../base/dom.js";
import { pause } from "../client/requests.js";

const TYPING_SECONDS = 0.15;

/** `show` turns a preview into nodes. `onanswer` gets the preview, or null while there is none that holds. */
export function previewer(game, show, onanswer = () => {}, onrefusal = () => {}) {
  const node = h("div.preview", { role: "status", tabindex: 0 });
  let asked = 0;

  function say(...content) {
    asked++;
    onanswer(null);
    node.ariaBusy = "false";
    fill(node, content);
    // A preview that grows takes room from the form, and may cover the field that is being changed.
    if (node.parentElement?.contains(document.activeElement))
      document.activeElement.scrollIntoView({ block: "nearest" });
  }

  async function ask(command, { typing = false, remark = null } = {}) {
    const mine = ++asked;
    onanswer(null);
    node.ariaBusy = "true";
    if (typing) await pause(TYPING_SECONDS);
    if (mine !== asked) return;
    try {
      const preview = await game.preview(command);
      if (mine !== asked) return;
      say(remark && h("p.refusal", remark), show(preview));
      onanswer(preview);
    } catch (problem) {
      if (mine !== asked) return;
      say(h("p.refusal", problem.message));
      onrefusal(problem);
    }
  }

  return { node, ask, hint: (text) => say(h("p.hint", text)) };
}
