import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const forbidImports = (folder, patterns) => ({
  files: [`extension/${folder}/**`],
  rules: { "no-restricted-imports": ["error", { patterns }] },
});

const OF_THE_HOST = ["**/host/**", "vscode", "node:*"];

const nodeGlobals = [
  "process",
  "module",
  "exports",
  "console",
  "URL",
  "setTimeout",
  "clearTimeout",
];

export default defineConfig(
  { ignores: ["dist", "build", ".venv", ".cache", "gos_engine"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["extension/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: "[name=/^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/]",
          message: "Text from users, files and models must stay text.",
        },
      ],
    },
  },
  forbidImports("host", ["**/webview/**", "**/browser/**"]),
  forbidImports("browser", [...OF_THE_HOST, "**/webview/**/*.ts*"]),
  forbidImports("webview", OF_THE_HOST),
  forbidImports("webview/learn", [...OF_THE_HOST, "**/sidebar/**"]),
  forbidImports("webview/board", [...OF_THE_HOST, "**/sidebar/**", "**/learn/**"]),
  forbidImports("protocol", [...OF_THE_HOST, "**/webview/**"]),
  {
    files: ["**/*.{mjs,cjs}"],
    languageOptions: { globals: Object.fromEntries(nodeGlobals.map((name) => [name, "readonly"])) },
  },
);
