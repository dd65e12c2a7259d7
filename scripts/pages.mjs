// Builds the pages that the engine serves to browsers, into its package. The wheel's build runs it.

import { installNodeModules } from "./dependencies.mjs";
import { main } from "./programs.mjs";

await main(async () => {
  installNodeModules();
  // Imported late, because esbuild may only just have been installed.
  await (await import("./bundle.mjs")).bundleForBrowsers();
});
