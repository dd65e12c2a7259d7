// The platforms that GOs supports: checking the pins for each, and getting its build of uv.

import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";

import { pipInstall, venvProgram } from "./dependencies.mjs";
import { ROOT, run, Stop } from "./programs.mjs";

const table = path.join(ROOT, "extension/host/python/platforms.json");
export const PLATFORMS = Object.values(JSON.parse(readFileSync(table, "utf8")));
const PINNED = ["--require-hashes", "--no-deps", "--only-binary", ":all:"];

function inScratch(work) {
  const scratch = mkdtempSync(path.join(os.tmpdir(), "gos-pins-"));
  try {
    return work(scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Fails unless every pin has a wheel for each Python that the host would choose. */
export function checkPins() {
  const pins = ["core", "extras", "katago"].flatMap((part) => ["-r", `requirements/${part}.txt`]);
  for (const { target, uv, pythons } of PLATFORMS) {
    console.log(`${target}: Python ${pythons.join(", ")}`);
    for (const version of pythons) {
      const machine = ["--python-platform", uv, "--python-version", version];
      inScratch((scratch) => {
        const trial = ["--dry-run", "--quiet", "--target", scratch];
        run(venvProgram("uv"), ["pip", "install", ...trial, ...machine, ...PINNED, ...pins]);
      });
    }
  }
}

/** Puts the target's uv into `folder`, from its pinned wheel. Returns uv's licence. */
export function carryUv(target, folder) {
  const platform = PLATFORMS.find((each) => each.target === target);
  if (!platform) {
    throw new Stop(`No target "${target}". The targets: ${PLATFORMS.map((each) => each.target)}.`);
  }
  return inScratch((scratch) => {
    const place = ["--target", scratch, "--platform", platform.wheel];
    pipInstall(...place, ...PINNED, "-r", "requirements/uv.txt");
    const files = readdirSync(scratch, { recursive: true }).map((file) => path.join(scratch, file));
    const program = files.find((file) => /(bin|Scripts)[\\/]uv(\.exe)?$/.test(file));
    cpSync(program, path.join(folder, path.basename(program)));
    return readFileSync(
      files.find((file) => file.endsWith("LICENSE-MIT")),
      "utf8",
    );
  });
}
