import { defineConfig } from "@playwright/test";

import { LATEST, OLDEST } from "./scripts/codeServer.mjs";

export default defineConfig({
  testDir: "tests/e2e",
  // One VS Code serves all the tests of a project, because it takes long to start. Two projects
  // run side by side, since each waits for much of its time.
  workers: 2,
  // Any test may be the first, and wait for the engine to be installed.
  timeout: 240_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  projects: [
    { name: "latest", use: { version: LATEST }, testIgnore: /oldest|pages\// },
    { name: "oldest", use: { version: OLDEST }, testMatch: /(oldest|documents)\.spec/ },
    { name: "pages", testDir: "tests/e2e/pages" },
    { name: "screenshots", use: { version: LATEST }, testDir: "scripts" },
  ].map((project) => ({ ...project, workers: 1 })),
});
