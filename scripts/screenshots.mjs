// npm run screenshots: makes docs/images anew, from the packaged extension in real VS Code.
// Every view in both themes and languages, at a small size, also goes to test-results/.

import { installForDevelopment, runNodeTool } from "./dependencies.mjs";
import { main } from "./programs.mjs";
import { buildVsix } from "./vsix.mjs";

await main(async () => {
  installForDevelopment();
  await buildVsix();
  runNodeTool("@playwright/test/cli.js", ["test", "--project=screenshots"]);
});
