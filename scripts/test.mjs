// npm test [-- STEP ...]: the usual checks, or the steps named.

import { once } from "node:events";
import os from "node:os";
import { fileURLToPath } from "node:url";

import { installForDevelopment, PYTHON, runNodeTool, venvProgram } from "./dependencies.mjs";
import { checkPins } from "./platforms.mjs";
import { launch, main, run, Stop } from "./programs.mjs";
import { buildVsix } from "./vsix.mjs";

const python = (...parameters) => run(PYTHON, ["-m", ...parameters]);
const FORMATTED = "{extension,scripts,tests,benchmarks}/**/*.{ts,tsx,mjs,cjs,css}";

const STATIC = {
  ruff: () => {
    python("ruff", "check");
    python("ruff", "format", "--check");
  },
  mypy: () => python("mypy"),
  imports: () => run(venvProgram("lint-imports"), []),
  pins: checkPins,
  eslint: () => {
    runNodeTool("eslint/bin/eslint.js", ["--max-warnings", "0"]);
    runNodeTool("prettier/bin/prettier.cjs", ["--check", FORMATTED]);
  },
  tsc: () => runNodeTool("typescript/bin/tsc", []),
};

const TESTS = {
  pytest: () => {
    run(process.execPath, ["scripts/pages.mjs"]);
    python("pytest", "--quiet", "--numprocesses=2");
  },
  unit: () => runNodeTool("vitest/vitest.mjs", ["run"]),
  e2e: async () => {
    await buildVsix();
    runNodeTool("@playwright/test/cli.js", [
      "test",
      ...["pages", "latest", "oldest"].map((name) => `--project=${name}`),
    ]);
  },
};

const USUAL = { ...STATIC, ...TESTS };
const STEPS = { ...USUAL, windows: () => run(process.execPath, ["scripts/windows.mjs"]) };

/** Runs steps on what processor time the tests leave, and resolves with whether they passed. */
async function inBackground(names) {
  const command = [fileURLToPath(import.meta.url), ...names];
  const child = launch(process.execPath, command, { stdio: "inherit" });
  os.setPriority(child.pid, os.constants.priority.PRIORITY_LOW);
  const [status] = await once(child, "exit");
  return status === 0;
}

await main(async () => {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(USUAL);
  const unknown = names.find((name) => !Object.hasOwn(STEPS, name));
  if (unknown) throw new Stop(`No step "${unknown}". The steps: ${Object.keys(STEPS).join(", ")}.`);
  installForDevelopment();
  const beside = names.includes("e2e") ? names.filter((name) => name in STATIC) : [];
  const besidePassed = beside.length === 0 || inBackground(beside);
  const failed = [];
  for (const name of names.filter((each) => !beside.includes(each))) {
    console.log(`\n== ${name}`);
    try {
      await STEPS[name]();
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      failed.push(name);
    }
  }
  if (!(await besidePassed)) failed.push(`some of ${beside.join(", ")}, named above`);
  if (failed.length > 0) throw new Stop(`\nFailed: ${failed.join(", ")}`);
  console.log(`\nAll of these passed: ${names.join(", ")}`);
});
