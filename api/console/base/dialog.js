// One modal dialog at a time. The browser keeps the focus inside it, and gives the focus back when it closes.

import { button, iconButton, sendingForm } from "./controls.js";
import { h } from "./dom.js";

const holdsTyping = () => document.querySelector("dialog[data-typed]") !== null;

addEventListener("beforeunload", (event) => holdsTyping() && event.preventDefault());

export function closeDialog() {
  const dialog = document.querySelector("dialog");
  dialog?.close();
  dialog?.remove();
}

/** Leave without finishing. Whatever was typed goes only if the user says so. */
export function dismissDialog() {
  if (holdsTyping() && !confirm("Throw away what you typed?")) return false;
  closeDialog();
  return true;
}

export function openDialog(title, ...content) {
  closeDialog();
  const dialog = h(
    "dialog",
    { "aria-labelledby": "dialog-title", oninput, onkeydown },
    h("header", h("h2", { id: "dialog-title" }, title), iconButton("close", "Close", dismissDialog)),
    content,
  );
  function oninput({ target }) {
    if (target.matches("textarea, input:not([type=search], [type=radio], [type=checkbox], [type=file])"))
      dialog.dataset.typed = "";
  }
  function onkeydown(event) {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    dismissDialog();
  }
  // A phone's Back closes the dialog without asking the page.
  dialog.addEventListener("close", () => dialog.isConnected && !dismissDialog() && dialog.showModal());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A dialog with one thing to do. It closes once `send` has succeeded. */
export function openForm(title, label, send, ...fields) {
  const footer = h("footer", button("Cancel", dismissDialog), h("button.button.primary", label));
  const finish = () => send().then(() => form.isConnected && closeDialog());
  const form = sendingForm("form", finish, h("div.body", fields), footer);
  openDialog(title, form);
  return form;
}
