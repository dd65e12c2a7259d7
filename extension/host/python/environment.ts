// The engine's private Python, in three layers: a virtual environment with the core libraries,
// our wheel, and the extras. Each is named after its content, so an upgrade remakes only what
// changed. The extras join the search path whole, which a running engine can bear.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import * as fs from "node:fs/promises";
import * as path from "node:path";

import { hostProblem } from "../../protocol/problems";
import { findPython, findUv } from "./find";
import { discardLayer, ensureLayer, remove, sweep } from "./layers";
import { attempt, pythonEnvironment, run, type Runner } from "./run";

const PINNED = ["--require-hashes", "--no-deps", "--only-binary", ":all:"];
// The tag names the binary interface that the layers were installed for.
const HEALTH = "import sys, pydantic_core; print(sys.implementation.cache_tag)";

export interface Setup extends Runner {
  /** The folder with the wheel and the requirements. */
  bundle: string;
  /** The `gos.pythonPath` setting. */
  chosenPython: string;
  /** Other interpreters to try before those on PATH. */
  otherPythons: () => Promise<string[]>;
  /** Called when there is real work to do. */
  report: (step: "findingPython" | "installingCore") => void;
}

export interface Environment {
  python: string;
  variables: NodeJS.ProcessEnv;
  hasExtras: boolean;
  installExtras(): Promise<void>;
}

function interpreter(venv: string): string {
  return path.join(venv, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
}

async function layerFor(setup: Setup, kind: string, file: string, salt = ""): Promise<string> {
  const hash = createHash("sha256")
    .update(await fs.readFile(file))
    .update(salt);
  return path.join(setup.cwd, `${kind}-${hash.digest("hex").slice(0, 10)}`);
}

async function install(runner: Runner, python: string, ...what: string[]): Promise<void> {
  const uv = await findUv(runner);
  const byUv = ["pip", "install", "--compile-bytecode", "--python", python, ...PINNED, ...what];
  // pip may still succeed where uv fails, because only pip reads a mirror from pip.conf.
  if (uv && (await attempt(runner, uv, ...byUv)) !== undefined) return;
  if (!(await attempt(runner, python, "-m", "pip", "--version"))) {
    if (!(await attempt(runner, python, "-m", "ensurepip")) && !uv) {
      throw hostProblem("no_venv", { python: await fs.realpath(python) });
    }
  }
  const quiet = ["--disable-pip-version-check", "--no-input", "--quiet"];
  await run(runner, python, "-m", "pip", "install", ...quiet, ...PINNED, ...what);
}

async function makeCore(setup: Setup, draft: string, requirements: string): Promise<void> {
  setup.report("findingPython");
  const preferred = [setup.chosenPython, ...(await setup.otherPythons())].filter(Boolean);
  const python = await findPython(setup, preferred);
  if (python) {
    await run(setup, python, "-m", "venv", "--without-pip", draft);
  } else {
    const uv = await findUv(setup);
    if (!uv) throw hostProblem("no_python");
    await remove(draft);
    await run(setup, uv, "venv", "--no-project", "--python", "3.12", draft);
  }
  setup.report("installingCore");
  await install(setup, interpreter(draft), "-r", requirements);
}

/** Makes whatever is missing for play to start, under `setup.cwd`. */
export async function prepareEnvironment(setup: Setup): Promise<Environment> {
  await fs.mkdir(setup.cwd, { recursive: true });
  const bundled = (name: string): string => path.join(setup.bundle, name);
  const wheel = bundled((await fs.readdir(setup.bundle)).find((name) => name.endsWith(".whl"))!);

  const core = await layerFor(setup, "core", bundled("core.txt"), setup.chosenPython);
  const python = interpreter(core);
  const existed = existsSync(core);
  let tag = existed ? await attempt(setup, python, "-c", HEALTH) : undefined;
  if (existed && !tag) await discardLayer(core); // the Python under it was removed or upgraded
  await ensureLayer(core, (draft) => makeCore(setup, draft, bundled("core.txt")));
  tag ??= await run(setup, python, "-c", HEALTH);

  const engine = await layerFor(setup, "engine", wheel);
  await ensureLayer(engine, (draft) => run(setup, python, "-m", "zipfile", "-e", wheel, draft));

  const extras = await layerFor(setup, "extras", bundled("extras.txt"), tag);
  sweep(setup.cwd, [core, engine, extras]).catch((error) => setup.log(`${String(error)}\n`));
  return {
    python,
    variables: { ...pythonEnvironment(), PYTHONPATH: [engine, extras].join(path.delimiter) },
    hasExtras: existsSync(extras),
    installExtras: () =>
      ensureLayer(extras, (draft) =>
        install(setup, python, "--target", draft, "-r", bundled("extras.txt")),
      ),
  };
}
