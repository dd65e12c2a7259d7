// Finding and running outside programs, the same way on every system.

import { spawn, spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const WINDOWS = process.platform === "win32";

/** A failure that is said in one line, without a stack. */
export class Stop extends Error {}

export function which(name) {
  const suffixes = WINDOWS ? [".exe", ".cmd", ".bat"] : [""];
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(Boolean);
  const files = folders.flatMap((folder) => suffixes.map((end) => path.join(folder, name + end)));
  return files.find((file) => {
    try {
      return statSync(file).isFile();
    } catch {
      return false;
    }
  });
}

function start(how, program, parameters, options) {
  if (!/\.(cmd|bat)$/i.test(program)) return how(program, parameters, options);
  // Windows runs batch files only through its shell.
  const line = [program, ...parameters].map((part) => `"${part}"`).join(" ");
  return how(line, { ...options, shell: true });
}

/** Starts a program, and does not wait for it. */
export const launch = (...call) => start(spawn, ...call);
const complete = (...call) => start(spawnSync, ...call);

export function run(program, parameters, options = {}) {
  const { status, error } = complete(program, parameters, {
    cwd: ROOT,
    stdio: "inherit",
    ...options,
  });
  const name = [path.basename(program), ...parameters.slice(0, 2)].join(" ");
  if (status !== 0) throw new Stop(`${name} failed${error ? `: ${error.message}` : "."}`);
}

/** What a program prints, or undefined if it is missing or fails. */
export function output(program, parameters) {
  const { status, stdout } = complete(program, parameters, { cwd: ROOT, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

export async function main(work) {
  try {
    if (Number.parseInt(process.versions.node) < 20) throw new Stop("GOs needs Node 20 or newer.");
    await work();
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
