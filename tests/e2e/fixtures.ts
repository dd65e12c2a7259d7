// One browser and one VS Code for all the tests of a project.

import { chromium, test as base } from "@playwright/test";

import { codeServerCommand } from "../../scripts/codeServer.mjs";
import { which } from "../../scripts/programs.mjs";
import { Editor } from "./editor";
import { Server } from "./server";

export { expect } from "@playwright/test";

const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

/** Without it the test is skipped, or under CI=true fails. */
export function needs<Found>(found: Found, installLine: string): NonNullable<Found> {
  const message = `Missing. Install it with: ${installLine}`;
  if (!found && process.env.CI === "true") throw new Error(message);
  if (!found) console.log(message);
  base.skip(!found, message);
  return found!;
}

export const test = base.extend<{ editor: Editor }, { version: string; shared: Editor }>({
  version: ["", { option: true, scope: "worker" }],
  shared: [
    async ({ version }, use) => {
      const executablePath = needs(
        ["chromium", "chromium-browser", "google-chrome"].map(which).find(Boolean),
        "apt-get install chromium fonts-noto-cjk",
      );
      needs(codeServerCommand(version), "node scripts/installTestPrograms.mjs");
      const server = new Server();
      const browser = await chromium.launch({ executablePath, args: OFFLINE });
      try {
        await server.start(version);
        const context = await browser.newContext({
          viewport: { width: 1280, height: 800 },
          deviceScaleFactor: Number(process.env.GOS_E2E_SCALE ?? 1),
          permissions: ["clipboard-read", "clipboard-write"],
          reducedMotion: "reduce",
        });
        context.setDefaultTimeout(30_000);
        const editor = new Editor(await context.newPage(), server);
        await editor.open();
        await use(editor);
      } finally {
        await browser.close();
        await server.stop();
      }
    },
    { scope: "worker", timeout: 240_000 },
  ],
  editor: async ({ shared }, use, info) => {
    await use(shared);
    await shared.page.screenshot({ path: info.outputPath("end.png") });
    if (info.status === "passed") await shared.resetSettings();
  },
});
