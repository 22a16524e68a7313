// It is run from the top of the repository, so that it can reach the page.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/vendor/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    // Users' text stays text, so nothing may be drawn from markup.
    files: ["rulesdsl/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/]",
        "TemplateElement[value.raw=/innerHTML/i]",
      ],
    },
  },
];
