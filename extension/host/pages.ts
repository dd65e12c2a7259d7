// Webviews as the host sees them: a page under a strict policy, kept up to date and answered.

import { randomBytes } from "node:crypto";
import * as vscode from "vscode";

import { Link, READY, TELL, type Letter } from "../protocol/link";
import type { AppState, Handlers, Refusal, ToWebview } from "../protocol/messages";
import type { Engine } from "./engine";
import type { Games } from "./games";
import { Queue } from "./queue";

type Bundle = "sidebar" | "board" | "learn";

interface Host {
  appState(): Promise<AppState>;
  handlers(): Handlers;
  /** Called whenever a page is made. */
  wake(): void;
}

export interface Page {
  /** Held back until the page is up and has its game. */
  tell(message: ToWebview): void;
  /** Sends the page its game again, as when that has become another. */
  refresh(): void;
}

function html(webview: vscode.Webview, dist: vscode.Uri, bundle: Bundle): string {
  const nonce = randomBytes(16).toString("base64");
  const link = (suffix: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(dist, bundle + suffix)).toString();
  const own = webview.cspSource;
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${own}; font-src ${own}; base-uri 'none'; form-action 'none'`;
  return `<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="${link(".css")}">
</head>
<body><div id="root"></div><script nonce="${nonce}" src="${link(".js")}"></script></body>
</html>`;
}

export class Pages {
  private readonly webviews = new Set<(message: ToWebview) => void>();
  private readonly links = new Set<Link>();
  private readonly broadcasts = new Queue();

  constructor(
    private readonly extension: vscode.Uri,
    private readonly engine: Engine,
    private readonly games: Games,
    private readonly host: Host,
  ) {}

  broadcastApp(): Promise<void> {
    return this.broadcasts.add(async () => {
      const app = await this.host.appState();
      for (const post of this.webviews) post({ type: "app", app });
    });
  }

  /** Resolves once every call that a page has made so far has reached its handler. */
  async drained(): Promise<void> {
    await Promise.all([...this.links].map((link) => link.drained()));
  }

  attach(
    view: vscode.WebviewView | vscode.WebviewPanel,
    bundle: Bundle,
    shownGame: () => string | undefined,
    refusal?: () => Refusal | undefined,
  ): Page {
    this.host.wake();
    const { webview } = view;
    let link: Link | undefined;
    let up = false;
    const held: ToWebview[] = [];
    const post = (message: ToWebview): void => void link?.rpc.sendNotification(TELL, message);
    const sendGame = async (): Promise<void> => {
      const game = shownGame();
      if (game === undefined)
        return post({ type: "snapshot", snapshot: null, refusal: refusal?.() });
      // If this fails, the engine is restarting or the game is closing, and news will follow.
      const snapshot = await this.engine.request("gos/sync", { game }).catch(() => undefined);
      if (snapshot && game === shownGame()) post({ type: "snapshot", snapshot });
    };
    const greet = async (): Promise<void> => {
      await this.broadcastApp();
      await sendGame();
      up = true;
      held.splice(0).forEach(post);
    };
    let disposed = false;
    const receive = (letter: Letter): void => {
      // The link to an earlier loading is not closed: it may still hold requests.
      if (link?.loading !== letter.loading) {
        if (link) this.links.delete(link);
        link = new Link(letter.loading, (reply) => disposed || void webview.postMessage(reply));
        link.rpc.onNotification(READY, () => void greet());
        link.serve(this.host.handlers());
        this.links.add(link);
      }
      link.receive(letter);
    };
    // A hidden board is destroyed, and says "ready" again when it is shown.
    const noteHidden = (): void => {
      if (!view.visible) up = false;
    };
    const subscriptions = [
      webview.onDidReceiveMessage(receive),
      this.games.onNews(({ game, message }) => game === shownGame() && post(message)),
      ...("onDidChangeViewState" in view ? [view.onDidChangeViewState(noteHidden)] : []),
    ];
    this.webviews.add(post);
    view.onDidDispose(() => {
      disposed = true;
      this.webviews.delete(post);
      if (link) this.links.delete(link);
      for (const subscription of subscriptions) subscription.dispose();
    });
    const dist = vscode.Uri.joinPath(this.extension, "dist");
    webview.options = { enableScripts: true, localResourceRoots: [dist] };
    webview.html = html(webview, dist, bundle);
    return {
      tell: (message) => (up ? post(message) : held.push(message)),
      refresh: () => void sendGame(),
    };
  }
}
