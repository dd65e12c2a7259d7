// A game's viewpoint is kept twice. The page's own state is written at once but goes with the tab,
// and a browser may lose its latest part. The host's store lasts, but is a moment behind.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import type { Game } from "../../protocol/game";
import { call, keepState, restoreState } from "../bridge";
import { identity, type Viewpoint } from "./geometry/viewpoint";

const DELAY_MS = 120;

type Kept = (Viewpoint & { keptAt: number }) | null | undefined;

/** The later of the two, or null until the host has answered. */
export function useKeptView(game: Game): { view: unknown } | null {
  const [kept, setKept] = useState<{ view: unknown } | null>(null);
  useLayoutEffect(() => {
    const choose = (stored: unknown): void => {
      const [view] = [restoreState() as Kept, stored as Kept]
        .filter((each) => each && identity(each) === identity(game))
        .sort((one, other) => other!.keptAt - one!.keptAt);
      setKept({ view });
    };
    call("host/keptView", { game: game.game }).then(choose, () => choose(null));
  }, []);
  return kept;
}

export function useKeeping(viewpoint: Viewpoint): void {
  useLayoutEffect(() => keepState({ ...viewpoint, keptAt: Date.now() }), [viewpoint]);
  useEffect(() => {
    const view = { ...viewpoint, keptAt: Date.now() };
    // Should this fail, the page's own state still has the view.
    const store = (): void => void call("host/keepView", { game: view.game, view }).catch(() => {});
    const timer = setTimeout(store, DELAY_MS);
    return () => clearTimeout(timer);
  }, [viewpoint]);
}
