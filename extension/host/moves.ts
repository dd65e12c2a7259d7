// The acts in a game in which the host has a part.

import * as vscode from "vscode";

import { hostProblem, ProblemError } from "../protocol/problems";
import type { Color, GameRef } from "../protocol/wire";
import { say } from "./speech";
import type { Workbench } from "./workbench";

/** Asks first, and names who resigns. Between two people it may be either. */
export async function resign({ engine, games }: Workbench, game: string): Promise<void> {
  const status = games.get(game)?.status;
  if (status?.readOnly) throw new ProblemError(status.readOnly);
  if (!status?.mayResign.length) throw hostProblem("nobody_to_resign");
  const who = (color: Color): string => {
    const [seat, side] = color === 1 ? [status.black, say("black")] : [status.white, say("white")];
    return seat.name ? say("named", { side, name: seat.name }) : side;
  };
  const sides = [...status.mayResign].sort((_, other) => (other === status.toMove ? 1 : -1));
  const alone = sides.length === 1;
  const question = alone ? say("resignQuestion", { who: who(sides[0]!) }) : say("whoResigns");
  const items = sides.map((color) => ({
    color,
    title: alone ? say("resign") : say("resigns", { who: who(color) }),
  }));
  const picked = await vscode.window.showWarningMessage(question, { modal: true }, ...items);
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
