// @ts-check
// A fault in drawing one thing must not take the rest of the page with it.

import { h } from "./dom.js";

const undrawn = () => h("p.refusal", "This could not be drawn. The game itself is unharmed.");

/**
 * The fault still reaches the browser's console, and so the tests.
 * @param {() => unknown} draw
 * @param {() => unknown} [instead]
 */
export function guarded(draw, instead = undrawn) {
  try {
    return draw();
  } catch (error) {
    reportError(error);
    return instead();
  }
}
