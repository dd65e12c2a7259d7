import { describe, expect, test } from "vitest";

import { seeded } from "../../../benchmarks/rendering/games.mjs";
import type { Point } from "../../../extension/protocol/wire";
import {
  boxOf,
  flatLayout,
  rollAfterDrag,
  rollAfterStep,
} from "../../../extension/webview/board/geometry/flat";
import { nearestDrawn } from "../../../extension/webview/board/geometry/layout";
import type { Bounds } from "../../../extension/webview/board/geometry/points";
import { satellitesOf } from "../../../extension/webview/board/geometry/slices";
import {
  lineThrough,
  regionOf,
  stepped,
  stepsBetween,
  topologyOf,
} from "../../../extension/webview/board/geometry/topology";
import {
  fitted,
  type Viewpoint,
  viewpointFor,
} from "../../../extension/webview/board/geometry/viewpoint";
import { axisPen } from "../../../extension/webview/board/paint/tints";

const SCREEN = { width: 900, height: 700, ratio: 1 };
const noStones = () => false;

function laid(shape: Point, wrap: Point, changes: Partial<Viewpoint> = {}, crop?: Bounds) {
  const first = viewpointFor({ game: "g", index: 0, shape, crystal: null }, null, null);
  const viewpoint = { ...first, ...changes };
  const { wraps } = topologyOf(shape, null, wrap);
  return { viewpoint, layout: flatLayout(viewpoint, SCREEN, crop, wraps) };
}

describe("a cylinder's topology", () => {
  const cylinder = topologyOf([5, 9], null, [1]);

  test("joins the ends of the wrapped axis alone", () => {
    expect(cylinder.neighbours([0, 0]).join(" ")).toBe("1,0 0,8 0,1");
    expect([0, 1].map((axis) => stepped(cylinder, [0, 0], axis, -1)).join(" ")).toBe("0,0 0,8");
    expect(stepsBetween(cylinder, [0, 1], [4, 8])).toBe(6);
  });

  test("has a line through a point that goes round, or stops at an edge", () => {
    expect(lineThrough(cylinder, [0, 8], 1, 5).join(" ")).toBe("0,6 0,7 0,8 0,0 0,1");
    expect(lineThrough(cylinder, [0, 8], 0, 3).join(" ")).toBe("0,8 1,8 2,8");
    expect(lineThrough(cylinder, [4, 8], 0, 3).join(" ")).toBe("2,8 3,8 4,8");
  });

  test("has regions that cross the edge once it is rolled", () => {
    expect(regionOf(cylinder, [2, 1], [2, 8], [0, 5]).join(" ")).toBe("2,8 2,0 2,1");
    expect(regionOf(cylinder, [2, 1], [2, 8])).toHaveLength(8);
  });
});

test("a stone on the last layer is one step down from the first, if the layers wrap", () => {
  const near = (wrap: Point) =>
    satellitesOf(topologyOf([3, 3, 4], null, wrap), [[[1, 2, 3], 1]], [2], [0, 0, 0]);
  expect(near([2])).toMatchObject([{ point: [1, 2, 0], axis: 2, step: -1 }]);
  expect(near([0, 1])).toEqual([]);
});

test("a click on a point or on any copy gives the point, however the board is rolled", () => {
  const below = seeded(26);
  let copies = 0;
  for (let trial = 0; trial < 400; trial++) {
    const shape = Array.from({ length: 1 + below(4) }, () => 3 + below(5));
    const wrap = [...shape.keys()].filter(() => below(3));
    const point = shape.map(below);
    const view = shape.length > 2 && below(2) ? "overview" : "2d";
    const { layout } = laid(shape, wrap, { view, cursor: point, roll: shape.map(below) });
    expect(layout.overflows).toBe(false);
    copies += layout.copiesOf(point).length;
    for (const { x, y } of [layout.place(point)!, ...layout.copiesOf(point)]) {
      expect(layout.pick(x, y, noStones)).toEqual(point);
      const boxes = layout.tiles.map((tile) => boxOf(layout, tile));
      const under = boxes.filter(
        ([left, top, width, height]) => x > left && x < left + width && y > top && y < top + height,
      );
      expect(under).toHaveLength(1);
    }
  }
  expect(copies).toBeGreaterThan(200);
});

test("a torus's corner is copied beside the three others, and its middle nowhere", () => {
  const { layout } = laid([9, 9], [0, 1]);
  const far = layout.place([8, 8])!;
  expect([layout.copiesOf([0, 0]).length, layout.copiesOf([4, 4]).length]).toEqual([3, 0]);
  expect(nearestDrawn(layout, [0, 0], far)).toMatchObject({
    x: far.x + layout.spacing,
    y: far.y + layout.spacing,
  });
});

test("the stones follow a drag along the wrapped axis, and Fit undoes it", () => {
  const { layout, viewpoint } = laid([9, 9], [1]);
  const roll = rollAfterDrag(layout, viewpoint, [2.2 * layout.spacing, 3 * layout.spacing]);
  const rolled = laid([9, 9], [1], { roll });
  expect(rolled.layout.place([4, 8])).toEqual(layout.place([4, 1]));
  expect(laid([9, 9], [1], fitted(rolled.viewpoint)).layout.roll).toEqual([0, 0]);
});

test("a ring rolls when the cursor steps off its end, and not before", () => {
  const after = (at: number, by: 1 | -1) => {
    const { layout, viewpoint } = laid([7], [0], { cursor: [at], roll: [3] });
    return rollAfterStep(layout, viewpoint, 0, by);
  };
  expect([after(2, 1), after(3, -1), after(6, 1), after(2, -1)]).toEqual([[4], [2], [3], [3]]);
});

test("an axis that is cropped, or no longer wraps, is neither rolled nor copied", () => {
  const crop: Bounds = [
    [0, 0],
    [3, 8],
  ];
  for (const { layout } of [
    laid([9, 9], [0, 1], { roll: [2, 2] }, crop),
    laid([9, 9], [1], { roll: [2, 2] }),
  ]) {
    expect([layout.roll, layout.rows.fringe]).toEqual([[0, 2], 0]);
  }
});

test("no two of a crystal's eleven axes are drawn alike, and the next has another colour", () => {
  const pens = Array.from({ length: 11 }, (_, axis) => axisPen(axis, 2));
  expect(new Set(pens.map((pen) => JSON.stringify(pen))).size).toBe(11);
  pens.forEach(({ color }, axis) => expect(color).not.toBe(pens[(axis + 1) % 11]!.color));
});
