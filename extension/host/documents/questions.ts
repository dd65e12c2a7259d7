// What the user is asked about a record file.

import * as path from "node:path";
import * as vscode from "vscode";

import { say, withoutLinks } from "../speech";
import type { HOST } from "../text";

const REMINDED_FOR = 6000;
const ENCODINGS = {
  "utf-8": "unicode",
  "utf-16": "unicode",
  gb18030: "simplifiedChinese",
  big5: "traditionalChinese",
  shift_jis: "japanese",
  "euc-jp": "japanese",
  "euc-kr": "korean",
  "windows-1252": "western",
  "windows-1250": "centralEuropean",
  "windows-1251": "cyrillic",
  "koi8-r": "cyrillic",
} as const;

type Key = keyof typeof HOST;

async function warn<Answer extends Key>(
  question: Key,
  file: string,
  answers: Answer[],
  modal = false,
): Promise<Answer | undefined> {
  const text = withoutLinks(say(question, { name: path.basename(file) }));
  const items = answers.map((answer) => ({ answer, title: say(answer) }));
  return (await vscode.window.showWarningMessage(text, { modal }, ...items))?.answer;
}

/** Not modal, because auto-save may be what asks. */
export function askAboutConflict(file: string): Promise<"overwrite" | "discardEdits" | undefined> {
  return warn("conflict", file, ["overwrite", "discardEdits"]);
}

export async function mayDiscardEdits(file: string): Promise<boolean> {
  return !!(await warn("reopeningDiscards", file, ["discardEdits"], true));
}

/** Where to save the edits to a file of another format. */
export async function offerSgf(file: string): Promise<vscode.Uri | undefined> {
  if (!(await warn("foreign", file, ["saveAsSgf"]))) return undefined;
  const { dir, name } = path.parse(file);
  const stem = path.extname(file).toLowerCase() === ".sgf" ? `${name}-edited` : name;
  return vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.file(path.join(dir, `${stem}.sgf`)),
    filters: { SGF: ["sgf"] },
  });
}

export function remindOfSgf(file: string): void {
  // The status bar would draw $(name) as an icon.
  const name = path.basename(file).replaceAll("$(", "\\$(");
  vscode.window.setStatusBarMessage(say("unsavedForeign", { name }), REMINDED_FOR);
}

/** No name means that GOs is to guess. */
export async function pickEncoding(now?: string): Promise<{ name?: string } | undefined> {
  const named = Object.entries(ENCODINGS).map(([name, script]) => ({
    name,
    label: say(script),
    description: name,
  }));
  const items = [{ name: undefined, label: say("guessEncoding") }, ...named];
  const placeHolder = now ? say("encodingNow", { name: now }) : say("encodingPrompt");
  return vscode.window.showQuickPick(items, { placeHolder, matchOnDescription: true });
}
