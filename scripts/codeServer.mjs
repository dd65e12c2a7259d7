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
const stamp = (version) => path.join(prefix(version), ".installed");

/** The program and its first argument, or undefined. Its own wrapper would take any `node`. */
export function codeServerCommand(version) {
  if (!existsSync(stamp(version))) return undefined;
  const inside = (file) => path.join(prefix(version), file);
  return [inside("bin/node"), inside("share/code-server/out/node/entry.js")];
}

export const findConda = () => ["micromamba", "mamba", "conda"].map(which).find(Boolean);

export function installCodeServer(version, conda) {
  if (!codeServerCommand(version)) {
    console.log(`Installing code-server ${version} in ${prefix(version)}`);
    rmSync(prefix(version), { recursive: true, force: true });
    const source = ["--override-channels", "--channel", "conda-forge", `code-server=${version}`];
    run(conda, ["create", "--yes", "--quiet", "--prefix", prefix(version), ...source]);
    writeFileSync(stamp(version), "");
  }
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
