// The engine's private Python, made for real from a bundle of tiny local wheels.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, beforeEach, expect, it, vi } from "vitest";

import { prepareEnvironment } from "../../extension/host/python/environment";
import { PYTHON } from "../../scripts/dependencies.mjs";

vi.setConfig({ testTimeout: 240_000 });

const MAKE_WHEEL = `
import sys, zipfile
file, name, text = sys.argv[1:]
with zipfile.ZipFile(file, "w") as wheel:
    wheel.writestr(f"{name}.py", text)
    wheel.writestr(f"{name}-1.dist-info/METADATA", f"Metadata-Version: 2.1\\nName: {name}\\nVersion: 1\\n")
    wheel.writestr(f"{name}-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
    wheel.writestr(f"{name}-1.dist-info/RECORD", "")
`;

let home, bundle, steps;

function wheel(folder, name, text = "") {
  const file = path.join(folder, `${name}-1-py3-none-any.whl`);
  execFileSync(PYTHON, ["-c", MAKE_WHEEL, file, name, text]);
  const hash = createHash("sha256").update(fs.readFileSync(file)).digest("hex");
  return `${name} @ ${pathToFileURL(file)} --hash=sha256:${hash}\n`;
}

const prepare = (changes = {}) =>
  prepareEnvironment({
    cwd: path.join(home, "private python"),
    bundle,
    log: () => {},
    signal: new AbortController().signal,
    chosenPython: PYTHON,
    otherPythons: async () => [],
    report: (step) => steps.push(step),
    ...changes,
  });

const evaluate = ({ python, variables }, code) =>
  execFileSync(python, ["-c", code], { env: variables, encoding: "utf8", stdio: "pipe" }).trim();

beforeEach(() => {
  home = fs.mkdtempSync(path.join(os.tmpdir(), "gos 环境-"));
  bundle = path.join(home, "bundle");
  steps = [];
  fs.mkdirSync(bundle);
  fs.writeFileSync(path.join(bundle, "core.txt"), wheel(home, "pydantic_core"));
  fs.writeFileSync(path.join(bundle, "extras.txt"), wheel(home, "extra"));
  wheel(bundle, "engine", "VERSION = 1");
});

afterEach(() => {
  vi.unstubAllEnvs();
  fs.rmSync(home, { recursive: true, maxRetries: 5 });
});

it("survives an interruption, two windows at once, an upgrade and a lost Python", async () => {
  const abort = new AbortController();
  const report = (step) => step === "installingCore" && setTimeout(() => abort.abort(), 50);
  await expect(prepare({ signal: abort.signal, report })).rejects.toThrow();

  const [one, other] = await Promise.all([prepare(), prepare()]);
  expect([one.python, one.hasExtras]).toEqual([other.python, false]);
  expect(evaluate(one, "import engine, pydantic_core; print(engine.VERSION)")).toBe("1");
  await one.installExtras();
  expect(evaluate(other, "import extra; print('here')")).toBe("here");

  steps = [];
  wheel(bundle, "engine", "VERSION = 2");
  const upgraded = await prepare();
  expect([steps, upgraded.hasExtras]).toEqual([[], true]);
  expect(evaluate(upgraded, "import engine; print(engine.VERSION)")).toBe("2");

  fs.rmSync(upgraded.python);
  expect(evaluate(await prepare(), "import engine, extra; print(engine.VERSION)")).toBe("2");
});

it("says what to install when there is no Python", async () => {
  for (const name of ["PATH", "HOME", "USERPROFILE"]) vi.stubEnv(name, bundle);
  await expect(prepare({ chosenPython: "" })).rejects.toThrow("needs Python 3.11 or newer");
});
