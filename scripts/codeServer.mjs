// conda-forge's code-server, which is VS Code served to a browser.

import { existsSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";

import { run, which } from "./programs.mjs";

export const LATEST = "4.114.0";
/** VS Code 1.80, the oldest that the extension supports. */
export const OLDEST = "4.16.1";

export const CACHE = path.join(
  process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache"),
  "gos",
);
const prefix = (version) => path.join(CACHE, `code-server-${version}`);

/** The program and its first argument, or undefined. Its own wrapper would take any `node`. */
export function codeServerCommand(version) {
  const inside = (file) => path.join(prefix(version), file);
  if (!existsSync(inside(".installed"))) return undefined;
  return [inside("bin/node"), inside("share/code-server/out/node/entry.js")];
}

export const findConda = () => ["micromamba", "mamba", "conda"].map(which).find(Boolean);

/** Installs a package of conda-forge into a folder of its own, unless that has been done. */
export function installFromCondaForge(conda, spec, folder, env = {}) {
  const stamp = path.join(folder, ".installed");
  if (existsSync(stamp)) return;
  console.log(`Installing ${spec} in ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  const source = ["--override-channels", "--channel", "conda-forge", spec];
  run(conda, ["create", "--yes", "--quiet", "--prefix", folder, ...source], {
    env: { ...process.env, ...env },
  });
  writeFileSync(stamp, "");
}

export function installCodeServer(version, conda) {
  installFromCondaForge(conda, `code-server=${version}`, prefix(version));
  return codeServerCommand(version);
}

/** Flags that keep a code-server to `home`, and off the network. */
export function privateFlags(home) {
  const places = { config: "config.yaml", "user-data-dir": "user", "extensions-dir": "extensions" };
  return [
    ...Object.entries(places).flatMap(([flag, name]) => [`--${flag}`, path.join(home, name)]),
    ...["--disable-telemetry", "--disable-update-check", "--disable-proxy"],
  ];
}
