// Finding uv, and a Python of 3.11 or newer.

import * as os from "node:os";
import * as path from "node:path";

import { attempt, type Runner } from "./run";

const PROBE = "import sys; print(sys.executable if sys.version_info >= (3, 11) else '')";
const VERSIONED = ["3.13", "3.12", "3.11", "3.14"].map((version) => `python${version}`);
// An editor started from the macOS Dock may have neither folder on its PATH.
const MACOS = ["/opt/homebrew/bin/python3", "/usr/local/bin/python3"];

export async function findUv(runner: Runner): Promise<string | undefined> {
  for (const program of ["uv", path.join(os.homedir(), ".local", "bin", "uv")]) {
    if (await attempt(runner, program, "--version")) return program;
  }
  return undefined;
}

/** The first that will do: of `preferred`, then of those on PATH. */
export async function findPython(runner: Runner, preferred: string[]): Promise<string | undefined> {
  const usual =
    process.platform === "win32"
      ? ["py", "python", "python3"]
      : ["python3", "python", ...VERSIONED, ...(process.platform === "darwin" ? MACOS : [])];
  for (const program of [...preferred, ...usual]) {
    const found = await attempt(runner, program, "-c", PROBE);
    if (found) return found;
  }
  return undefined;
}
