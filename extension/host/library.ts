// Games coming and going: new ones, opened ones, continued ones and exported ones.

import { existsSync } from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";

import type { HostCalls } from "../protocol/messages";
import { problemOf } from "../protocol/problems";
import type { NewGame, Seat, Snapshot } from "../protocol/wire";
import type { BoardPanel } from "./boardPanel";
import type { Engine } from "./engine";
import type { Games } from "./games";
import type { Recent } from "./recent";
import { fullPath, readSettings, saveFolder } from "./settings";
import { localPath, SGF_EDITOR } from "./sgfEditor";
import type { Sidebar } from "./sidebar";
import { say, showError, withoutLinks } from "./speech";

/** A dialog cannot start in a folder that is not there yet. */
function nearestFolder(wanted: string): vscode.Uri {
  let folder = wanted;
  while (!existsSync(folder) && path.dirname(folder) !== folder) folder = path.dirname(folder);
  return vscode.Uri.file(folder);
}

async function pick(from: string, options: vscode.OpenDialogOptions): Promise<string | null> {
  const picked = await vscode.window.showOpenDialog({
    defaultUri: nearestFolder(from),
    ...options,
  });
  return picked?.[0] ? localPath(picked[0]) : null;
}

export function pickFolder(from: string, openLabel = say("chooseFolder")): Promise<string | null> {
  return pick(fullPath(from), {
    canSelectFolders: true,
    canSelectFiles: false,
    openLabel,
    title: openLabel,
  });
}

export class Library {
  constructor(
    private readonly engine: Engine,
    private readonly games: Games,
    private readonly board: BoardPanel,
    private readonly sidebar: Sidebar,
    private readonly recent: Recent,
  ) {}

  async create(game: NewGame): Promise<void> {
    this.play(await this.engine.request("gos/create", { ...game, parent: fullPath(game.parent) }));
  }

  async openFolder(given?: string): Promise<void> {
    const folder = given ?? (await pickFolder(saveFolder(), say("openGame")));
    if (folder === null) return;
    try {
      this.play(await this.engine.request("gos/open", { path: folder, resume: true }));
    } catch (error) {
      const salvageable =
        existsSync(path.join(folder, "GOs.json")) && !problemOf(error).code.startsWith("engine_");
      showError(error, ...(salvageable ? [say("openPosition")] : []))
        .then((accepted) => (accepted ? this.openPosition(folder) : undefined))
        .then(undefined, showError);
    }
  }

  async openFile(): Promise<void> {
    const file = await pick(fullPath("."), { filters: { [say("records")]: ["sgf", "json"] } });
    if (file === null) return;
    if (!/\.json$/i.test(file)) {
      await vscode.commands.executeCommand("vscode.openWith", vscode.Uri.file(file), SGF_EDITOR);
    } else if (/^(config|history)\.json$/i.test(path.basename(file))) {
      await this.openFolder(path.dirname(file));
    } else {
      await this.openPosition(file);
    }
  }

  /** The player takes the side to move. The settings say who takes the other. */
  async continueFrom(game: string): Promise<void> {
    const { mode, opponent, difficulty, unaided } = readSettings();
    const level = difficulty === "match" ? "normal" : difficulty;
    const other: Seat = mode === "pve" ? { who: opponent, level, unaided } : {};
    const seats = this.games.get(game)?.status.toMove === -1 ? { black: other } : { white: other };
    this.play(await this.engine.request("gos/continue", { game, parent: saveFolder(), ...seats }));
  }

  async export({ format, ...view }: HostCalls["host/export"]["params"]): Promise<void> {
    const { dir, name, base } = path.parse(view.game);
    const stem = this.games.get(view.game)?.kind === "sgf" ? `${name}-export` : base;
    const target = await vscode.window.showSaveDialog({
      defaultUri: vscode.Uri.file(path.join(dir, `${stem}.${format}`)),
      filters: { [format.toUpperCase()]: [format] },
      saveLabel: say("export"),
    });
    if (!target) return;
    await this.engine.request("gos/export", { ...view, path: localPath(target) });
    void vscode.window.showInformationMessage(
      withoutLinks(say("exported", { path: target.fsPath })),
    );
  }

  private async openPosition(source: string): Promise<void> {
    this.play(
      await this.engine.request("gos/openPosition", { path: source, parent: saveFolder() }),
    );
  }

  private play(snapshot: Snapshot): void {
    this.board.take(snapshot);
    this.board.tell({ name: "focus" });
    this.sidebar.turnTo("game");
    this.recent.add(snapshot);
  }
}
