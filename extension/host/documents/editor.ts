// Record files as VS Code's custom editor: their tabs, and what VS Code asks of them.

import { existsSync } from "node:fs";
import * as vscode from "vscode";

import type { BoardCommand } from "../../protocol/messages";
import { problemOf } from "../../protocol/problems";
import type { Engine } from "../engine";
import type { Games } from "../games";
import type { Page, Pages } from "../pages";
import { localPath } from "../paths";
import { Queue } from "../queue";
import { errorText, showError } from "../speech";
import type { Views } from "../views";
import { RecordDocument, type DocumentEvent, type Services } from "./document";
import { backupId, draftOf, type Draft, type Drafts } from "./drafts";
import { askAboutConflict, offerSgf, remindOfSgf } from "./questions";

export const SGF_EDITOR = "gos.sgf";

export async function openAsBoard(uri: vscode.Uri, preserveFocus = false): Promise<void> {
  const options = { preserveFocus, preview: false };
  await vscode.commands.executeCommand("vscode.openWith", uri, SGF_EDITOR, options);
}

/** VS Code shows an error's message as it is, so that must be in the user's language. */
function translated(error: unknown): never {
  throw new Error(errorText(error));
}

function savesByItself(uri: vscode.Uri): boolean {
  return vscode.workspace.getConfiguration("files", uri).get("autoSave") !== "off";
}

export class RecordEditor implements vscode.CustomEditorProvider<RecordDocument> {
  /** Edits that wait for their file to be opened, by its URI. */
  readonly inherited = new Map<string, Draft>();
  /** A diff may show a document that has a tab of its own too. */
  private readonly tabs = new Map<RecordDocument, Map<vscode.WebviewPanel, Page>>();
  private readonly closing = new Set<RecordDocument>();
  private readonly overwriting = new WeakSet<RecordDocument>();
  private readonly declined = new WeakSet<RecordDocument>();
  private readonly changes = new vscode.EventEmitter<DocumentEvent>();
  readonly onDidChangeCustomDocument = this.changes.event;
  private readonly services: Services;
  private readonly turns = new Queue();

  constructor(
    engine: Engine,
    private readonly games: Games,
    private readonly pages: Pages,
    views: Views,
    drafts: Drafts,
  ) {
    this.services = {
      request: engine.request,
      games,
      views,
      drafts,
      queue: new Queue(),
      announce: (event) => this.changes.fire(event),
      drained: () => pages.drained(),
      onRead: (document) => this.show(document),
      onDispose: (document) => void this.close(document).catch(showError),
    };
    games.onNews(({ game }) => {
      const status = games.get(game)?.status;
      const document = [...this.closing, ...this.documents].find((each) => each.game === game);
      if (status) document?.follow(status);
    });
    engine.greet(async (_, request) => {
      for (const document of this.documents) await document.revive(request);
    });
  }

  get documents(): RecordDocument[] {
    return [...this.tabs.keys()];
  }

  /** The one whose tab is in front, even if it is refused. */
  get active(): RecordDocument | undefined {
    return this.documents.find((document) => this.isActive(document));
  }

  find(game: string): RecordDocument | undefined {
    return this.documents.find((document) => document.game === game);
  }

  /** Resolves once every opening, save and undo that was asked for has ended. */
  settled(): Promise<void> {
    return this.services.queue.add(() => undefined);
  }

  tell(game: string, command: BoardCommand): void {
    const [panel, page] = [...(this.tabs.get(this.find(game)!) ?? [])].at(-1) ?? [];
    if (command.name !== "preview") panel?.reveal(undefined, command.name === "reveal");
    page?.tell({ type: "board", command });
  }

  /** Undo and Redo go through VS Code, whose stack must stay in step with the engine's. */
  turn(document: RecordDocument, way: "undo" | "redo", takeFocus: boolean): Promise<void> {
    return this.turns.add(async () => {
      await this.settled();
      const state = this.games.get(document.game)?.status.document;
      if (!(way === "undo" ? state?.canUndo : state?.canRedo)) {
        // The engine says why not.
        return void (await this.services.request(`gos/${way}`, { game: document.game }));
      }
      // The command goes to the tab in front, or to the Explorer if that has the focus.
      if (takeFocus || !this.isActive(document)) await openAsBoard(document.uri);
      await vscode.commands.executeCommand(way);
      await this.settled();
    });
  }

  openCustomDocument(uri: vscode.Uri, context: vscode.CustomDocumentOpenContext): RecordDocument {
    const noted = this.services.drafts.noted(uri);
    const draft = noted ?? draftOf(context.backupId) ?? this.inherited.get(String(uri));
    this.inherited.delete(String(uri));
    const document = new RecordDocument(uri, this.services, draft);
    this.tabs.set(document, new Map());
    return document;
  }

  resolveCustomEditor(document: RecordDocument, panel: vscode.WebviewPanel): void {
    const { game } = document;
    const page = this.pages.attach(
      panel,
      "board",
      () => (this.games.get(game) ? game : undefined),
      () => document.refusal && { game, problem: document.refusal },
    );
    const tabs = this.tabs.get(document)?.set(panel, page);
    panel.onDidDispose(() => tabs?.delete(panel));
    panel.onDidChangeViewState(() => panel.active && this.games.activate(game));
    this.games.activate(game);
  }

  async saveCustomDocument(document: RecordDocument): Promise<void> {
    try {
      await document.save(this.overwriting.delete(document));
    } catch (error) {
      const { code } = problemOf(error);
      if (code === "changed_outside") void this.resolveConflict(document).catch(showError);
      else if (code === "not_sgf") void this.saveAsSgf(document).catch(showError);
      else translated(error);
      // The tab stays dirty, and VS Code adds no message to ours.
      throw new vscode.CancellationError();
    }
  }

  async saveCustomDocumentAs(document: RecordDocument, destination: vscode.Uri): Promise<void> {
    const save = async (): Promise<void> => document.saveAs(localPath(destination));
    await save().catch(translated);
  }

  revertCustomDocument(document: RecordDocument): Promise<void> {
    return document.revert();
  }

  async backupCustomDocument(document: RecordDocument): Promise<vscode.CustomDocumentBackup> {
    const draft = await document.backUp().catch(translated);
    // The document removes its own draft, when it no longer has unsaved edits.
    return { id: draft ? backupId(draft) : "", delete: () => undefined };
  }

  /** Runs a command of VS Code's that acts on the tab in front. */
  async command(document: RecordDocument, name: string): Promise<void> {
    if (!this.tabs.has(document)) return;
    await openAsBoard(document.uri);
    await vscode.commands.executeCommand(`workbench.action.${name}`);
  }

  private isActive(document: RecordDocument): boolean {
    return [...(this.tabs.get(document)?.keys() ?? [])].some((panel) => panel.active);
  }

  private show(document: RecordDocument): void {
    if (document.refusal)
      for (const page of this.tabs.get(document)?.values() ?? []) page.refresh();
    else if (this.isActive(document)) this.games.activate(document.game);
    else this.games.offer(document.game);
  }

  private async resolveConflict(document: RecordDocument): Promise<void> {
    const answer = await askAboutConflict(document.game);
    if (answer === "overwrite") this.overwriting.add(document);
    if (answer)
      await this.command(document, answer === "overwrite" ? "files.save" : "files.revert");
  }

  private async saveAsSgf(document: RecordDocument): Promise<void> {
    // Auto-save would ask again after every edit.
    if (this.declined.has(document) && savesByItself(document.uri))
      return remindOfSgf(document.game);
    const target = await offerSgf(document.game);
    if (!target) return void this.declined.add(document);
    await document.saveAs(localPath(target));
    await this.command(document, "revertAndCloseActiveEditor");
    await openAsBoard(target);
  }

  private async close(document: RecordDocument): Promise<void> {
    this.tabs.delete(document);
    this.closing.add(document);
    const late = await document.close().finally(() => this.closing.delete(document));
    if (!late || !existsSync(document.game)) return;
    this.inherited.set(String(document.uri), late);
    await openAsBoard(document.uri);
  }
}
