// The moves that need a question first.

import * as vscode from "vscode";

import { say } from "./speech";
import type { Workbench } from "./workbench";

export async function resign({ engine, games }: Workbench, game: string): Promise<void> {
  const question = say("resignQuestion");
  const sure = await vscode.window.showWarningMessage(question, { modal: true }, say("resign"));
  if (sure) await engine.request("gos/resign", { game, revision: games.get(game)?.revision ?? 0 });
}
