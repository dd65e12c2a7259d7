// The one game folder that a window plays at a time, and the panel with its board.

import * as vscode from "vscode";

import type { BoardCommand } from "../protocol/messages";
import type { Snapshot } from "../protocol/wire";
import type { Engine } from "./engine";
import type { Games } from "./games";
import type { Page, Pages } from "./pages";
import type { Views } from "./views";

export const BOARD_PANEL = "gos.board";
const REMEMBERED = "game";

export class BoardPanel implements vscode.WebviewPanelSerializer {
  game: string | undefined;
  private shown: { panel: vscode.WebviewPanel; page: Page } | undefined;
  private restoring: Promise<void> | undefined;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly engine: Engine,
    private readonly games: Games,
    private readonly pages: Pages,
    private readonly views: Views,
  ) {
    games.onNews(() => this.attend());
    games.onSwitch(() => {
      if (this.game === undefined || games.get(this.game)) return;
      this.remember(undefined);
      this.shown?.panel.dispose();
    });
  }

  /** Makes this the window's game, in place of the one before. */
  take(snapshot: Snapshot): void {
    const before = this.game;
    this.remember(snapshot.game);
    this.games.adopt(snapshot);
    this.games.activate(snapshot.game);
    if (this.shown) this.shown.panel.title = snapshot.name;
    if (before !== undefined && before !== snapshot.game) void this.games.close(before);
  }

  tell(command: BoardCommand): void {
    const title = this.games.get(this.game ?? "")?.name;
    if (title === undefined) return;
    const preserveFocus = command.name === "reveal";
    // Merely pointing at a list neither opens a tab nor takes the focus.
    if (command.name === "preview") return this.shown?.page.tell({ type: "board", command });
    if (this.shown) {
      this.shown.panel.reveal(undefined, preserveFocus);
    } else {
      const where = { viewColumn: vscode.ViewColumn.Active, preserveFocus };
      this.attach(vscode.window.createWebviewPanel(BOARD_PANEL, title, where));
    }
    this.shown?.page.tell({ type: "board", command });
  }

  /** Reopens the game that the window had before it was reloaded. */
  restore(path = this.context.workspaceState.get<string>(REMEMBERED)): Promise<void> {
    if (path === undefined) return Promise.resolve();
    return (this.restoring ??= this.reopen(path));
  }

  async deserializeWebviewPanel(panel: vscode.WebviewPanel, state: unknown): Promise<void> {
    const { game } = Object(state) as { game?: string };
    if (this.game === undefined) await this.restore(game);
    if (this.shown || this.game === undefined) panel.dispose();
    else this.attach(panel);
  }

  private async reopen(path: string): Promise<void> {
    try {
      const { place } = await this.views.get(path);
      const snapshot = await this.engine.request("gos/open", { path, place });
      if (this.game === undefined) {
        this.remember(snapshot.game);
        this.games.adopt(snapshot);
        // The tab in front may be a file's.
        this.games.offer(snapshot.game);
      } else if (this.game !== snapshot.game) await this.games.close(snapshot.game);
    } catch {
      // The recent games still list it, and say what is wrong when it is asked for.
      if (this.game === undefined) this.remember(undefined);
    }
  }

  /** No clock runs against a player who cannot see it. */
  private attend(): void {
    const [game, present] = [this.games.get(this.game ?? ""), !!this.shown?.panel.visible];
    if (!game?.clock || game.status.present === present) return;
    this.engine.request("gos/attend", { game: game.game, present }).catch(() => undefined);
  }

  private remember(game: string | undefined): void {
    this.game = game;
    void this.context.workspaceState.update(REMEMBERED, game);
  }

  private attach(panel: vscode.WebviewPanel): void {
    panel.title = this.games.get(this.game ?? "")?.name ?? panel.title;
    panel.iconPath = vscode.Uri.joinPath(this.context.extensionUri, "media/icon.png");
    this.shown = { panel, page: this.pages.attach(panel, "board", () => this.game) };
    if (panel.active) this.games.activate(this.game ?? "");
    panel.onDidChangeViewState(() => {
      if (panel.active) this.games.activate(this.game ?? "");
      this.attend();
    });
    panel.onDidDispose(() => {
      this.shown = undefined;
      this.attend();
    });
    this.attend();
  }
}
