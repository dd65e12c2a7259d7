// Installs what the tests need and Debian lacks: two versions of VS Code, nginx, KataGo, PyTorch,
// Ray and Jupyter's kernel.

import path from "node:path";

import { CACHE, findConda, installCodeServer, installFromCondaForge } from "./codeServer.mjs";
import { LATEST, OLDEST } from "./codeServer.mjs";
import { installForDevelopment, installPython, pipInstall, PYTHON } from "./dependencies.mjs";
import { main, run, Stop } from "./programs.mjs";

await main(() => {
  const conda = findConda();
  if (!conda) throw new Stop("This needs micromamba, mamba or conda on PATH.");
  for (const version of [LATEST, OLDEST]) installCodeServer(version, conda);
  installFromCondaForge(conda, "nginx", path.join(CACHE, "nginx"));
  installForDevelopment();
  // As a user gets it, but into a folder of the tests' own, where it is nobody's analyst.
  const env = { ...process.env, GOS_KATAGO_HOME: path.join(CACHE, "katago-home") };
  run(PYTHON, ["-m", "gos_engine", "katago", "install", "--yes"], { env });
  installPython("research");
  // Without hashes, so that pip can take a build for the CPU where it knows of one.
  pipInstall("torch==2.13.0");
});
