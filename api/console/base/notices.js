// Telling the user something in passing: on the screen, or to a screen reader alone.

import { h } from "./dom.js";

const SHOWN_MS = 8000;
const MOST_SPOKEN = 10;

export function notify(text, tone = "") {
  const notice = h("p.notice", { class: tone }, text);
  document.getElementById("notices").replaceChildren(notice);
  setTimeout(() => notice.remove(), SHOWN_MS);
}

export function complain(problem) {
  if (problem.name !== "AbortError") notify(problem.message, "bad");
}

export function forgetSpoken() {
  document.getElementById("spoken").replaceChildren();
}

export function speak(text) {
  const spoken = document.getElementById("spoken");
  spoken.append(h("p", text));
  if (spoken.children.length > MOST_SPOKEN) spoken.firstChild.remove();
}
