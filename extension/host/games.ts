// The games that the engine has open for this window, and which of them the sidebar shows.

import * as vscode from "vscode";
import type { MessageConnection } from "vscode-jsonrpc";

import type { ToWebview } from "../protocol/messages";
import { problemOf } from "../protocol/problems";
import type { Change, Snapshot } from "../protocol/wire";
import type { Request } from "./connection";
import type { Engine } from "./engine";
import { showError } from "./speech";
import type { Views } from "./views";

/** The host needs no stones or moves. It passes them on to the webviews. */
export type OpenGame = Omit<Snapshot, "stones" | "rows">;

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

  constructor(
    private readonly engine: Engine,
    private readonly views: Views,
  ) {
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
  adopt(snapshot: Snapshot): void {
    const { game } = snapshot;
    const entry = { ...snapshot, stones: [], rows: [] };
    this.open.set(game, entry);
    this.keepPlace(entry);
    this.news.fire({ game, message: { type: "snapshot", snapshot } });
  }

  activate(game: string): void {
    if (this.order.at(-1) === game || !this.open.has(game)) return;
    this.order = [...this.order.filter((other) => other !== game), game];
    this.switches.fire();
  }

  /** Lets the sidebar show it when it has no other. */
  offer(game: string): void {
    if (this.order.includes(game) || !this.open.has(game)) return;
    this.order.unshift(game);
    this.switches.fire();
  }

  async close(game: string): Promise<void> {
    this.drop(game);
    // If the engine has died, the game is closed already.
    await this.engine.request("gos/close", { game }).catch(() => undefined);
  }

  /** For a game that the engine no longer has. */
  drop(game: string): void {
    if (!this.open.delete(game)) return;
    this.order = this.order.filter((other) => other !== game);
    this.news.fire({ game, message: { type: "snapshot", snapshot: null } });
    this.switches.fire();
  }

  private async attend(rpc: MessageConnection, request: Request): Promise<void> {
    rpc.onNotification("gos/changed", (change: Change) => {
      const { game, revision, status } = change;
      const entry = this.open.get(game);
      if (!entry) return;
      const moved = status.place !== entry.status.place;
      Object.assign(entry, { revision, status });
      if (moved) this.keepPlace(entry);
      this.news.fire({ game, message: { type: "change", change } });
    });
    rpc.onNotification("gos/replaced", (snapshot: Snapshot) => {
      if (this.open.has(snapshot.game)) this.adopt(snapshot);
    });
    for (const { game, kind, status } of [...this.open.values()]) {
      if (kind !== "folder") continue; // a file's document reads it again
      try {
        const snapshot = await request("gos/open", { path: game, place: status.place });
        if (this.open.has(game)) this.adopt(snapshot);
      } catch (error) {
        if (problemOf(error).code === "engine_stopped") throw error;
        this.drop(game);
        void showError(error);
      }
    }
  }

  private keepPlace({ game, index, status }: OpenGame): void {
    void this.views.keep(game, { index, place: status.place });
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
