import { useRef } from "preact/hooks";

import type { Game } from "../../../protocol/game";
import type { Mutation } from "../../../protocol/wire";
import { current, seen } from "../../bridge";

export type Act = (request: (seen: Mutation) => Promise<unknown>) => Promise<unknown>;

/**
 * Carries out the player's actions in order. One made while another is on its way is meant for the
 * position after that one, so it waits and is not stale.
 */
export function useActs(game: Game): Act {
  const last = useRef<Promise<unknown> | null>(null);
  return (request) => {
    const later = (): Promise<unknown> => request(seen(current().game ?? game));
    // After a refusal the next stone would have the wrong colour, so the refusal is its answer too.
    const answer = last.current?.then(later) ?? request(seen(game));
    const done = (): void => {
      if (last.current === answer) last.current = null;
    };
    answer.then(done, done);
    return (last.current = answer);
  };
}
