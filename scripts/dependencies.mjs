// Installing the checkout's pinned dependencies, when they are missing or have changed.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

import { output, ROOT, run, Stop, which, WINDOWS } from "./programs.mjs";

const VENV = path.join(ROOT, ".venv");
export const venvProgram = (name) =>
  path.join(VENV, WINDOWS ? `Scripts/${name}.exe` : `bin/${name}`);
export const PYTHON = venvProgram("python");
/** The files in requirements/ that the checks need on every system. */
export const DEVELOPMENT = ["build", "core", "extras", "katago", "uv", "dev"];

/** Does the work unless it has been done for this content of `source`. */
function once(stamp, source, work) {
  const digest = createHash("sha256")
    .update(readFileSync(path.join(ROOT, source)))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  console.log(`Installing from ${source}`);
  work();
  writeFileSync(stamp, digest);
}

export function installNodeModules() {
  once(path.join(ROOT, "node_modules", ".installed"), "package-lock.json", () =>
    run(which("npm") ?? "npm", [
      "ci",
      "--include=dev",
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
    ]),
  );
}

/** Runs the script of a package in node_modules, which needs no shell on Windows. */
export function runNodeTool(script, parameters, options) {
  run(process.execPath, [path.join(ROOT, "node_modules", script), ...parameters], options);
}

function makeVenv() {
  const probe = ["-c", "import sys; assert sys.version_info >= (3, 11)"];
  const names = ["python3", "python", "py", "python3.13", "python3.12", "python3.11", "python3.14"];
  const python = names.map(which).find((found) => found && output(found, probe) !== undefined);
  if (!python) throw new Stop("GOs needs Python 3.11 or newer on PATH. See python.org.");
  rmSync(VENV, { recursive: true, force: true });
  if (output(python, ["-m", "venv", VENV]) === undefined) {
    throw new Stop(`${python} cannot make a virtual environment. On Debian, install python3-venv.`);
  }
}

/** Most of the modules are never imported, and compiling them would take most of the time. */
export function pipInstall(...parameters) {
  const flags = ["--quiet", "--disable-pip-version-check", "--no-compile"];
  run(PYTHON, ["-m", "pip", "install", ...flags, ...parameters]);
}

/** `parts` name files in requirements/. */
export function installPython(...parts) {
  if (output(PYTHON, ["-c", "import pip"]) === undefined) makeVenv();
  for (const part of parts) {
    const source = `requirements/${part}.txt`;
    once(path.join(VENV, `.installed-${part}`), source, () =>
      pipInstall("--require-hashes", "--no-deps", "-r", source),
    );
  }
}

/** Everything that the checks need, with the engine itself installed in place. */
export function installForDevelopment() {
  installNodeModules();
  installPython(...DEVELOPMENT);
  once(path.join(VENV, ".installed-project"), "pyproject.toml", () =>
    pipInstall("--no-deps", "--no-build-isolation", "--editable", "."),
  );
}
