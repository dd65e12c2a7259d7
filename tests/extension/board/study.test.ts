// Regions, the part of the board that a record shows, and clocks.

import { expect, test } from "vitest";

import { CRYSTALS } from "../../../benchmarks/rendering/games.mjs";
import { faceAfter, isShort, timeText } from "../../../extension/webview/board/bars/clock";
import { flatLayout } from "../../../extension/webview/board/geometry/flat";
import { boundsOf } from "../../../extension/webview/board/geometry/points";
import { regionOf, topologyOf } from "../../../extension/webview/board/geometry/topology";
import { viewpointFor } from "../../../extension/webview/board/geometry/viewpoint";

test("a region is a box in every axis, and on a crystal holds both its corners", () => {
  expect(regionOf(topologyOf([5, 5, 2], null), [3, 1, 1], [2, 1, 0]).join(" ")).toBe(
    "2,1,0 2,1,1 3,1,0 3,1,1",
  );
  const { shape, crystal } = CRYSTALS[1];
  const corners = [crystal.points[10], crystal.points[50]] as const;
  const region = regionOf(topologyOf(shape, crystal), ...corners);
  expect(region).toEqual(expect.arrayContaining([...corners]));
  expect(region.length).toBeLessThan(crystal.points.length / 2);
});

test("a cropped board fills the panel, and takes clicks on its part alone", () => {
  const viewpoint = viewpointFor(
    { game: "g", index: 0, shape: [19, 19], crystal: null },
    null,
    null,
  );
  const screen = { width: 500, height: 500, ratio: 1 };
  const { place, pick, spacing } = flatLayout(
    viewpoint,
    screen,
    boundsOf([
      [18, 12],
      [12, 18],
    ]),
  );
  const { x, y } = place([12, 12])!;
  expect(spacing).toBeGreaterThan(2 * flatLayout(viewpoint, screen).spacing);
  expect([pick(x, y, () => false), pick(x - spacing, y, () => false), place([12, 11])]).toEqual([
    [12, 12],
    null,
    null,
  ]);
});

test("a clock runs through main time, then each period, and stops at nothing", () => {
  const control = { kind: "byoyomi", main: 60, period: 30, periods: 2 } as const;
  const after = (seconds: number) =>
    faceAfter({ main: 5, periods: 2, period: 30 }, control, seconds);
  expect([2, 30, 36, 99].map(after)).toEqual([
    { main: 3, periods: 2, period: 30 },
    { main: 0, periods: 2, period: 5 },
    { main: 0, periods: 1, period: 29 },
    { main: 0, periods: 0, period: 0 },
  ]);
  expect([2, 30, 36].map((seconds) => isShort(after(seconds)))).toEqual([false, true, false]);
  expect(isShort({ main: 9.5, periods: 0, period: 0 })).toBe(true);
  expect([7, 754, 3725].map(timeText)).toEqual(["0:07", "12:34", "1:02:05"]);
});
