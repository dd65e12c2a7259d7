// The tab of the lessons and puzzles. The engine keeps the progress, and the page its own place.

import * as vscode from "vscode";

import type { Exercise, StudyAct, Syllabus } from "../protocol/wire";
import type { Engine } from "./engine";
import type { Page, Pages } from "./pages";
import { say } from "./speech";

export const LEARN_PANEL = "gos.learn";

export class LearnPanel implements vscode.WebviewPanelSerializer {
  private shown: { panel: vscode.WebviewPanel; page: Page } | undefined;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly engine: Engine,
    private readonly pages: Pages,
  ) {}

  /** Null shows the contents. */
  show(syllabus: Syllabus | null): void {
    if (this.shown) this.shown.panel.reveal();
    else this.attach(vscode.window.createWebviewPanel(LEARN_PANEL, "", vscode.ViewColumn.Active));
    this.shown?.page.tell({ type: "learn", syllabus });
  }

  async act(params: StudyAct): Promise<Exercise> {
    const exercise = await this.engine.request("gos/studyAct", params);
    // The home page shows the progress.
    if (params.act === "play" && exercise.verdict !== "open") void this.pages.broadcastApp();
    return exercise;
  }

  deserializeWebviewPanel(panel: vscode.WebviewPanel, state: unknown): Promise<void> {
    if (this.shown) {
      panel.dispose();
    } else {
      this.attach(panel);
      if (!state) this.show(null);
    }
    return Promise.resolve();
  }

  private attach(panel: vscode.WebviewPanel): void {
    const name = (): void => void (panel.title = say("learn"));
    const renaming = vscode.workspace.onDidChangeConfiguration(name);
    name();
    panel.iconPath = vscode.Uri.joinPath(this.extension, "media/icon.png");
    this.shown = { panel, page: this.pages.attach(panel, "learn", () => undefined) };
    panel.onDidDispose(() => {
      renaming.dispose();
      this.shown = undefined;
    });
  }
}
