// The games last played, in any window.

import * as fs from "node:fs/promises";
import * as vscode from "vscode";

import type { RecentGame } from "../protocol/messages";
import type { Snapshot } from "../protocol/wire";

const KEY = "recent";
const KEPT = 200;

type Entry = Omit<RecentGame, "missing">;

export class Recent {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onChange = this.changes.event;

  constructor(private readonly memento: vscode.Memento) {}

  list(): Promise<RecentGame[]> {
    const isMissing = (path: string): Promise<boolean> =>
      fs.access(path).then(
        () => false,
        () => true,
      );
    return Promise.all(
      this.entries().map(async (entry) => ({ ...entry, missing: await isMissing(entry.path) })),
    );
  }

  paths(): string[] {
    return this.entries().map(({ path }) => path);
  }

  add({ game, name, shape }: Snapshot): void {
    this.store([{ path: game, name, shape }, ...this.entries(game)].slice(0, KEPT));
  }

  forget(path: string): void {
    this.store(this.entries(path));
  }

  /** `to` gives the new path of each game that has moved. */
  move(to: (path: string) => string | undefined): void {
    const entries = this.entries();
    if (!entries.some(({ path }) => to(path))) return;
    this.store(entries.map((entry) => ({ ...entry, path: to(entry.path) ?? entry.path })));
  }

  private entries(without?: string): Entry[] {
    return this.memento.get<Entry[]>(KEY, []).filter((entry) => entry.path !== without);
  }

  private store(entries: Entry[]): void {
    void this.memento.update(KEY, entries);
    this.changes.fire();
  }
}
