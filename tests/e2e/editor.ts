// VS Code with GOs, driven as a person would.

import * as fs from "node:fs";
import * as path from "node:path";

import { expect, type FrameLocator, type Locator, type Page } from "@playwright/test";

import { AXIS_NAMES } from "../../extension/protocol/wire";
import { Board } from "./board";
import type { Server } from "./server";

export interface GameOptions {
  name?: string;
  dimension?: number;
  size?: number | number[];
  crystal?: number;
  seed?: number;
  handicap?: number;
  /** Makes it a game against the computer, at this level. */
  level?: string;
  computer?: "Black" | "White";
}

const SIDEBAR = '[src*="purpose=webviewView"]';

export class Editor {
  readonly sidebar: FrameLocator;
  /** The board in front, be it a game folder's or an SGF file's. */
  readonly panel: FrameLocator;
  readonly board: Board;
  readonly games: string;

  constructor(
    readonly page: Page,
    readonly server: Server,
  ) {
    const inner = (outer: string) =>
      page.frameLocator(`iframe.webview.ready${outer}:visible`).frameLocator("#active-frame");
    this.sidebar = inner(SIDEBAR);
    this.panel = inner(`:not(${SIDEBAR})`);
    this.board = new Board(this.panel);
    this.games = path.join(server.workspace, "games");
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

  /** Until the engine is set up, with its search compiled and the providers' libraries in. */
  async fullyReady() {
    await expect(this.sidebar.locator("aside .notice.busy")).toHaveCount(0, { timeout: 400_000 });
    await expect(this.sidebar.locator("aside")).toBeEmpty();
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
    const changed = Object.entries(await this.settings())
      .filter(([key, value]) => value !== this.server.baseSettings[key])
      .map(([key]) => [key, this.server.baseSettings[key] ?? null]);
    if (changed.length === 0) return;
    await this.setSettings(Object.fromEntries(changed));
    await expect(this.sidebar.locator("html")).toHaveAttribute("lang", "en");
  }

  button(name: string): Locator {
    return this.sidebar.getByRole("button", { name, exact: true });
  }

  field(label: string): Locator {
    return this.sidebar.getByLabel(label, { exact: true });
  }

  /** Its first line. While the player looks back, the computer's state is a second. */
  get standing(): Locator {
    return this.sidebar.locator(".standing").first();
  }

  get alert(): Locator {
    return this.sidebar.getByRole("alert");
  }

  get history(): Locator {
    return this.sidebar.getByRole("listbox").getByRole("option");
  }

  async goHome() {
    const up = this.sidebar.locator("header").getByRole("button", { name: /^(Back|Home)$/ });
    await expect(async () => {
      if (await up.isVisible()) await up.click({ timeout: 2000 });
      await expect(this.button("Create New Game")).toBeVisible({ timeout: 500 });
    }).toPass({ timeout: 60_000 });
  }

  /** Opens the form with its rare options unfolded. What is left in it from before stays. */
  async fillForm(options: GameOptions = {}) {
    const { name, dimension, size, crystal, seed, handicap, level, computer } = options;
    await this.goHome();
    await this.button("Create New Game").click();
    const more = this.button("More options");
    if ((await more.getAttribute("aria-expanded")) === "false") await more.click();
    await expect(this.field("Name")).not.toHaveValue("", { timeout: 200_000 });
    if (name !== undefined) await this.field("Name").fill(name);
    const sides = Array.isArray(size) ? size : [];
    const choices = {
      Dimension: dimension ?? (sides.length || undefined),
      Size: sides.length ? 0 : size,
      ...Object.fromEntries(sides.map((side, axis) => [AXIS_NAMES[axis], side])),
      Board: crystal,
      Handicap: handicap,
    };
    for (const [label, value] of Object.entries(choices)) {
      if (value !== undefined) await this.field(label).selectOption({ value: String(value) });
    }
    if (seed !== undefined) await this.field("Seed").fill(String(seed));
    if (level) {
      await this.field("Mode").selectOption("pve");
      await this.field("Difficulty").selectOption(level);
      await this.field("The computer plays").selectOption({ label: computer ?? "White" });
    }
  }

  /** Starts the game of the form, and returns its folder. */
  async startGame(): Promise<string> {
    const name = await this.field("Name").inputValue();
    const parent = await this.field("Save location").inputValue();
    await this.button("Start Game").click();
    await expect(this.sidebar.locator("h1")).toHaveText(name);
    await expect(this.page.locator(".tab.active")).toContainText(name);
    await this.panel.locator("canvas").first().waitFor();
    return path.join(parent, name);
  }

  async newGame(options: GameOptions = {}): Promise<string> {
    await this.fillForm(options);
    return this.startGame();
  }

  get entry(): Locator {
    return this.sidebar.locator("input[name=point]");
  }

  /** Types a point in the sidebar once it is the player's turn, whatever comes of it. */
  async type(point: string) {
    await this.sidebar.locator("input[name=point] + button.primary, .count").waitFor();
    await this.entry.fill(point);
    await this.entry.press("Enter");
  }

  /** Types each move, and waits until it is accepted. */
  async play(...points: string[]) {
    for (const point of points) {
      await this.type(point);
      await expect(this.entry).toHaveValue("");
    }
  }

  saved(folder: string, file = "history.json") {
    return JSON.parse(fs.readFileSync(path.join(folder, file), "utf8"));
  }
}
