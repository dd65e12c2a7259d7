import type { Game } from "../../../protocol/game";
import type { Point } from "../../../protocol/wire";
import { call } from "../../bridge";
import type { Attempt } from "../forms/attempt";

/** What each part of the game page is given. They share one place for errors. */
export interface SectionProps {
  game: Game;
  attempt: Attempt;
}

/** Turns the board to a point's slice. */
export function reveal({ game }: Game, point: Point | null): Promise<void> {
  return point
    ? call("host/tellBoard", { game, command: { name: "reveal", point } })
    : Promise.resolve();
}

/** Shows a point that is pointed at in a list, until null takes it away. */
export function preview({ game }: Game, point: Point | null): void {
  void call("host/tellBoard", { game, command: { name: "preview", point } });
}

export async function goTo(game: Game, row: { node: number; point: Point | null }): Promise<void> {
  await call("gos/goto", { game: game.game, node: row.node });
  await reveal(game, row.point);
}
