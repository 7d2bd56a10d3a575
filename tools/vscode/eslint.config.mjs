import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  { files: ["extension.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
