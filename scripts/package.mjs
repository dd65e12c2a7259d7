// npm run package [-- FILE.vsix]

import path from "node:path";

import { main } from "./programs.mjs";
import { buildVsix } from "./vsix.mjs";

await main(() => buildVsix(process.argv[2] && path.resolve(process.argv[2])));
