// The games that the end of one offers, as buttons.

import type { Game } from "../protocol/game";
import { call } from "./bridge";
import { useAnswer } from "./useAnswer";
import { levelName, term } from "./wording";

export interface Sequel {
  icon: string;
  label: string;
  start: () => Promise<unknown>;
}

const ICONS = { rematch: "refresh", harder: "arrow-up", easier: "arrow-down" };

/** Undefined until the engine has said. */
export function useSequels({ game, status }: Game): Sequel[] | undefined {
  const answer = useAnswer(
    () => call("gos/sequels", { game }),
    [game, status.node, status.result, status.company?.offer],
  );
  return answer?.offers.map(([kind, level]) => ({
    icon: ICONS[kind],
    label: term(kind, { level: levelName(level) }),
    start: () =>
      status.company ? call("gos/offerRematch", { game }) : call("host/sequel", { game, kind }),
  }));
}
