// The sidebar and the board, driven as a person would, in whichever host.

import * as fs from "node:fs";
import * as path from "node:path";

import { expect, type FrameLocator, type Locator, type Page } from "@playwright/test";

import { AXIS_NAMES } from "../../extension/protocol/wire";
import { Board } from "./board";

export interface GameOptions {
  name?: string;
  dimension?: number;
  size?: number | number[];
  crystal?: number;
  seed?: number;
  /** The names of the axes that wrap. */
  wrap?: string;
  handicap?: number;
  /** Makes it a game against the computer, at this level. */
  level?: string;
  computer?: "Black" | "White";
  friend?: boolean;
}

export abstract class Pages {
  readonly board: Board;

  constructor(
    readonly page: Page,
    readonly sidebar: FrameLocator,
    /** The board in front, be it a game folder's or an SGF file's. */
    readonly panel: FrameLocator,
    readonly games: string,
  ) {
    this.board = new Board(panel);
  }

  /** The one that is in front. */
  abstract get tab(): Locator;

  /** Until the engine is set up, with its search compiled and the providers' libraries in. */
  async fullyReady() {
    await expect(this.sidebar.locator("aside .notice.busy")).toHaveCount(0, { timeout: 400_000 });
    await expect(this.sidebar.locator("aside")).toBeEmpty();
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
    for (const axis of options.wrap ?? "") await this.field(`Wrap round ${axis}`).check();
    if (options.friend) await this.field("Mode").selectOption("friend");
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
    await expect(this.tab).toContainText(name);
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
