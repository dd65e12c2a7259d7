// Building the .vsix: the bundles, the engine's wheel, and the pins that the host installs.

import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";

import { installNodeModules, installPython, PYTHON, runNodeTool } from "./dependencies.mjs";
import { withPaletteTwins } from "./palette.mjs";
import { carryUv } from "./platforms.mjs";
import { ROOT, run } from "./programs.mjs";

const readJson = (file) => JSON.parse(readFileSync(path.join(ROOT, file), "utf8"));
const manifest = readJson("package.json");
export const VSIX = path.join(ROOT, `${manifest.name}-${manifest.version}.vsix`);

const COPIES = {
  LICENSE: "LICENSE.txt",
  "extension/README.md": "README.md",
  "extension/package.nls.json": "package.nls.json",
  "extension/package.nls.zh-cn.json": "package.nls.zh-cn.json",
  "extension/media/icon.png": "media/icon.png",
  "extension/media/activity.svg": "media/activity.svg",
  "requirements/core.txt": "dist/engine/core.txt",
  "requirements/extras.txt": "dist/engine/extras.txt",
  "requirements/katago.txt": "dist/engine/katago.txt",
  ...Object.fromEntries(
    manifest.contributes.walkthroughs[0].steps.map(({ media: { image } }) => [
      `docs/images/${path.basename(image)}`,
      image,
    ]),
  ),
};

function writeManifest(stage) {
  const shipped = { ...manifest, files: ["dist", "media", "package.nls*.json", "*.md", "*.txt"] };
  shipped.contributes = withPaletteTwins(manifest.contributes, {
    en: readJson("extension/package.nls.json"),
    zh: readJson("extension/package.nls.zh-cn.json"),
  });
  for (const key of ["scripts", "devDependencies", "private"]) delete shipped[key];
  writeFileSync(path.join(stage, "package.json"), JSON.stringify(shipped, null, 2));
}

/** With a `target` such as linux-x64, it is for that platform alone, and carries uv. */
export async function buildVsix({ target, file } = {}) {
  file ??= target ? VSIX.replace(/\.vsix$/, `-${target}.vsix`) : VSIX;
  installNodeModules();
  installPython("build");
  const stage = mkdtempSync(path.join(os.tmpdir(), "gos-vsix-"));
  try {
    // Imported late, because esbuild may only just have been installed.
    const { bundle, notices } = await import("./bundle.mjs");
    await bundle(ROOT, path.join(stage, "dist"));
    const wheels = path.join(stage, "dist", "engine");
    const build = "import sys, hatchling.build as backend; backend.build_wheel(sys.argv[1])";
    mkdirSync(wheels);
    run(PYTHON, ["-c", build, wheels], { env: { ...process.env, GOS_NODE: process.execPath } });
    for (const [from, to] of Object.entries(COPIES)) {
      mkdirSync(path.dirname(path.join(stage, to)), { recursive: true });
      cpSync(path.join(ROOT, from), path.join(stage, to));
    }
    writeManifest(stage);
    const licences = [...notices(), ...(target ? [`uv\n\n${carryUv(target, wheels)}`] : [])];
    writeFileSync(path.join(stage, "ThirdPartyNotices.txt"), licences.join("\n\n----\n\n"));
    const flags = ["--no-dependencies", "--allow-missing-repository", "--out", file];
    if (target) flags.push("--target", target);
    runNodeTool("@vscode/vsce/vsce", ["package", ...flags], {
      cwd: stage,
      stdio: ["ignore", "ignore", "inherit"],
    });
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
  console.log(`Built ${file}`);
  return file;
}
