// A `gos web` of our own, and the browser tabs of its owner and of a friend.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";

import { type Browser, expect, type Locator, type Page } from "@playwright/test";

import type { Point } from "../../extension/protocol/wire";
import { PYTHON } from "../../scripts/dependencies.mjs";
import { ROOT } from "../../scripts/programs.mjs";
import { Pages } from "./pages";
import { printed, PROVIDER_VARIABLE } from "./server";

export class Site {
  readonly home = fs.mkdtempSync(path.join(os.tmpdir(), "gos-web-"));
  readonly games = path.join(this.home, "games");
  url = "";
  private child?: ChildProcess;

  async start(...parameters: string[]): Promise<void> {
    const inherited = Object.entries(process.env).filter(([name]) => !PROVIDER_VARIABLE.test(name));
    const env = {
      ...Object.fromEntries(inherited),
      GOS_PROGRESS: path.join(this.home, "progress.json"),
      GOS_KATAGO_HOME: path.join(this.home, "katago"),
      GOS_PRIVATE: this.home,
    };
    const command = ["-m", "gos_engine", "web", "--no-open", "--port", "0", "--folder", this.games];
    this.reset();
    this.child = spawn(PYTHON, [...command, ...parameters], {
      env,
      cwd: ROOT,
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.url = await printed(this.child, /http:\S+#\w{32}/);
  }

  reset(): void {
    const settings = { listen: "127.0.0.1:0" };
    fs.writeFileSync(path.join(this.home, "web-settings.json"), JSON.stringify({ settings }));
  }

  async stop(): Promise<void> {
    if (this.child?.kill()) await once(this.child, "exit");
    fs.rmSync(this.home, { recursive: true, maxRetries: 5 });
  }
}

export class Tab extends Pages {
  constructor(page: Page, games = "") {
    super(page, page.frameLocator("iframe.sidebar"), page.frameLocator("iframe.main"), games);
  }

  get tab(): Locator {
    return this.page.locator("nav .main");
  }

  get banner(): Locator {
    return this.page.locator(".banner");
  }
}

export class Phone extends Tab {
  static async open(browser: Browser, link: string, look = {}): Promise<Phone> {
    const context = await browser.newContext({
      viewport: { width: 360, height: 640 },
      deviceScaleFactor: 2,
      hasTouch: true,
      isMobile: true,
      reducedMotion: "reduce",
      ...look,
    });
    context.setDefaultTimeout(30_000);
    const phone = new Phone(await context.newPage());
    await phone.page.goto(link);
    return phone;
  }

  async tap(point: Point): Promise<void> {
    await this.board.showSlice(point);
    await this.board.canvas.tap({ position: (await this.board.placeOf(point))! });
  }

  /** The first tap only shows the stone. */
  async put(point: Point): Promise<void> {
    await expect(this.panel.locator(".status-bar .pass")).toBeEnabled();
    const before = await this.board.announcement.textContent();
    await this.tap(point);
    await expect.poll(() => this.board.marks("ghost")).toMatchObject([{ point }]);
    await expect(this.board.announcement).toHaveText(before!);
    await this.tap(point);
    await expect(this.board.announcement).not.toHaveText(before!);
  }

  async turnTo(pane: "board" | "sidebar"): Promise<void> {
    await this.page.locator(`nav .${pane}`).tap();
  }

  async close(): Promise<void> {
    await this.page.context().close();
  }
}
