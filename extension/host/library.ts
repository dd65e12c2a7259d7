// Games coming and going: new ones, opened ones, continued ones and exported ones.

import { existsSync } from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";

import type { HostCalls } from "../protocol/messages";
import { problemOf } from "../protocol/problems";
import type { NewGame, Sequel, Snapshot } from "../protocol/wire";
import type { BoardPanel } from "./boardPanel";
import { openAsBoard, type RecordEditor } from "./documents/editor";
import type { Engine } from "./engine";
import { localPath, pick, pickFolder } from "./paths";
import type { Recent } from "./recent";
import { fullPath, saveFolder } from "./settings";
import type { Sidebar } from "./sidebar";
import { say, showError, withoutLinks } from "./speech";
import type { Views } from "./views";

const RECORDS = ["sgf", "mgt", "gib", "ngf", "ugf", "ugi"];

export class Library {
  constructor(
    private readonly engine: Engine,
    private readonly records: RecordEditor,
    private readonly board: BoardPanel,
    private readonly sidebar: Sidebar,
    private readonly recent: Recent,
    private readonly views: Views,
  ) {}

  async create(game: NewGame): Promise<void> {
    const parent = game.parent && fullPath(game.parent);
    this.begin(await this.engine.request("gos/create", { ...game, parent }));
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
    const file = await pick(fullPath("."), { filters: { [say("records")]: [...RECORDS, "json"] } });
    if (file === null) return;
    if (!/\.json$/i.test(file)) {
      await openAsBoard(vscode.Uri.file(file));
    } else if (/^(config|history)\.json$/i.test(path.basename(file))) {
      await this.openFolder(path.dirname(file));
    } else {
      await this.openPosition(file);
    }
  }

  async sequel(sequel: Sequel): Promise<void> {
    this.begin(await this.engine.request("gos/sequel", sequel));
  }

  async export({ format, review, ...view }: HostCalls["host/export"]["params"]): Promise<void> {
    const document = this.records.find(view.game);
    // Git's side of a diff is a copy, whose URI has the path of the real file.
    const { dir, name, base } = path.parse(document?.uri.fsPath ?? view.game);
    const stem = review ? `${document ? name : base}-review` : document ? `${name}-export` : base;
    const target = await vscode.window.showSaveDialog({
      defaultUri: vscode.Uri.file(path.join(dir, `${stem}.${format}`)),
      filters: { [format.toUpperCase()]: [format] },
      saveLabel: say("export"),
    });
    if (!target) return;
    await this.engine.request(review ? "gos/exportReview" : "gos/export", {
      ...view,
      path: localPath(target),
    });
    void vscode.window.showInformationMessage(
      withoutLinks(say("exported", { path: target.fsPath })),
    );
  }

  private async openPosition(path: string): Promise<void> {
    this.begin(await this.engine.request("gos/openPosition", { path }));
  }

  private begin(snapshot: Snapshot): void {
    void this.views.forget(snapshot.game);
    this.play(snapshot);
  }

  private play(snapshot: Snapshot): void {
    this.board.take(snapshot);
    this.board.tell({ name: "focus" });
    this.sidebar.turnTo("game");
    this.recent.add(snapshot);
  }
}
