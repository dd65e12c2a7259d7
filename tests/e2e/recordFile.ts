// A record file in the workspace, and its tab.

import * as fs from "node:fs";
import * as path from "node:path";

import { expect, type Locator } from "@playwright/test";

import type { Editor } from "./editor";

export class RecordFile {
  readonly path: string;
  readonly tab: Locator;

  constructor(
    private readonly editor: Editor,
    readonly name: string,
    content?: string | Buffer,
  ) {
    this.path = path.join(editor.server.workspace, name);
    this.tab = editor.page.locator(".tab", { hasText: path.basename(name) });
    if (content !== undefined) this.write(content);
  }

  get text(): string {
    return fs.readFileSync(this.path, "utf8");
  }

  write(content: string | Buffer) {
    fs.mkdirSync(path.dirname(this.path), { recursive: true });
    fs.writeFileSync(this.path, content);
  }

  /** Through Go to File, so that VS Code chooses the editor. */
  async openTab() {
    const { page, quickInput } = this.editor;
    const rows = page.locator(".quick-input-list .monaco-list-row");
    // The list is redrawn as results come in, and closes if an editor takes the focus meanwhile.
    await expect(async () => {
      await page.locator(".part.statusbar").focus();
      await page.keyboard.press("Control+p");
      await quickInput.fill(this.path, { timeout: 5000 });
      await rows.filter({ hasText: path.basename(this.name) }).click({ timeout: 10_000 });
      await expect(this.tab).toBeVisible({ timeout: 5000 });
    }).toPass({ timeout: 60_000 });
  }

  async open(): Promise<this> {
    await this.openTab();
    await this.expectInFront();
    return this;
  }

  async expectInFront() {
    const title = this.editor.sidebar.locator("h1");
    await expect(title).toHaveText(path.basename(this.name), { timeout: 200_000 });
    await this.editor.board.canvas.waitFor();
  }

  async expectDirty(dirty: boolean) {
    await (dirty ? expect(this.tab) : expect(this.tab).not).toHaveClass(/\bdirty\b/);
  }

  async discard() {
    await this.editor.command("View: Revert and Close Editor");
    await expect(this.tab).toHaveCount(0);
  }
}
