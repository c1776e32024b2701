"use strict";

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["src/report/page/*.js"],
    languageOptions: { globals: globals.browser, sourceType: "script" },
  },
  { files: ["fixtures/**"], languageOptions: { globals: { ...globals.jest, ...globals.mocha } } },
];
