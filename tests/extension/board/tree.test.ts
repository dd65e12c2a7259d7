import { expect, test } from "vitest";

import { snapshotOf, treeOf } from "../../../benchmarks/rendering/games.mjs";
import {
  beside,
  sizeBelow,
  treeLayout,
  withLine,
} from "../../../extension/webview/board/geometry/tree";

const grown = (parents: number[]) =>
  treeLayout(
    parents.map((parent, at) => ({
      node: at + 1,
      parent,
      kind: "play",
      player: 1,
      number: 0,
      noted: false,
    })),
  );

test("the main line is on top, and a later fork lies above an earlier one", () => {
  // 0-1-2-3
  //  \   \4
  //   5-6-7
  const layout = grown([0, 1, 2, 2, 0, 5, 6]);
  expect([...layout.twigs.values()].map(({ lane }) => lane)).toEqual([0, 0, 0, 0, 1, 2, 2, 2]);
  const twig = layout.twigs.get(4)!;
  expect([-1, 1, 2].map((by) => beside(layout, twig, by)?.node)).toEqual([3, 7, undefined]);
  expect(sizeBelow(layout.twigs.get(1)!)).toBe(4);
});

test("moves just played hang from the tree before it is read again", () => {
  const { rows } = snapshotOf([9], [[0], [1], [2], [3]]);
  const line = rows.map((row, at) => ({ ...row, node: [1, 2, 8, 9][at] }));
  const { twigs } = treeLayout(withLine(treeOf(3, 3, 1).nodes, line));
  expect([...twigs.values()].map(({ node, depth, lane }) => [node, depth, lane].join(""))).toEqual([
    "000",
    "110",
    "220",
    "330",
    "831",
    "941",
  ]);
});

test.each([1, 2, 3])("of 10,000 nodes, none lies on another or on a link (seed %i)", (seed) => {
  const { twigs, columns } = treeLayout(treeOf(10_000, 300, seed).nodes);
  const cells = new Set([...twigs.values()].map(({ depth, lane }) => `${depth} ${lane}`));
  expect(cells.size).toBe(10_001);
  const crossed = [...twigs.values()].filter(({ parent, depth, lane }) => {
    for (let passed = (parent?.lane ?? 0) + 1; passed < lane; passed++)
      if (cells.has(`${depth - 1} ${passed}`)) return true;
    return false;
  });
  expect(crossed.length).toBe(0);
  expect(
    columns.every((column) => column.every((twig, at) => !at || column[at - 1]!.lane < twig.lane)),
  ).toBe(true);
});

test("a line of 100,000 moves does not overflow the stack", () => {
  const layout = treeLayout(treeOf(100_000, 100_000, 1).nodes);
  expect([layout.lanes, sizeBelow(layout.twigs.get(0)!)]).toEqual([1, 100_001]);
});
