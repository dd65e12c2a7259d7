// Following games and records that are renamed or moved in the Explorer.
//
// VS Code closes a renamed custom editor and opens another, with no backup in between.

import * as path from "node:path";
import * as vscode from "vscode";

import { openAsBoard } from "./documents/editor";
import { showError } from "./speech";
import type { Workbench } from "./workbench";

type Renames = vscode.FileRenameEvent["files"];

/** Where a path will be, if it or a folder above it is among the renamed. */
function destination(file: string, renames: Renames): vscode.Uri | undefined {
  for (const { oldUri, newUri } of renames) {
    const inside = path.relative(oldUri.fsPath, file);
    const outside = inside.split(path.sep)[0] === ".." || path.isAbsolute(inside);
    if (oldUri.scheme === "file" && !outside) {
      return vscode.Uri.joinPath(newUri, ...inside.split(path.sep));
    }
  }
  return undefined;
}

export function followRenames(workbench: Workbench): vscode.Disposable[] {
  const { board, games, library, recent, records, views } = workbench;
  let edited: vscode.Uri[] = [];
  let played: vscode.Uri | undefined;

  async function before(renames: Renames): Promise<void> {
    // These are of a rename that failed.
    for (const uri of edited.splice(0)) records.inherited.delete(String(uri));
    for (const document of records.documents) {
      const target = destination(document.game, renames);
      if (!target) continue;
      await views.copy(document.game, target.fsPath);
      const draft = await document.draft();
      if (!draft) continue;
      records.inherited.set(String(target), draft);
      edited.push(target);
    }
    const { game } = board;
    played = game === undefined ? undefined : destination(game, renames);
    if (!played) return;
    await views.copy(game!, played.fsPath);
    // Windows cannot move a folder while the engine holds its lock.
    await games.close(game!);
  }

  async function after(renames: Renames): Promise<void> {
    const [files, folder] = [edited, played];
    [edited, played] = [[], undefined];
    recent.move((game) => destination(game, renames)?.fsPath);
    // A tab in the background is not read until it is shown, and would pass for clean till then.
    for (const uri of files) await openAsBoard(uri, true);
    if (folder) await library.openFolder(folder.fsPath);
  }

  const report = (error: unknown): void => void showError(error);
  return [
    vscode.workspace.onWillRenameFiles((event) =>
      event.waitUntil(before(event.files).catch(report)),
    ),
    vscode.workspace.onDidRenameFiles(({ files }) => after(files).catch(report)),
  ];
}
