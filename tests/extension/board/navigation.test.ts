import { expect, test } from "vitest";

import type { Point, Stone } from "../../../extension/protocol/wire";
import { matrixPieces } from "../../../extension/webview/board/geometry/matrix";
import { starPoints } from "../../../extension/webview/board/geometry/points";
import {
  HAS_BLACK,
  HAS_WHITE,
  nextOccupied,
  occupiedSlices,
  satelliteAngle,
  satellitesOf,
  sliceNumber,
  stonesAlong,
} from "../../../extension/webview/board/geometry/slices";
import { topologyOf } from "../../../extension/webview/board/geometry/topology";
import {
  cycledView,
  viewpointFor,
  withAxisAt,
} from "../../../extension/webview/board/geometry/viewpoint";
import { parseZoom, zoomStep } from "../../../extension/webview/board/geometry/zoom";
import { actionOf, doublePresses } from "../../../extension/webview/board/input/keys";
import { turnOf } from "../../../extension/webview/controls";

const box = (shape: Point) => ({ game: "g", index: 0, shape, crystal: null });
const fresh = (shape: Point) => viewpointFor(box(shape), null, null);

test("there are 17 zoom levels from 25% to 500%", () => {
  const levels = [25];
  while (zoomStep(levels.at(-1)!, 1) !== levels.at(-1)) levels.push(zoomStep(levels.at(-1)!, 1));
  expect([levels.length, levels.at(-1)]).toEqual([17, 500]);
  expect([zoomStep(137, 1), zoomStep(137, -1), zoomStep(7, 1), zoomStep(7, -1)]).toEqual([
    150, 125, 25, 7,
  ]);
});

test("a typed zoom is read as people write it, within the limits", () => {
  const typed = ["150", " 80 %", "１２０％", "62,5", "1", "9999", "", "big", "-50"];
  expect(typed.map(parseZoom)).toEqual([150, 80, 120, 63, 25, 500, null, null, null]);
});

test("the cycle is 2D, 3D, Matrix, less what does not apply", () => {
  const views = ["2d", "3d", "matrix", "overview"] as const;
  expect(views.map((view) => cycledView(view, 1, box([3, 3, 3, 3])))).toEqual([
    "3d",
    "matrix",
    "2d",
    "2d",
  ]);
  expect(views.map((view) => cycledView(view, -1, box([3, 3, 3, 3])))).toEqual([
    "matrix",
    "2d",
    "3d",
    "matrix",
  ]);
  expect([cycledView("2d", 1, box([9, 9])), cycledView("matrix", -1, box([]))]).toEqual([
    "matrix",
    "2d",
  ]);
});

test("choosing an axis that is on show swaps the two", () => {
  expect(withAxisAt([0, 1, 2, 3], 0, 1)).toEqual([1, 0, 2, 3]);
  expect(withAxisAt([0, 1, 2, 3], 1, 3)).toEqual([0, 3, 2, 1]);
});

test("a kept viewpoint serves only its own game", () => {
  const kept = { ...fresh([5, 5, 5]), view: "3d" as const, crystal: null };
  const viewOf = (changes: object) => viewpointFor({ ...kept, ...changes }, null, kept).view;
  expect([{}, { game: "h" }, { index: 1 }, { shape: [5, 5] }].map(viewOf)).toEqual([
    "3d",
    "overview",
    "overview",
    "2d",
  ]);
  expect(viewpointFor(kept, null, { game: "g" }).view).toBe("overview");
});

test("a game opens in the view that shows its whole board, with its layers side by side", () => {
  const shapes = [
    [19, 19],
    [5, 5, 2],
    [3, 3, 3, 3, 3],
    [19, 19, 19],
    [19, 19, 19, 19],
  ];
  expect(shapes.map((shape) => fresh(shape).view)).toEqual([
    "2d",
    "overview",
    "overview",
    "3d",
    "2d",
  ]);
  expect(fresh([2, 5, 7]).axes).toEqual([1, 2, 0]);
});

const STONES: Stone[] = [
  [[0, 0, 1, 1], 1],
  [[2, 2, 0, 1], -1],
  [[2, 1, 0, 1], 1],
  [[0, 0, 2, 2], -1],
];

test("the navigator marks the slices that each axis leads to", () => {
  const colors = stonesAlong(STONES, [2, 3], [1, 1, 1, 1], [3, 3, 3, 3]);
  expect(colors.slice(2)).toEqual([
    [HAS_BLACK | HAS_WHITE, HAS_BLACK, 0],
    [0, HAS_BLACK, 0],
  ]);
});

test("jumps go round the slices with stones, and tell apart the last two of 19^11", () => {
  const shape = Array(11).fill(19);
  const axes = [2, 3, 4, 5, 6, 7, 8, 9, 10];
  const [first, nearLast, last] = [
    Array(11).fill(0),
    [...Array(10).fill(18), 17],
    Array(11).fill(18),
  ];
  const slices = occupiedSlices(
    [
      [last, 1],
      [first, 1],
      [nearLast, -1],
    ],
    axes,
    shape,
  );
  const from = (point: Point, way: 1 | -1) =>
    nextOccupied(slices, sliceNumber(point, axes, shape), way);
  expect([from(nearLast, 1), from(last, 1), from(first, -1), from(last, -1)]).toEqual([
    last,
    first,
    last,
    nearLast,
  ]);
  expect(nextOccupied(occupiedSlices([[first, 1]], axes, shape), 0, 1)).toBeNull();
});

test("only stones one step off the slice are its satellites", () => {
  expect(
    satellitesOf(topologyOf([3, 3, 3, 3], null), STONES, [2, 3], [1, 1, 1, 1]).map(
      ({ point, axis, step }) => [point, axis, step],
    ),
  ).toEqual([
    [[2, 2, 1, 1], 2, -1],
    [[2, 1, 1, 1], 2, -1],
  ]);
});

test("every hidden step has a direction of its own, off the grid's lines", () => {
  for (let count = 1; count <= 9; count++) {
    const hidden = Array.from({ length: count }, (_, index) => index + 2);
    const angles = hidden.flatMap((axis) =>
      [-1, 1].map((step) => satelliteAngle(hidden, axis, step)),
    );
    const degrees = angles.map((angle) => (Math.round((angle * 180) / Math.PI) + 360) % 360);
    expect(new Set(degrees).size).toBe(2 * count);
    expect(degrees.filter((each) => each % 90 === 0)).toEqual([]);
  }
});

test("points have their neighbours and star points", () => {
  expect(topologyOf(Array(11).fill(3), null).neighbours(Array(11).fill(1))).toHaveLength(22);
  expect(topologyOf([3, 1], null).neighbours([0, 0])).toEqual([[1, 0]]);
  expect([19, 13, 9, 8, 5, 3].map((side) => starPoints(side, side).length)).toEqual([
    9, 5, 5, 4, 1, 0,
  ]);
});

test("the matrix is JSON: the whole of a small board, or the slice on the chosen axes", () => {
  const parsed = (viewpoint: ReturnType<typeof fresh>) =>
    JSON.parse(
      matrixPieces({ ...viewpoint, view: "matrix" })
        .map((piece) => (typeof piece === "string" ? piece : `"${piece.join("")}"`))
        .join(""),
    );
  expect(parsed(fresh([]))).toBe("");
  expect(parsed({ ...fresh([2, 1, 2]), axes: [2, 0, 1] })).toEqual([
    [["000", "001"]],
    [["100", "101"]],
  ]);
  expect(parsed({ ...fresh([2, 19, 19, 19, 2]), axes: [4, 0, 1, 2, 3] })).toEqual([
    ["09990", "19990"],
    ["09991", "19991"],
  ]);
});

test("a double press is two of one key in quick succession", () => {
  const isSecond = doublePresses();
  const presses = [
    ["q", 0],
    ["q", 200],
    ["q", 300],
    ["w", 400],
    ["q", 500],
    ["q", 2000],
    ["q", 2100],
  ] as const;
  expect(presses.map(([key, time]) => isSecond(key, time))).toEqual([
    false,
    true,
    false,
    false,
    false,
    false,
    true,
  ]);
});

test("the arrows move the cursor, but walk a record", () => {
  const right = { key: "ArrowRight", shiftKey: false };
  expect(actionOf(right, false)).toEqual({ name: "move", way: "across", by: 1 });
  expect(actionOf(right, true)).toEqual({ name: "step", by: 1 });
  expect(actionOf({ ...right, shiftKey: true }, true)).toEqual({
    name: "move",
    way: "further",
    by: 1,
  });
  expect(actionOf({ key: "P", shiftKey: false }, false)).toBeNull();
});

test("Undo and Redo have their usual keys on each system, and AltGr is none of them", () => {
  const none = { shiftKey: false, ctrlKey: false, metaKey: false, altKey: false };
  const turn = (key: string, ...held: string[]) =>
    turnOf({ ...none, key, ...Object.fromEntries(held.map((name) => [`${name}Key`, true])) });
  expect([turn("z", "ctrl"), turn("z", "meta"), turn("Z", "ctrl")]).toEqual(Array(3).fill("undo"));
  expect([turn("Z", "meta", "shift"), turn("y", "ctrl")]).toEqual(["redo", "redo"]);
  expect([turn("z"), turn("z", "ctrl", "alt"), turn("y", "meta")]).toEqual([null, null, null]);
});
