// VS Code with GOs, driven as a person would.

import * as fs from "node:fs";
import * as path from "node:path";

import { expect, type Locator, type Page } from "@playwright/test";

import { Pages } from "./pages";
import type { Server } from "./server";

const SIDEBAR = '[src*="purpose=webviewView"]';

const inner = (page: Page, outer: string) =>
  page.frameLocator(`iframe.webview.ready${outer}:visible`).frameLocator("#active-frame");

export class Editor extends Pages {
  constructor(
    page: Page,
    readonly server: Server,
  ) {
    const games = path.join(server.workspace, "games");
    super(page, inner(page, SIDEBAR), inner(page, `:not(${SIDEBAR})`), games);
  }

  get tab(): Locator {
    return this.page.locator(".tab.active");
  }

  async open(withWorkspace = true) {
    const place = withWorkspace ? `folder=${encodeURIComponent(this.server.workspace)}` : "ew=true";
    await this.page.goto(`${this.server.url}?${place}`);
    await this.showSidebar();
  }

  async secondWindow(): Promise<Editor> {
    const other = new Editor(await this.page.context().newPage(), this.server);
    await other.open(false);
    return other;
  }

  async close() {
    await this.page.close({ runBeforeUnload: true });
  }

  async showSidebar() {
    const icon = this.page.locator('.activitybar a.action-label[aria-label^="GOs"]');
    await icon.waitFor({ timeout: 90_000 });
    if ((await icon.locator("..").getAttribute("aria-selected")) !== "true") await icon.click();
    await this.sidebar.locator("header").waitFor({ timeout: 90_000 });
  }

  /** Kills the engine, and waits until its successor is up. */
  async killEngine(meanwhile?: () => Promise<void>) {
    const killed = this.server.enginePid();
    process.kill(killed, "SIGKILL");
    await expect.poll(() => [killed, NaN].includes(this.server.enginePid())).toBe(false);
    await meanwhile?.();
    await this.fullyReady();
  }

  async reload() {
    const loaded = this.page.waitForEvent("load");
    await this.command("Developer: Reload Window");
    await loaded;
    await this.showSidebar();
  }

  /** A board that is still opening takes the focus and closes the palette, so that may reopen. */
  async command(title: string) {
    const row = this.page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first();
    await expect(async () => {
      await this.page.locator(".part.statusbar").focus();
      await this.page.keyboard.press("F1");
      await this.quickInput.fill(`>${title}`, { timeout: 3000 });
      await row.waitFor({ timeout: 3000 });
    }).toPass({ timeout: 30_000 });
    await row.click();
  }

  /** Renames the Explorer's focused row. A refresh of the tree closes the box, so it may reopen. */
  async rename(name: string) {
    const box = this.page.locator(".explorer-folders-view input");
    await expect(async () => {
      if (!(await box.isVisible())) await this.page.keyboard.press("F2");
      await box.fill(name, { timeout: 2000 });
      await box.press("Enter", { timeout: 2000 });
    }).toPass({ timeout: 30_000 });
  }

  toast(text: string): Locator {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  get quickInput(): Locator {
    return this.page.locator(".quick-input-box input");
  }

  /** Answers one of VS Code's file dialogs, which in a browser are input boxes. */
  async answerDialog(file: string) {
    await expect(this.quickInput).toHaveValue(/^\//);
    await expect(this.page.locator(".quick-input-list .monaco-list-row").first()).toBeVisible();
    await expect(async () => {
      await this.quickInput.fill(file, { timeout: 1000 });
      await this.page.waitForTimeout(400); // it lists the folder typed before it will accept
      await expect(this.quickInput).toHaveValue(file, { timeout: 100 });
    }).toPass({ timeout: 15_000 });
    // The first Enter on a folder may only step into it.
    await expect(async () => {
      if (await this.quickInput.isVisible())
        await this.quickInput.press("Enter", { timeout: 1000 });
      await expect(this.quickInput).toBeHidden({ timeout: 1500 });
    }).toPass({ timeout: 30_000 });
  }

  /** VS Code empties the file before it writes it, so a read may have to be repeated. */
  async settings(): Promise<Record<string, unknown>> {
    let settings = {};
    await expect(() => {
      settings = JSON.parse(fs.readFileSync(this.server.settingsFile, "utf8"));
    }).toPass({ timeout: 20_000 });
    return settings;
  }

  /** Changes user settings as VS Code's own settings editor does. Null removes one. */
  async setSettings(changes: object) {
    const request = this.server.settingsRequest;
    fs.writeFileSync(`${request}.draft`, JSON.stringify(changes));
    fs.renameSync(`${request}.draft`, request);
    await expect.poll(() => fs.existsSync(request), { timeout: 60_000 }).toBe(false);
  }

  async resetSettings() {
    // Those that name a program or an address are kept apart, with the machine.
    const apart = path.join(this.server.home, "user/Machine/settings.json");
    const machine = JSON.parse((fs.existsSync(apart) && fs.readFileSync(apart, "utf8")) || "{}");
    const changed = Object.entries({ ...machine, ...(await this.settings()) })
      .filter(([key, value]) => value !== this.server.baseSettings[key])
      .map(([key]) => [key, this.server.baseSettings[key] ?? null]);
    if (changed.length === 0) return;
    await this.setSettings(Object.fromEntries(changed));
    await expect(this.sidebar.locator("html")).toHaveAttribute("lang", "en");
  }
}
