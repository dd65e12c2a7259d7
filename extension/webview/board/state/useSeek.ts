import { useRef } from "preact/hooks";

import { nodeAt } from "../../../protocol/game";
import { call, current } from "../../bridge";
import { clamp } from "../geometry/points";

export interface Seek {
  to(depth: number): void;
  by(steps: number): void;
}

/** Moves along the line on show. A dragged slider or a held key has one request out at a time. */
export function useSeek(report: (error: unknown) => void): Seek {
  const target = useRef<number | null>(null);

  const travel = async (): Promise<void> => {
    try {
      for (let reached = null; reached !== target.current;) {
        reached = target.current;
        const { game } = current();
        if (game) await call("gos/goto", { game: game.game, node: nodeAt(game, reached ?? 0) });
      }
    } finally {
      target.current = null;
    }
  };

  const to = (depth: number): void => {
    const { game } = current();
    if (!game) return;
    const idle = target.current === null;
    const wanted = clamp(depth, 0, game.rows.length);
    if (idle && wanted === game.status.depth) return;
    target.current = wanted;
    if (idle) travel().catch(report);
  };

  return { to, by: (steps) => to((target.current ?? current().game?.status.depth ?? 0) + steps) };
}
