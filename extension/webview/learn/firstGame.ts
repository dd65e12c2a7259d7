// The game in which the course ends.

import { type BoardChoice, LADDER } from "../../protocol/wire";
import { call, current } from "../bridge";

export const FIRST_BOARDS = {
  firstGame: { dimension: 2, size: 9 },
  firstCrystal: { dimension: 11, size: 19, crystal: 40 },
} as const satisfies Record<string, BoardChoice>;

export async function startFirstGame(board: BoardChoice): Promise<void> {
  const { saveFolder: parent, settings } = current().app!;
  const { fairKomi, defaultKomi } = await call("gos/describe", board);
  const { name } = await call("gos/freeName", { parent });
  await call("host/create", {
    ...board,
    ...{ name, parent, komi: fairKomi ?? defaultKomi },
    black: { name: settings.playerName },
    white: { who: "builtin", level: LADDER[0].level },
  });
}
