// The engine's private Python, in layers: a virtual environment with the core libraries, our wheel,
// the extras, and what fetches KataGo. Each is named after its content, so an upgrade remakes only
// what changed. The last two join the search path whole, which a running engine can bear.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import * as fs from "node:fs/promises";
import * as path from "node:path";

import { hostProblem, ProblemError } from "../../protocol/problems";
import { chosenPython, findPython, findUv, hasWheels, inspect, tagOf, type Python } from "./find";
import { discardLayer, ensureLayer, makeDraft, markUsed, sweep } from "./layers";
import { attempt, pythonEnvironment, run, type Runner } from "./run";

const PINNED = ["--require-hashes", "--no-deps", "--only-binary", ":all:"];
// It has wheels on every platform.
const FETCHED = "3.13";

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
  /** False if its Python was a last resort, so that looking again may find a better one. */
  hasWheels: boolean;
  hasExtras: boolean;
  installExtras(): Promise<void>;
  installFetcher(): Promise<void>;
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

async function install(runner: Setup, python: string, ...what: string[]): Promise<void> {
  const uv = await findUv(runner, runner.bundle);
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

async function fetchPython(setup: Setup, uv: string): Promise<Python | undefined> {
  const venv = await makeDraft(setup.cwd);
  await run(setup, uv, "venv", "--no-project", "--python", FETCHED, venv);
  return inspect(setup, interpreter(venv));
}

async function choosePython(setup: Setup): Promise<Python> {
  if (setup.chosenPython) return chosenPython(setup, setup.chosenPython);
  const found = await findPython(setup, await setup.otherPythons());
  if (found && hasWheels(found)) return found;
  const uv = await findUv(setup, setup.bundle);
  const fetched =
    uv &&
    (await fetchPython(setup, uv).catch((error: unknown) => {
      if (!found || setup.signal.aborted) throw error;
    }));
  // Without wheels for the extras, two people can still play.
  const python = fetched || found;
  if (!python) throw hostProblem("no_python");
  return python;
}

/** A core layer's Python. The layer is discarded if that was removed or upgraded under it. */
async function soundPython(setup: Setup, core: string): Promise<Python | undefined> {
  if (!existsSync(core)) return undefined;
  const python = await inspect(setup, interpreter(core));
  if (python && core.endsWith(tagOf(python))) return python;
  await discardLayer(core);
  return undefined;
}

async function prepareCore(setup: Setup, requirements: string): Promise<[string, Python]> {
  // Machines with different processors may share a home folder.
  const stem = await layerFor(setup, "core", requirements, setup.chosenPython + process.arch);
  const layers = (await fs.readdir(setup.cwd)).map((name) => path.join(setup.cwd, name));
  for (const layer of layers.filter((each) => each.startsWith(stem))) {
    const python = await soundPython(setup, layer);
    if (python && hasWheels(python)) {
      await markUsed(layer);
      return [layer, python];
    }
  }
  setup.report("findingPython");
  const python = await choosePython(setup);
  const core = `${stem}-${tagOf(python)}`;
  await ensureLayer(core, async (draft) => {
    await run(setup, python.program, "-m", "venv", "--without-pip", draft);
    setup.report("installingCore");
    await install(setup, interpreter(draft), "-r", requirements);
  }).catch(blame(python));
  return [core, python];
}

/** What an installer says of a missing wheel does not tell the user what to do. */
function blame(python: Python): (error: unknown) => never {
  return (error) => {
    if (hasWheels(python) || error instanceof ProblemError) throw error;
    throw hostProblem("no_wheels", { python: tagOf(python), version: FETCHED });
  };
}

/** Makes whatever is missing for play to start, under `setup.cwd`. */
export async function prepareEnvironment(setup: Setup): Promise<Environment> {
  await fs.mkdir(setup.cwd, { recursive: true });
  const bundled = (name: string): string => path.join(setup.bundle, name);
  const wheel = bundled((await fs.readdir(setup.bundle)).find((name) => name.endsWith(".whl"))!);

  const [core, base] = await prepareCore(setup, bundled("core.txt"));
  const python = interpreter(core);

  const engine = await layerFor(setup, "engine", wheel);
  await ensureLayer(engine, (draft) => run(setup, python, "-m", "zipfile", "-e", wheel, draft));

  const later = async (name: string): Promise<[string, () => Promise<void>]> => {
    const pins = bundled(`${name}.txt`);
    const layer = `${await layerFor(setup, name, pins)}-${tagOf(base)}`;
    const fill = (draft: string): Promise<void> =>
      install(setup, python, "--target", draft, "-r", pins);
    return [layer, () => ensureLayer(layer, fill).catch(blame(base))];
  };
  const [extras, installExtras] = await later("extras");
  const [fetcher, installFetcher] = await later("katago");
  const layers = [engine, extras, fetcher];
  sweep(setup.cwd, [core, ...layers]).catch((error) => setup.log(`${String(error)}\n`));
  return {
    ...{ python, installExtras, installFetcher },
    variables: { ...pythonEnvironment(), PYTHONPATH: layers.join(path.delimiter) },
    hasWheels: hasWheels(base),
    hasExtras: existsSync(extras),
  };
}
