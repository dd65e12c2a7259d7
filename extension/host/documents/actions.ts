// What the sidebar and the palette do with record files: make, copy, paste and reread them.

import * as fs from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";

import { hostProblem, problemOf } from "../../protocol/problems";
import type { NewRecord } from "../../protocol/wire";
import { freeFile, localPath, nearestFolder } from "../paths";
import { saveFolder } from "../settings";
import { say } from "../speech";
import type { Workbench } from "../workbench";
import { openAsBoard } from "./editor";
import { mayDiscardEdits, pickEncoding } from "./questions";

const SAID_FOR = 4000;

export async function newRecord({ engine, views }: Workbench, record: NewRecord): Promise<void> {
  const { text } = await engine.request("gos/newRecord", record);
  const target = await vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.file(freeFile(nearestFolder(saveFolder()), "Record")),
    filters: { SGF: ["sgf"] },
    saveLabel: say("create"),
  });
  if (!target) return;
  const chosen = localPath(target);
  // The dialog has asked about replacing only the name that was typed.
  const named = /\.sgf$/i.test(chosen);
  const file = named ? chosen : `${chosen}.sgf`;
  await fs.writeFile(file, text, { flag: named ? "w" : "wx" });
  await views.forget(file);
  await openAsBoard(vscode.Uri.file(file));
}

/** Its document sees the file change, and reads it. */
export async function beginRecord(
  { engine, records, views }: Workbench,
  game: string,
  record: NewRecord,
): Promise<void> {
  const document = records.find(game);
  if (!document) throw hostProblem("not_a_file", { name: path.basename(game) });
  const { text } = await engine.request("gos/newRecord", record);
  const file = localPath(document.uri);
  if ((await fs.readFile(file, "utf8")).trim()) return;
  await views.forget(game);
  await fs.writeFile(file, text);
}

export async function copySgf({ engine }: Workbench, game: string): Promise<void> {
  await vscode.env.clipboard.writeText((await engine.request("gos/sgf", { game })).text);
  vscode.window.setStatusBarMessage(say("copied"), SAID_FOR);
}

/** The game becomes a new file beside the player's other games. */
export async function pasteSgf({ engine, views }: Workbench): Promise<void> {
  const text = await vscode.env.clipboard.readText();
  if (!text.includes("(")) throw hostProblem("nothing_to_paste");
  await fs.mkdir(saveFolder(), { recursive: true });
  const game = freeFile(saveFolder(), "Pasted");
  await fs.writeFile(game, text, { flag: "wx" });
  try {
    await engine.request("gos/open", { path: game });
    await engine.request("gos/close", { game });
  } catch (error) {
    await fs.rm(game);
    throw hostProblem("not_pasted", { cause: problemOf(error) });
  }
  await views.forget(game);
  await openAsBoard(vscode.Uri.file(game));
}

export async function reopenWithEncoding(
  { games, records }: Workbench,
  game: string,
): Promise<void> {
  const document = records.find(game);
  if (!document) throw hostProblem("not_a_file", { name: path.basename(game) });
  const picked = await pickEncoding(games.get(game)?.encoding?.name);
  if (!picked) return;
  if (document.dirty) {
    if (!(await mayDiscardEdits(game))) return;
    await records.command(document, "files.revert");
  }
  await document.reopen(picked.name);
}

export async function openAsText({ records }: Workbench, game: string | vscode.Uri): Promise<void> {
  const uri = typeof game === "string" ? records.find(game)?.uri : game;
  if (!uri) throw hostProblem("not_a_file", { name: path.basename(game as string) });
  await vscode.commands.executeCommand("vscode.openWith", uri, "default");
}
