// The `gos.*` settings, read and written.

import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

import { checkedSettings, type Language, languageOf, type Settings } from "../protocol/settings";

export function readSettings(): Settings {
  const configuration = vscode.workspace.getConfiguration("gos");
  const settings = checkedSettings(
    (key) => configuration.get(key),
    (key) => configuration.inspect(key)?.defaultValue,
  );
  // Objects come as proxies, which cannot be posted to a webview.
  return JSON.parse(JSON.stringify(settings)) as Settings;
}

/** Writes where the value in force comes from, so that the change shows. */
export async function writeSetting(key: keyof Settings, value: unknown): Promise<void> {
  const configuration = vscode.workspace.getConfiguration("gos");
  const inWorkspace = configuration.inspect(key)?.workspaceValue !== undefined;
  const { Global, Workspace } = vscode.ConfigurationTarget;
  await configuration.update(key, value, inWorkspace ? Workspace : Global);
}

export function language(): Language {
  return languageOf(readSettings(), vscode.env.language);
}

/** A path as a person gives it: perhaps in quotes, under ~, or relative to the workspace. */
export function fullPath(typed: string): string {
  const bare = typed.trim().replace(/^"(.*)"$/, "$1");
  const workspace = vscode.workspace.workspaceFolders?.[0]?.uri;
  const base = workspace?.scheme === "file" ? workspace.fsPath : os.homedir();
  return path.resolve(
    base,
    bare.replace(/^~(?=$|[\\/])/, () => os.homedir()),
  );
}

export function saveFolder(): string {
  return fullPath(readSettings().defaultSavePath.trim() || "~/GOs");
}
