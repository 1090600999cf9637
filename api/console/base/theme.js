// Light or dark: the system's choice until the user makes their own.

import { iconButton } from "./controls.js";
import { lasting } from "./storage.js";

export function applyTheme() {
  document.documentElement.style.colorScheme = lasting.read("theme") ?? "";
}

export function themeButton() {
  return iconButton("theme", "Switch between light and dark", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const wanted = (lasting.read("theme") ?? system) === "dark" ? "light" : "dark";
    lasting.write("theme", wanted === system ? null : wanted);
    applyTheme();
  });
}
