// One modal dialog at a time. The browser keeps the focus inside it, and gives the focus back when it closes.

import { iconButton } from "./controls.js";
import { h } from "./dom.js";

export function closeDialog() {
  const dialog = document.querySelector("dialog");
  dialog?.close();
  dialog?.remove();
}

export function openDialog(title, ...content) {
  closeDialog();
  const dialog = h(
    "dialog",
    { "aria-labelledby": "dialog-title" },
    h("header", h("h2", { id: "dialog-title" }, title), iconButton("close", "Close", closeDialog)),
    content,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
