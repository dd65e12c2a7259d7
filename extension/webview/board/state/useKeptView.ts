// A game's viewpoint is kept twice. The page's own state is written at once but goes with the tab,
// and a browser may lose its latest part. The host's store lasts, but is a moment behind.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Game } from "../../../protocol/game";
import { call, keepState, restoreState } from "../../bridge";
import { identity, type Viewpoint } from "../geometry/viewpoint";

type Kept = (Viewpoint & { keptAt: number }) | null | undefined;

/** The later of the two, or null until the host has answered. */
export function useKeptView(game: Game): { view: unknown } | null {
  const [kept, setKept] = useState<{ view: unknown } | null>(null);
  useLayoutEffect(() => {
    const choose = (stored: unknown): void => {
      const [own, host] = ([restoreState(), stored] as Kept[]).map((each) =>
        each && identity(each) === identity(game) ? each : null,
      );
      if (own) setKept({ view: host && host.keptAt > own.keptAt ? host : own });
      // Whoever comes back to a record does not expect their first click to erase a stone.
      else setKept({ view: host && { ...host, tool: host.tool && "play" } });
    };
    call("host/keptView", { game: game.game }).then(choose, () => choose(null));
  }, []);
  return kept;
}

/** One request is out at a time, so a drag costs the host no more than it can keep up with. */
export function useKeeping(viewpoint: Viewpoint): void {
  const latest = useRef<Kept>(null);
  const store = async (): Promise<void> => {
    for (let view: Kept = null; view !== latest.current;) {
      view = latest.current!;
      // Should this fail, the page's own state still has the view.
      await call("host/keepView", { game: view.game, view }).catch(() => undefined);
    }
    latest.current = null;
  };
  useLayoutEffect(() => {
    const idle = !latest.current;
    keepState((latest.current = { ...viewpoint, keptAt: Date.now() }));
    if (idle) void store();
  }, [viewpoint]);
}
