// One browser, and one VS Code or `gos web`, for all the tests of a project.

import { type Browser, chromium, type Page, test as base } from "@playwright/test";

import { codeServerCommand } from "../../scripts/codeServer.mjs";
import { which } from "../../scripts/programs.mjs";
import { Editor } from "./editor";
import { Server } from "./server";
import { Site, Tab } from "./site";

export { expect } from "@playwright/test";

const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--host-resolver-rules=MAP *.example.com 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

/** Without it the test is skipped, or under CI=true fails. */
export function needs<Found>(found: Found, installLine: string): NonNullable<Found> {
  const message = `Missing. Install it with: ${installLine}`;
  if (!found && process.env.CI === "true") throw new Error(message);
  if (!found) console.log(message);
  base.skip(!found, message);
  return found!;
}

interface Shared {
  version: string;
  chrome: Browser;
  shared: Editor;
  site: Site;
}

async function desktop(chrome: Browser): Promise<Page> {
  const context = await chrome.newContext({
    viewport: { width: 1280, height: 800 },
    deviceScaleFactor: Number(process.env.GOS_E2E_SCALE ?? 1),
    permissions: ["clipboard-read", "clipboard-write"],
    reducedMotion: "reduce",
  });
  context.setDefaultTimeout(30_000);
  return context.newPage();
}

export const test = base.extend<{ editor: Editor; tab: Tab }, Shared>({
  version: ["", { option: true, scope: "worker" }],
  chrome: [
    async ({ headless }, use) => {
      const executablePath = needs(
        ["chromium", "chromium-browser", "google-chrome"].map(which).find(Boolean),
        "apt-get install chromium fonts-noto-cjk",
      );
      const chrome = await chromium.launch({ executablePath, headless, args: OFFLINE });
      await use(chrome);
      await chrome.close();
    },
    { scope: "worker" },
  ],
  shared: [
    async ({ version, chrome }, use) => {
      needs(codeServerCommand(version), "node scripts/installTestPrograms.mjs");
      const server = new Server();
      try {
        await server.start(version);
        const editor = new Editor(await desktop(chrome), server);
        await editor.open();
        await use(editor);
      } finally {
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
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from it
    async ({}, use) => {
      const site = new Site();
      await site.start();
      await use(site);
      await site.stop();
    },
    { scope: "worker", timeout: 240_000 },
  ],
  tab: async ({ chrome, site }, use, info) => {
    const tab = new Tab(await desktop(chrome), site.games);
    const errors: unknown[] = [];
    tab.page.on("pageerror", (error) => errors.push(error));
    site.reset();
    await tab.page.goto(site.url);
    await tab.sidebar.locator("header").waitFor();
    await use(tab);
    await tab.page.screenshot({ path: info.outputPath("end.png") });
    await tab.page.context().close();
    base.expect(errors).toEqual([]);
  },
});
