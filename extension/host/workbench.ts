// The parts of the extension, made and joined, and the answers to the webviews' calls.

import * as vscode from "vscode";

import { WEBVIEW_REQUESTS } from "../protocol/messages";
import type { AppState, BoardCommand, HostCalls } from "../protocol/messages";
import { EDITOR_PROVIDER } from "../protocol/settings";
import type { Place, ProviderRef } from "../protocol/wire";
import { BoardPanel } from "./boardPanel";
import { complete, hasEditorModels, listEditorModels } from "./editorModels";
import { Engine } from "./engine";
import { Games } from "./games";
import { Library, pickFolder } from "./library";
import { Pages } from "./pages";
import { Providers } from "./providers";
import { Recent } from "./recent";
import { fullPath, language, readSettings, saveFolder, writeSetting } from "./settings";
import { SgfEditor } from "./sgfEditor";
import { Sidebar } from "./sidebar";

type Handlers = {
  [Name in keyof HostCalls]: (
    params: HostCalls[Name]["params"],
  ) => HostCalls[Name]["result"] | Promise<HostCalls[Name]["result"]>;
};

export class Workbench {
  readonly engine: Engine;
  readonly games: Games;
  readonly sidebar: Sidebar;
  readonly board: BoardPanel;
  readonly sgf: SgfEditor;
  readonly library: Library;
  private readonly recent: Recent;
  private readonly providers: Providers;
  private keyed: string[] = [];

  constructor(
    context: vscode.ExtensionContext,
    readonly log: vscode.OutputChannel,
  ) {
    const engine = (this.engine = new Engine(context, log));
    this.recent = new Recent(context.globalState);
    this.providers = new Providers(context.secrets);
    engine.greet((rpc) => {
      rpc.onRequest("gos/connection", (ref: ProviderRef) =>
        this.providers.connection(ref.provider),
      );
      rpc.onRequest("gos/complete", complete);
    });
    const games = (this.games = new Games(engine));
    const appState = (): Promise<AppState> => this.appState();
    const pages = new Pages(context.extensionUri, engine, games, appState, this.answer.bind(this));
    this.sidebar = new Sidebar(pages, games);
    this.board = new BoardPanel(context, engine, games, pages);
    this.sgf = new SgfEditor(engine, games, pages);
    this.library = new Library(engine, games, this.board, this.sidebar, this.recent);

    const broadcast = (): void => void pages.broadcastApp();
    const reconfigure = async (): Promise<void> => {
      engine.configure();
      broadcast();
      // Apart from the rest, because a locked keyring can keep this waiting.
      this.keyed = await this.providers.keyed().catch(() => []);
      broadcast();
    };
    context.subscriptions.push(
      engine.onState(broadcast),
      this.recent.onChange(broadcast),
      games.onSwitch(broadcast),
      vscode.window.onDidChangeWindowState(({ focused }) => focused && broadcast()),
      context.secrets.onDidChange(reconfigure),
      vscode.workspace.onDidGrantWorkspaceTrust(reconfigure),
      vscode.workspace.onDidChangeConfiguration(async (event) => {
        if (event.affectsConfiguration("gos.pythonPath")) engine.retry();
        if (event.affectsConfiguration("gos")) await reconfigure();
      }),
    );
    void reconfigure();
  }

  tellBoard(game: string, command: BoardCommand): void {
    if (game === this.board.game) this.board.tell(command);
    else this.sgf.tell(game, command);
  }

  private async appState(): Promise<AppState> {
    return {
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

  private readonly handlers: Handlers = {
    "host/setSetting": ({ key, value }) => writeSetting(key, value),
    "host/browse": ({ from }) => pickFolder(from),
    "host/create": (game) => this.library.create(game),
    "host/open": ({ path }) => this.library.openFolder(path),
    "host/openSgf": () => this.library.openFile(),
    "host/forget": ({ path }) => this.recent.forget(path),
    "host/close": ({ game }) => this.games.close(game),
    "host/continue": ({ game }) => this.library.continueFrom(game),
    "host/select": async (selection) => void (await this.engine.request("gos/select", selection)),
    "host/export": (view) => this.library.export(view),
    "host/tellBoard": ({ game, command }) => this.tellBoard(game, command),
    "host/showSidebar": () => this.sidebar.show("game"),
    "host/setKey": ({ provider }) => this.providers.askForKey(provider),
    "host/removeKey": ({ provider }) => this.providers.removeKey(provider),
    "host/models": async (ref) =>
      ref.provider === EDITOR_PROVIDER
        ? listEditorModels()
        : [...(await this.engine.request("gos/models", ref)).models],
    "host/testModel": async (ref) => void (await this.engine.request("gos/testModel", ref)),
    "host/retry": () => this.engine.retry(),
    "host/showLog": () => this.log.show(),
  };

  private async answer(method: string, params: unknown): Promise<unknown> {
    if (method === "gos/freeName") {
      return this.engine.request(method, { parent: fullPath((params as Place).parent) });
    }
    const request = WEBVIEW_REQUESTS.find((name) => name === method);
    if (request) return this.engine.request(request, params as never);
    return this.handlers[method as keyof HostCalls](params as never);
  }
}
