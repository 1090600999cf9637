// ESLint reads the console's tests, and those of its files that tsc checks. Run it from the repository's root.

import { readFileSync, readdirSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

const unchecked = readdirSync("api/console", { recursive: true })
  .map((name) => `api/console/${name}`)
  .filter((path) => path.endsWith(".js") && !readFileSync(path, "utf8").startsWith("// @ts-check"));

export default [
  { ignores: unchecked },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
