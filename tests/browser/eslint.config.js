// Used from the project's root.
import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

/** A browser that lacks these loses nothing that matters. */
const niceties = ["accent-color", "print-color-adjust", "user-select"];

export default [
  { ...js.configs.recommended, files: ["**/*.js"] },
  // A page's scripts are joined into one, so they share a scope and import nothing.
  {
    files: ["{src,bindings}/**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  { files: ["**/worker.js"], languageOptions: { globals: globals.worker } },
  {
    files: ["tests/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      ...css.configs.recommended.rules,
      // The scripts set some of the variables.
      "css/no-invalid-properties": ["error", { allowUnknownVariables: true }],
      "css/use-baseline": ["error", { available: 2024, allowProperties: niceties }],
    },
  },
];
