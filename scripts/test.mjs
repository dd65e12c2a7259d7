// npm test [-- STEP ...]: every check, or the steps named.

import { installForDevelopment, PYTHON, runNodeTool, venvProgram } from "./dependencies.mjs";
import { checkPins } from "./platforms.mjs";
import { main, run, Stop } from "./programs.mjs";
import { buildVsix } from "./vsix.mjs";

const python = (...parameters) => run(PYTHON, ["-m", ...parameters]);
const FORMATTED = "{extension,scripts,tests,benchmarks}/**/*.{ts,tsx,mjs,cjs,css}";

const STEPS = {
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
  pytest: () => python("pytest", "--quiet", "--numprocesses=2"),
  unit: () => runNodeTool("vitest/vitest.mjs", ["run"]),
  e2e: async () => {
    await buildVsix();
    runNodeTool("@playwright/test/cli.js", ["test", "--project=latest", "--project=oldest"]);
  },
};

await main(async () => {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STEPS);
  const unknown = names.find((name) => !Object.hasOwn(STEPS, name));
  if (unknown) throw new Stop(`No step "${unknown}". The steps: ${Object.keys(STEPS).join(", ")}.`);
  installForDevelopment();
  const failed = [];
  for (const name of names) {
    console.log(`\n== ${name}`);
    try {
      await STEPS[name]();
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      failed.push(name);
    }
  }
  if (failed.length > 0) throw new Stop(`\nFailed: ${failed.join(", ")}`);
  console.log(`\nAll of these passed: ${names.join(", ")}`);
});
