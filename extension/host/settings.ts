// The `gos.*` settings, read and written.

import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

import type { Language, Settings } from "../protocol/settings";
import { isViewKey } from "../protocol/viewKeys";
import { LADDER } from "../protocol/wire";

const isText = (value: unknown): boolean => typeof value === "string";
const isFlag = (value: unknown): boolean => typeof value === "boolean";
const oneOf = (choices: readonly unknown[]) => (value: unknown) => choices.includes(value);

// VS Code only underlines a wrong value in settings.json, and hands it over all the same.
const CHECKS: Record<keyof Settings, (value: unknown) => boolean> = {
  language: oneOf(["auto", "en", "zh"]),
  defaultSavePath: isText,
  nextViewKey: isViewKey,
  previousViewKey: isViewKey,
  followLastMove: isFlag,
  moveNumbers: isFlag,
  sound: isFlag,
  playerName: isText,
  mode: oneOf(["pvp", "pve"]),
  difficulty: oneOf([
    "match",
    "pro",
    ...LADDER.flatMap(({ level, name }) => [level, name ?? level]),
  ]),
  opponent: isText,
  unaided: isFlag,
  thinkSeconds: (value) => typeof value === "number" && value > 0,
  threads: (value) => typeof value === "number" && Number.isInteger(value) && value >= 0,
  gtpCommand: isText,
  analyst: oneOf(["auto", "builtin", "katago"]),
  katagoPath: isText,
  katagoModel: isText,
  baseUrls: (value) => typeof value === "object" && !!value && Object.values(value).every(isText),
  anthropicWorkspaceId: isText,
  pythonPath: isText,
};

export function readSettings(): Settings {
  const configuration = vscode.workspace.getConfiguration("gos");
  const entries = Object.entries(CHECKS).map(([key, isValid]) => {
    const value = configuration.get(key);
    return [key, isValid(value) ? value : configuration.inspect(key)?.defaultValue];
  });
  // Objects come as proxies, which cannot be posted to a webview.
  return JSON.parse(JSON.stringify(Object.fromEntries(entries))) as Settings;
}

/** Writes where the value in force comes from, so that the change shows. */
export async function writeSetting(key: keyof Settings, value: unknown): Promise<void> {
  const configuration = vscode.workspace.getConfiguration("gos");
  const inWorkspace = configuration.inspect(key)?.workspaceValue !== undefined;
  const { Global, Workspace } = vscode.ConfigurationTarget;
  await configuration.update(key, value, inWorkspace ? Workspace : Global);
}

export function language(): Language {
  const chosen = readSettings().language;
  if (chosen !== "auto") return chosen;
  return vscode.env.language.toLowerCase().startsWith("zh") ? "zh" : "en";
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
