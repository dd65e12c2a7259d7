import { useLayoutEffect, useState } from "preact/hooks";

import { type Game, pointText } from "../../../protocol/game";
import type { GroupFacts, Point } from "../../../protocol/wire";
import { call } from "../../bridge";
import { samePoint } from "../geometry/points";

/** The engine's account of the group at `stone`, or null until it is known for this position. */
export function useGroup(game: Game, stone: Point | null): GroupFacts | null {
  const [known, setKnown] = useState<{ position: string; facts: GroupFacts } | null>(null);
  const position = `${game.status.node} ${game.status.edits}`;
  const holds =
    known?.position === position && known.facts.stones.some((each) => samePoint(each, stone));

  useLayoutEffect(() => {
    if (stone === null || holds) return;
    let wanted = true;
    call("gos/group", { game: game.game, point: stone }).then(
      (facts) => wanted && setKnown({ position, facts }),
      // Only a highlight is lost, and whatever stopped the engine is reported by the host.
      () => undefined,
    );
    return () => void (wanted = false);
  }, [position, stone && pointText(stone)]);

  return holds ? known.facts : null;
}
