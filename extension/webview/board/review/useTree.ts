import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import type { Game } from "../../../protocol/game";
import type { TreeNode } from "../../../protocol/wire";
import { call } from "../../bridge";
import { type TreeLayout, treeLayout, withLine } from "../geometry/tree";

/** Reading a large tree takes a while, and may have this share of a run of edits. */
const SHARE = 0.2;
const LONGEST_REST_MS = 3000;

interface Known {
  of: object;
  /** A new snapshot brings new `info`, and may have numbered the nodes afresh. */
  info: Game["info"];
  nodes: readonly TreeNode[] | null;
}

/** The record's tree. It has the line on show at once, and the rest may be an edit or two behind. */
export function useTree(game: Game): TreeLayout | null {
  const [known, setKnown] = useState<Known | null>(null);
  const [busy, setBusy] = useState(false);
  const of = useMemo(() => ({}), [game.status.edits, game.info]);

  useLayoutEffect(() => {
    if (busy || known?.of === of) return;
    setBusy(true);
    const began = Date.now();
    const take = (nodes: Known["nodes"]): void => {
      setKnown({ of, info: game.info, nodes });
      setTimeout(() => setBusy(false), Math.min((Date.now() - began) / SHARE, LONGEST_REST_MS));
    };
    call("gos/tree", { game: game.game }).then(
      ({ nodes }) => take(nodes),
      // Whatever stopped the engine is reported by the host, and a snapshot follows.
      () => take(null),
    );
  }, [of, busy]);

  const layout = useMemo(() => known?.nodes && treeLayout(known.nodes), [known]);
  const end = game.rows.at(-1)?.node;
  const behind = layout && known?.info === game.info && !layout.twigs.has(end ?? 0);
  return useMemo(
    () => (behind ? treeLayout(withLine(known.nodes!, game.rows)) : (layout ?? null)),
    [layout, behind && end],
  );
}
