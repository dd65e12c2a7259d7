// The games that the engine has open for this window, and which of them the sidebar shows.

import * as vscode from "vscode";
import type { MessageConnection } from "vscode-jsonrpc";

import type { ToWebview } from "../protocol/messages";
import { problemOf } from "../protocol/problems";
import type { Change, Opening, Snapshot } from "../protocol/wire";
import type { Request } from "./connection";
import type { Engine } from "./engine";
import { showError } from "./speech";

/** The host needs no stones or moves. It passes them on to the webviews. */
export type OpenGame = Omit<Snapshot, "stones" | "rows"> & Pick<Opening, "backup">;

export interface News {
  game: string;
  message: Extract<ToWebview, { type: "snapshot" | "change" }>;
}

export class Games {
  private readonly open = new Map<string, OpenGame>();
  /** The open games, the one most lately in front last. */
  private order: string[] = [];
  private readonly news = new vscode.EventEmitter<News>();
  readonly onNews = this.news.event;
  private readonly switches = new vscode.EventEmitter<void>();
  readonly onSwitch = this.switches.event;

  constructor(private readonly engine: Engine) {
    engine.greet((rpc, request) => this.attend(rpc, request));
    engine.onState(({ stage, extras }) => {
      if (stage === "ready" && extras === "compiling") this.retryTurns();
    });
  }

  get active(): OpenGame | undefined {
    return this.open.get(this.order.at(-1) ?? "");
  }

  get(game: string): OpenGame | undefined {
    return this.open.get(game);
  }

  /** Call it at once on the engine's reply, or a change could overtake the snapshot. */
  adopt(snapshot: Snapshot): OpenGame {
    const { game } = snapshot;
    const entry = { ...snapshot, stones: [], rows: [], backup: this.open.get(game)?.backup };
    this.open.set(game, entry);
    this.news.fire({ game, message: { type: "snapshot", snapshot } });
    return entry;
  }

  activate(game: string): void {
    if (this.order.at(-1) === game || !this.open.has(game)) return;
    this.order = [...this.order.filter((other) => other !== game), game];
    this.switches.fire();
  }

  async close(game: string): Promise<void> {
    this.drop(game);
    // If the engine has died, the game is closed already.
    await this.engine.request("gos/close", { game }).catch(() => undefined);
  }

  private drop(game: string): void {
    this.open.delete(game);
    this.order = this.order.filter((other) => other !== game);
    this.news.fire({ game, message: { type: "snapshot", snapshot: null } });
    this.switches.fire();
  }

  private async attend(rpc: MessageConnection, request: Request): Promise<void> {
    rpc.onNotification("gos/changed", (change: Change) => {
      const { game, revision, status } = change;
      const entry = this.open.get(game);
      if (!entry) return;
      Object.assign(entry, { revision, status });
      this.news.fire({ game, message: { type: "change", change } });
    });
    rpc.onNotification("gos/replaced", (snapshot: Snapshot) => {
      if (this.open.has(snapshot.game)) this.adopt(snapshot);
    });
    for (const { game, index, backup } of [...this.open.values()]) {
      try {
        const snapshot = await request("gos/open", { path: game, index, backup });
        if (this.open.has(game)) this.adopt(snapshot);
      } catch (error) {
        if (problemOf(error).code === "engine_stopped") throw error;
        this.drop(game);
        void showError(error);
      }
    }
  }

  /** Turns that failed only because the extras were still being installed. */
  private retryTurns(): void {
    for (const { game, status } of this.open.values()) {
      if (["search_missing", "sdk_missing"].includes(status.fault?.code ?? "")) {
        this.engine.request("gos/think", { game }).catch(showError);
      }
    }
  }
}
