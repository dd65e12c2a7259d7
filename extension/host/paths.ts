// Paths on the engine's machine, and the dialogs that pick them.

import { existsSync } from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";

import { hostProblem } from "../protocol/problems";
import { fullPath } from "./settings";
import { say } from "./speech";

export function localPath(uri: vscode.Uri): string {
  if (uri.scheme !== "file") throw hostProblem("not_local", { path: uri.toString(true) });
  return uri.fsPath;
}

/** A dialog cannot start in a folder that is not there yet. */
export function nearestFolder(wanted: string): string {
  let folder = wanted;
  while (!existsSync(folder) && path.dirname(folder) !== folder) folder = path.dirname(folder);
  return folder;
}

/** The first of STEM1.sgf, STEM2.sgf and so on that is not taken. */
export function freeFile(folder: string, stem: string): string {
  for (let number = 1; ; number++) {
    const file = path.join(folder, `${stem}${number}.sgf`);
    if (!existsSync(file)) return file;
  }
}

export async function pick(
  from: string,
  options: vscode.OpenDialogOptions,
): Promise<string | null> {
  const defaultUri = vscode.Uri.file(nearestFolder(from));
  const picked = await vscode.window.showOpenDialog({ defaultUri, ...options });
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
