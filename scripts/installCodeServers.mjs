// Installs the two versions of VS Code that the end-to-end tests run in.

import { findConda, installCodeServer, LATEST, OLDEST } from "./codeServer.mjs";
import { main, Stop } from "./programs.mjs";

await main(() => {
  const conda = findConda();
  if (!conda) throw new Stop("This needs micromamba, mamba or conda on PATH.");
  for (const version of [LATEST, OLDEST]) installCodeServer(version, conda);
});
