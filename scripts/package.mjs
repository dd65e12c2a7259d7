// npm run package [-- FILE.vsix] [--target TARGET | --all]
//
// The plain .vsix runs anywhere, and needs Python or uv. One for a single platform carries uv.
// --all builds the plain one and every other.

import path from "node:path";
import { parseArgs } from "node:util";

import { PLATFORMS } from "./platforms.mjs";
import { main } from "./programs.mjs";
import { buildVsix } from "./vsix.mjs";

const { values, positionals } = parseArgs({
  options: { target: { type: "string" }, all: { type: "boolean" } },
  allowPositionals: true,
});

await main(async () => {
  await buildVsix({ file: positionals[0] && path.resolve(positionals[0]), target: values.target });
  if (values.all) for (const { target } of PLATFORMS) await buildVsix({ target });
});
