// Finding uv, and a Python for which every pinned library has a wheel.

import * as fs from "node:fs/promises";
import * as os from "node:os";
import * as path from "node:path";

import { hostProblem } from "../../protocol/problems";
// `npm test -- pins` holds this table against the pins.
import PLATFORMS from "./platforms.json";
import { attempt, type Runner } from "./run";

// On Windows, platform.machine() names the processor even under emulation. On macOS,
// get_platform() may name two.
const PROBE = `import json, platform, sys, sysconfig as c; print(json.dumps({
"program": sys.executable,
"platform": "darwin-" + platform.machine() if sys.platform == "darwin" else c.get_platform(),
"minor": sys.version_info[1] if sys.version_info[0] == 3 else 0,
"variant": "t" if c.get_config_var("Py_GIL_DISABLED") else
platform.python_implementation().replace("CPython", "")}))`.replaceAll("\n", " ");
const VERSIONS = ["3.13", "3.12", "3.11", "3.14", "3.15"];
// An editor started from the macOS Dock may have neither folder on its PATH.
const MACOS = ["/opt/homebrew/bin", "/usr/local/bin"];

const platforms: Partial<Record<string, { pythons: string[] }>> = PLATFORMS;

export interface Python {
  program: string;
  /** Such as 3.13, or 3.14t for a free-threaded build. */
  version: string;
  platform: string;
  /** Whether the engine's own code runs on it. */
  recent: boolean;
}

/** Names the binary interface, which decides what can be installed. */
export const tagOf = ({ platform, version }: Python): string => `${platform}-${version}`;

export function hasWheels({ platform, version }: Python): boolean {
  return platforms[platform]?.pythons.includes(version) ?? false;
}

export async function inspect(
  runner: Runner,
  program: string,
  ...flags: string[]
): Promise<Python | undefined> {
  // Start-up hooks may print lines of their own.
  const line = /^\{"program".*/m.exec(
    (await attempt(runner, program, ...flags, "-c", PROBE)) ?? "",
  );
  if (!line) return undefined;
  const { minor, variant, ...rest } = JSON.parse(line[0]) as Pick<
    Python,
    "program" | "platform"
  > & {
    minor: number;
    variant: string;
  };
  return { ...rest, version: `3.${minor}${variant}`, recent: minor >= 11 };
}

/** The one of `gos.pythonPath`. No other may stand in for it. */
export async function chosenPython(runner: Runner, program: string): Promise<Python> {
  const python = await inspect(runner, program);
  if (!python) throw hostProblem("not_python", { path: program });
  const known = platforms[python.platform]?.pythons;
  if (known ? hasWheels(python) : python.recent) return python;
  const versions = (known ?? [...VERSIONS].sort()).join(", ");
  throw hostProblem("wrong_python", { path: program, version: python.version, versions });
}

function usualCommands(): string[][] {
  if (process.platform === "win32") {
    return [["py"], ["python"], ["python3"], ...VERSIONS.map((version) => ["py", `-${version}`])];
  }
  const names = ["python3", "python", ...VERSIONS.map((version) => `python${version}`)];
  const folders = ["", ...(process.platform === "darwin" ? MACOS : [])];
  return folders.flatMap((folder) => names.map((name) => [path.join(folder, name)]));
}

/** The first with wheels, of `preferred` and then of PATH. Failing that, the first recent one. */
export async function findPython(runner: Runner, preferred: string[]): Promise<Python | undefined> {
  let fallback: Python | undefined;
  for (const [program, ...flags] of [...preferred.map((one) => [one]), ...usualCommands()]) {
    const python = await inspect(runner, program!, ...flags);
    if (python && hasWheels(python)) return python;
    if (python?.recent) fallback ??= python;
  }
  return fallback;
}

/** The user's own, or else the one that a .vsix for a single platform has in `bundle`. */
export async function findUv(runner: Runner, bundle: string): Promise<string | undefined> {
  const carried = path.join(bundle, "uv");
  // A .vsix that was made or unpacked on Windows has no file modes.
  await fs.chmod(carried, 0o755).catch(() => undefined);
  for (const program of ["uv", path.join(os.homedir(), ".local", "bin", "uv"), carried]) {
    if (await attempt(runner, program, "--version")) return program;
  }
  return undefined;
}
