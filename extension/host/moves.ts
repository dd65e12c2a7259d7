// The acts in a game in which the host has a part.

import * as vscode from "vscode";

import { resignation } from "../protocol/resigning";
import type { GameRef } from "../protocol/wire";
import { language } from "./settings";
import type { Workbench } from "./workbench";

export async function resign({ engine, games }: Workbench, game: string): Promise<void> {
  const { question, choices } = resignation(games.get(game)?.status, language());
  const picked = await vscode.window.showWarningMessage(question, { modal: true }, ...choices);
  if (picked) await engine.request("gos/resign", { game, color: picked.color });
}

export async function retryMistakes(workbench: Workbench, game: string): Promise<void> {
  await workbench.engine.request("gos/retry", { game, step: "begin" });
  workbench.tellBoard(game, { name: "focus" });
}

/** In a file these are the editor's Undo and Redo. */
export async function turn(
  { engine, records }: Workbench,
  way: "undo" | "redo",
  demand: GameRef,
  takeFocus = false,
): Promise<void> {
  const document = records.find(demand.game);
  await (document ? records.turn(document, way, takeFocus) : engine.request(`gos/${way}`, demand));
}
