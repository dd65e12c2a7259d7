// The parts of the extension, made and joined.

import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";

import type { AppState, BoardCommand, Handlers } from "../protocol/messages";
import { profileOf } from "../protocol/settings";
import type { ProviderRef } from "../protocol/wire";
import { BoardPanel } from "./boardPanel";
import type { Request } from "./connection";
import { Drafts } from "./documents/drafts";
import { RecordEditor } from "./documents/editor";
import { complete, hasEditorModels } from "./editorModels";
import { Engine } from "./engine";
import { Games } from "./games";
import { LearnPanel } from "./learn";
import { Library } from "./library";
import { Pages } from "./pages";
import { Providers } from "./providers";
import { Recent } from "./recent";
import { language, readSettings, saveFolder } from "./settings";
import { Sidebar } from "./sidebar";
import { Views } from "./views";

const KEYRING_WAIT = 2000;

export class Workbench {
  readonly engine: Engine;
  readonly games: Games;
  readonly sidebar: Sidebar;
  readonly board: BoardPanel;
  readonly records: RecordEditor;
  readonly learn: LearnPanel;
  readonly library: Library;
  readonly recent: Recent;
  readonly providers: Providers;
  readonly views: Views;
  private readonly drafts: Drafts;
  private readonly pages: Pages;
  /** The same after a reload. */
  private readonly window: string;
  private awake: Promise<void> | undefined;
  private keyed: string[] = [];

  constructor(
    context: vscode.ExtensionContext,
    readonly log: vscode.OutputChannel,
    handlers: (workbench: Workbench) => Handlers,
  ) {
    const engine = (this.engine = new Engine(context, log));
    this.recent = new Recent(context.globalState);
    this.providers = new Providers(context.secrets);
    const storage = (name: string): string =>
      vscode.Uri.joinPath(context.globalStorageUri, name).fsPath;
    this.views = new Views(storage("views"), (line) => log.appendLine(line));
    this.window = String(context.storageUri);
    this.drafts = new Drafts(storage("drafts"), this.window);
    engine.greet(async (rpc, request) => {
      rpc.onRequest("gos/connection", (ref: ProviderRef) =>
        this.providers.connection(ref.provider),
      );
      rpc.onRequest("gos/complete", complete);
      await this.introduce(request);
    });
    const games = (this.games = new Games(engine, this.views));
    const pages = (this.pages = new Pages(context.extensionUri, engine, games, {
      appState: () => this.appState(),
      handlers: () => handlers(this),
      wake: () => void this.wake(),
    }));
    this.sidebar = new Sidebar(pages, games);
    this.board = new BoardPanel(context, engine, games, pages, this.views);
    this.records = new RecordEditor(engine, games, pages, this.views, this.drafts);
    this.learn = new LearnPanel(context.extensionUri, engine, pages);
    this.library = new Library(
      engine,
      this.records,
      this.board,
      this.sidebar,
      this.recent,
      this.views,
    );

    const broadcast = (): void => void pages.broadcastApp();
    const reconfigure = (): unknown => this.awake && this.reconfigure();
    context.subscriptions.push(
      engine.onState(broadcast),
      this.recent.onChange(() => this.introduce().then(broadcast)),
      games.onSwitch(broadcast),
      vscode.window.onDidChangeWindowState(({ focused }) => focused && broadcast()),
      context.secrets.onDidChange(reconfigure),
      vscode.workspace.onDidGrantWorkspaceTrust(reconfigure),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration("gos.pythonPath")) void engine.setUpAgain();
        if (event.affectsConfiguration("gos")) reconfigure();
      }),
    );
  }

  /** Nothing is started, read or locked until GOs is first used in this window. */
  wake(): Promise<void> {
    if (!this.awake) {
      void this.engine.start();
      void this.reconfigure();
      void this.views.sweep();
      this.drafts.sweep().catch((error) => this.log.appendLine(String(error)));
      this.awake = this.board.restore();
    }
    return this.awake;
  }

  /** Resolves once the engine and the webviews have the present settings. */
  async reconfigure(): Promise<void> {
    const configured = Promise.all([this.engine.configure(), this.introduce()]);
    await this.pages.broadcastApp();
    const keyed = this.providers
      .keyed()
      .catch(() => [])
      .then((names) => {
        this.keyed = names;
        return this.pages.broadcastApp();
      });
    // A locked keyring can keep the keys waiting for ever.
    await Promise.all([configured, Promise.race([keyed, delay(KEYRING_WAIT)])]);
  }

  tellBoard(game: string, command: BoardCommand): void {
    if (game === this.board.game) this.board.tell(command);
    else this.records.tell(game, command);
  }

  /** Tells the engine whose games these are. One that is not up yet is told as it starts. */
  private async introduce(greeting?: Request): Promise<void> {
    const games = { folder: saveFolder(), paths: this.recent.paths(), window: this.window };
    const profile = { ...profileOf(readSettings()), ...games };
    const request = greeting ?? this.engine.connection?.request;
    await request?.("gos/introduce", profile).catch(() => undefined);
  }

  private async appState(): Promise<AppState> {
    return {
      host: "editor",
      recent: await this.recent.list(),
      language: language(),
      settings: readSettings(),
      engine: this.engine.state,
      saveFolder: saveFolder(),
      keyed: this.keyed,
      hasEditorModels,
      trusted: vscode.workspace.isTrusted,
    };
  }
}
