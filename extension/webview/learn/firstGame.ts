// The game in which the course ends.

import { type BoardChoice, LADDER } from "../../protocol/wire";
import { call, current } from "../bridge";

export const FIRST_BOARDS = {
  firstGame: { dimension: 2, size: 9 },
  firstCrystal: { dimension: 11, size: 19, crystal: 40 },
} as const satisfies Record<string, BoardChoice>;

export function startFirstGame(board: BoardChoice): Promise<void> {
  const black = { name: current().app!.settings.playerName };
  return call("host/create", {
    ...board,
    black,
    white: { who: "builtin", level: LADDER[0].level },
  });
}
