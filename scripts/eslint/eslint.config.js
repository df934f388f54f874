import js from "@eslint/js";
import globals from "globals";

// Properties of `window` that read like local variables, so that `no-undef` would miss a lost declaration.
const LIKE_LOCALS = "blur close closed event find focus frames length name open origin parent scroll status stop top";

export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { "no-restricted-globals": ["error", ...LIKE_LOCALS.split(" ")] },
  },
];
