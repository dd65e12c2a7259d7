import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import type { Game } from "../../protocol/game";
import { call } from "../bridge";
import { type TreeLayout, treeLayout } from "./geometry/tree";

/** The record's tree, which may be an edit or two behind. One request is out at a time. */
export function useTree(game: Game): TreeLayout | null {
  const [known, setKnown] = useState<{ of: object; layout: TreeLayout | null } | null>(null);
  const [asking, setAsking] = useState(false);
  // A new snapshot brings new `info`, and may have numbered the nodes afresh.
  const of = useMemo(() => ({}), [game.status.edits, game.info]);

  useLayoutEffect(() => {
    if (asking || known?.of === of) return;
    setAsking(true);
    void call("gos/tree", { game: game.game })
      .then(
        ({ nodes }) => treeLayout(nodes),
        // Whatever stopped the engine is reported by the host, and a snapshot follows.
        () => null,
      )
      .then((layout) => {
        setKnown({ of, layout });
        setAsking(false);
      });
  }, [of, asking]);

  return known?.layout ?? null;
}
