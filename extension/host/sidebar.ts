// The view in the activity bar. It shows whichever game is in front.

import * as vscode from "vscode";

import type { Page as PageName } from "../protocol/messages";
import type { Games } from "./games";
import type { Page, Pages } from "./pages";

export const SIDEBAR = "gos.sidebar";

export class Sidebar implements vscode.WebviewViewProvider {
  private page: Page | undefined;
  private wanted: Parameters<Sidebar["turnTo"]> | undefined;

  constructor(
    private readonly pages: Pages,
    private readonly games: Games,
  ) {
    games.onSwitch(() => this.page?.refresh());
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.page = this.pages.attach(view, "sidebar", () => this.games.active?.game);
    view.onDidDispose(() => (this.page = undefined));
    view.onDidChangeVisibility(() => this.pages.broadcastApp());
    if (this.wanted) this.turnTo(...this.wanted);
  }

  turnTo(page: PageName, record = false): void {
    this.wanted = this.page ? undefined : [page, record];
    this.page?.tell({ type: "page", page, record });
  }

  async show(page: PageName, record = false): Promise<void> {
    this.turnTo(page, record);
    await vscode.commands.executeCommand(`${SIDEBAR}.focus`);
  }
}
