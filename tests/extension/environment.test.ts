// The engine's private Python, made for real from a bundle of tiny local wheels.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";

import { prepareEnvironment } from "../../extension/host/python/environment";
import { findPython, hasWheels } from "../../extension/host/python/find";
import { PYTHON, venvProgram } from "../../scripts/dependencies.mjs";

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
  fs.writeFileSync(path.join(bundle, "katago.txt"), "");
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

it("refuses a gos.pythonPath that is not Python", async () => {
  const chosenPython = path.join(home, "nothing");
  await expect(prepare({ chosenPython })).rejects.toThrow(`gos.pythonPath names ${chosenPython}`);
});

// The stand-ins are shell scripts, and on macOS a real Python would be found off PATH.
describe.runIf(process.platform === "linux")("among several Pythons", () => {
  function standIn(file, script) {
    fs.writeFileSync(file, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    return file;
  }
  /** The real one, which says that it is another. */
  const posing = (name, platform, minor, variant = "") => {
    const file = path.join(home, name);
    const answer = JSON.stringify({ program: file, platform, minor, variant });
    return standIn(file, `[ "$1" = -c ] && echo '${answer}' || exec "${PYTHON}" "$@"`);
  };
  const real = (name) => standIn(path.join(home, name), `exec "${PYTHON}" "$@"`);
  const onPath = () => prepare({ chosenPython: "" });

  beforeEach(() => ["PATH", "HOME"].forEach((name) => vi.stubEnv(name, home)));

  it.each([
    ["linux-x86_64", 16, ""],
    ["linux-x86_64", 14, "t"],
    ["darwin-x86_64", 14, ""],
    ["win-arm64", 11, ""],
  ])("passes over %s 3.%i%s, which has no wheels", async (platform, minor, variant) => {
    const chosenPython = posing("python3", platform, minor, variant);
    real("python3.12");
    const runner = { cwd: home, log: () => {}, signal: new AbortController().signal };
    expect(hasWheels(await findPython(runner, []))).toBe(true);
    await expect(prepare({ chosenPython })).rejects.toThrow(`is Python 3.${minor}${variant}.`);
  });

  it("makes do with one that lacks wheels, until a better one is installed", async () => {
    posing("python3", "linux-x86_64", 14, "t");
    fs.writeFileSync(path.join(bundle, "extras.txt"), wheel(home, "extra").replace(/.\n/, "x\n"));
    const poor = await onPath();
    expect([poor.hasWheels, poor.python]).toEqual([false, expect.stringContaining("x86_64-3.14t")]);
    await expect(poor.installExtras()).rejects.toThrow("Install Python 3.13 or uv");
    real("python3.12");
    expect((await onPath()).hasWheels).toBe(true);
  });

  it("has the uv that it carries fetch a Python when there is none", async () => {
    const fetching = `[ "$1" = venv ] && exec "${PYTHON}" -m venv --without-pip "$5"`;
    fs.chmodSync(
      standIn(path.join(bundle, "uv"), `${fetching}\nexec "${venvProgram("uv")}" "$@"`),
      0o644,
    );
    expect(evaluate(await onPath(), "import engine, pydantic_core; print(engine.VERSION)")).toBe(
      "1",
    );
  });
});
