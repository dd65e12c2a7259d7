// Installs what the tests need and Debian lacks: two versions of VS Code, KataGo and PyTorch.

import path from "node:path";

import { CACHE, findConda, installCodeServer, installFromCondaForge } from "./codeServer.mjs";
import { LATEST, OLDEST } from "./codeServer.mjs";
import { installForDevelopment, pipInstall } from "./dependencies.mjs";
import { main, Stop } from "./programs.mjs";

await main(() => {
  const conda = findConda();
  if (!conda) throw new Stop("This needs micromamba, mamba or conda on PATH.");
  for (const version of [LATEST, OLDEST]) installCodeServer(version, conda);
  installFromCondaForge(conda, "katago=*=cpu*", path.join(CACHE, "katago"));
  installForDevelopment();
  // Without hashes, so that pip can take a build for the CPU where it knows of one.
  pipInstall("torch==2.13.0");
});
