// SGF files as boards. The engine holds the edits; VS Code decides when they are saved.

import * as fs from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";

import type { BoardCommand } from "../protocol/messages";
import { hostProblem } from "../protocol/problems";
import type { Engine } from "./engine";
import type { Games } from "./games";
import type { Page, Pages } from "./pages";
import { errorText } from "./speech";

export const SGF_EDITOR = "gos.sgf";

interface SgfDocument extends vscode.CustomDocument {
  game: string;
  edits: number;
  dirty: boolean;
  /** When the file was written, as of our last read or write. */
  written: number | undefined;
  shown?: { panel: vscode.WebviewPanel; page: Page };
}

export function localPath(uri: vscode.Uri): string {
  if (uri.scheme !== "file") throw hostProblem("not_local", { path: uri.toString(true) });
  return uri.fsPath;
}

async function writtenAt(file: string): Promise<number | undefined> {
  return (await fs.stat(file).catch(() => undefined))?.mtimeMs;
}

/** VS Code shows an error's message as it is, so that must be in the user's language. */
async function translated<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw new Error(errorText(error));
  }
}

export class SgfEditor implements vscode.CustomEditorProvider<SgfDocument> {
  private readonly documents = new Map<string, SgfDocument>();
  private readonly changes = new vscode.EventEmitter<{ document: SgfDocument }>();
  readonly onDidChangeCustomDocument = this.changes.event;

  constructor(
    private readonly engine: Engine,
    private readonly games: Games,
    private readonly pages: Pages,
  ) {
    games.onNews(({ game, message }) => {
      const document = this.documents.get(game);
      const edits = games.get(game)?.status.edits;
      if (!document || edits === undefined || edits === document.edits) return;
      document.edits = edits;
      if (message.type === "change") {
        document.dirty = true;
        this.changes.fire({ document });
      }
    });
  }

  tell(game: string, command: BoardCommand): void {
    const shown = this.documents.get(game)?.shown;
    shown?.panel.reveal(undefined, command.name === "reveal");
    shown?.page.tell({ type: "board", command });
  }

  openCustomDocument(
    uri: vscode.Uri,
    { backupId }: vscode.CustomDocumentOpenContext,
  ): Promise<SgfDocument> {
    return translated(async () => {
      const game = await this.read(localPath(uri), backupId);
      const dispose = (): void => {
        this.documents.delete(game);
        void this.games.close(game);
      };
      const written = await writtenAt(game);
      const document = { uri, game, edits: 0, dirty: backupId !== undefined, written, dispose };
      this.documents.set(game, document);
      return document;
    });
  }

  resolveCustomEditor(document: SgfDocument, panel: vscode.WebviewPanel): void {
    document.shown = { panel, page: this.pages.attach(panel, "board", () => document.game) };
    this.games.activate(document.game);
    panel.onDidChangeViewState(async () => {
      if (!panel.active) return;
      this.games.activate(document.game);
      // The text may have been edited meanwhile. If it no longer reads, the board stays as it is.
      if (!document.dirty && (await writtenAt(document.game)) !== document.written) {
        await this.revertCustomDocument(document).catch(() => undefined);
      }
    });
  }

  async saveCustomDocument(document: SgfDocument): Promise<void> {
    await this.saveCustomDocumentAs(document, document.uri);
    await this.markClean(document);
  }

  async saveCustomDocumentAs({ game }: SgfDocument, destination: vscode.Uri): Promise<void> {
    await translated(() =>
      this.engine.request("gos/store", { game, path: localPath(destination) }),
    );
  }

  async revertCustomDocument(document: SgfDocument): Promise<void> {
    await translated(() => this.read(document.game));
    await this.markClean(document);
  }

  async backupCustomDocument(
    { game }: SgfDocument,
    { destination }: vscode.CustomDocumentBackupContext,
  ): Promise<vscode.CustomDocumentBackup> {
    const backup = destination.fsPath;
    await fs.mkdir(path.dirname(backup), { recursive: true });
    await this.engine.request("gos/store", { game, path: backup });
    this.setBackup(game, backup);
    const discard = (): void => {
      if (this.games.get(game)?.backup === backup) this.setBackup(game, undefined);
      void fs.rm(backup, { force: true });
    };
    return { id: backup, delete: discard };
  }

  private async read(file: string, backup?: string): Promise<string> {
    const { game } = this.games.adopt(
      await this.engine.request("gos/open", { path: file, backup }),
    );
    this.setBackup(game, backup);
    return game;
  }

  private async markClean(document: SgfDocument): Promise<void> {
    document.dirty = false;
    this.setBackup(document.game, undefined);
    document.written = await writtenAt(document.game);
  }

  /** What a restarted engine reads, so that unsaved edits outlive it. */
  private setBackup(game: string, backup: string | undefined): void {
    const entry = this.games.get(game);
    if (entry) entry.backup = backup;
  }
}
