// Run from the repository's root, as scripts/browser does.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text stays text: build nodes instead.",
        })),
      ],
    },
  },
  { files: ["harness/src/**/*.js"], languageOptions: { globals: globals.browser } },
  // Tests pass functions to the page.
  { files: ["harness/browser/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
