// The game tree on a grid: a column for each depth, and a lane for each line of play.

import type { Row, TreeNode } from "../../../protocol/wire";

export interface Twig extends Omit<TreeNode, "parent"> {
  parent: Twig | null;
  children: Twig[];
  depth: number;
  lane: number;
}

export interface TreeLayout {
  twigs: Map<number, Twig>;
  /** By depth, each from the top lane down. */
  columns: Twig[][];
  lanes: number;
}

const ROOT = { node: 0, kind: "note", player: null, number: 0, noted: false } as const;

/** The main line runs along the top. No line crosses another, and nothing recurses. */
export function treeLayout(nodes: readonly TreeNode[]): TreeLayout {
  const root: Twig = { ...ROOT, parent: null, children: [], depth: 0, lane: 0 };
  const twigs = new Map([[0, root]]);
  for (const { node, parent: above, kind, player, number, noted } of nodes) {
    const parent = twigs.get(above)!;
    const depth = parent.depth + 1;
    const twig: Twig = { node, kind, player, number, noted, parent, children: [], depth, lane: 0 };
    parent.children.push(twig);
    twigs.set(node, twig);
  }

  const columns: Twig[][] = [];
  const firstFree: number[] = [];
  let lanes = 0;
  // The deepest fork is taken first, so that an earlier one passes below all that it leads to.
  const starts = [root];
  for (let start = starts.pop(); start; start = starts.pop()) {
    const line = [];
    for (let twig: Twig | undefined = start; twig; twig = twig.children[0]) line.push(twig);
    const lane = line.reduce((least, { depth }) => Math.max(least, firstFree[depth] ?? 0), 0);
    for (const twig of line) {
      twig.lane = lane;
      firstFree[twig.depth] = lane + 1;
      (columns[twig.depth] ??= []).push(twig);
      for (let at = twig.children.length - 1; at > 0; at--) starts.push(twig.children[at]!);
    }
    // The link runs down the parent's column as far as the lane above.
    if (start.parent) firstFree[start.depth - 1] = Math.max(firstFree[start.depth - 1]!, lane);
    lanes = Math.max(lanes, lane + 1);
  }
  return { twigs, columns, lanes };
}

/** The nodes, and after them those of a line from the root that they lack. */
export function withLine(nodes: readonly TreeNode[], rows: readonly Row[]): TreeNode[] {
  const known = new Set(nodes.map(({ node }) => node));
  return nodes.concat(
    rows.flatMap(({ node, kind, player, number, comment }, at) =>
      known.has(node)
        ? []
        : { node, kind, player, number, noted: !!comment, parent: rows[at - 1]?.node ?? 0 },
    ),
  );
}

/** The nearest node of the same depth, above or below. */
export function beside({ columns }: TreeLayout, twig: Twig, by: number): Twig | undefined {
  const column = columns[twig.depth]!;
  return column[column.indexOf(twig) + by];
}

/** With itself. */
export function sizeBelow(twig: Twig): number {
  const found = [twig];
  for (const { children } of found) for (const child of children) found.push(child);
  return found.length;
}
