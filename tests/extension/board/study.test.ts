// The tools, regions, the part of the board that a record shows, retries and clocks.

import { expect, test } from "vitest";

import { CRYSTALS, snapshotOf } from "../../../benchmarks/rendering/games.mjs";
import { fromSnapshot, type Game } from "../../../extension/protocol/game";
import type { Mark, Point, Status } from "../../../extension/protocol/wire";
import { faceAfter, isShort, timeText } from "../../../extension/webview/board/bars/clock";
import { flatLayout } from "../../../extension/webview/board/geometry/flat";
import { boundsOf } from "../../../extension/webview/board/geometry/points";
import { regionOf, topologyOf } from "../../../extension/webview/board/geometry/topology";
import { viewpointFor } from "../../../extension/webview/board/geometry/viewpoint";
import { gradeOf, mistakesOf, ownSide } from "../../../extension/webview/board/state/mistakes";
import { strokeOf, type Tool } from "../../../extension/webview/board/state/tools";

const gameOf = (points: Point[], status: object = {}) =>
  fromSnapshot(snapshotOf([9], points, status as Partial<Status>));

const click = (tool: Tool, point: Point, marks: Mark[] = [], from: Point | null = null) =>
  strokeOf(gameOf([[0]], { marks }), tool, point, { from, text: "" });

test("a setup tool takes away a stone of its own colour, and replaces one of the other", () => {
  expect(click("black", [0])).toEqual({ stones: [[[0], 0]] });
  expect(click("white", [0])).toEqual({ stones: [[[0], -1]] });
});

test("numbers fill the first gap, and a second click takes one back", () => {
  const marks = [1, 3].map((at): Mark => ({ kind: "label", point: [at], text: String(at) }));
  expect(click("number", [5], marks)).toEqual({ mark: { kind: "label", point: [5], text: "2" } });
  expect(click("number", [3], marks)).toEqual({ mark: marks[1] });
});

test("the eraser takes a mark before an arrow, and an arrow before the stone", () => {
  const marks: Mark[] = [
    { kind: "arrow", point: [4], to: [0] },
    { kind: "cross", point: [0] },
  ];
  expect(click("erase", [0], marks)).toEqual({ mark: marks[1] });
  expect(click("erase", [0], marks.slice(0, 1))).toEqual({ mark: marks[0] });
  expect([click("erase", [0]), click("erase", [1])]).toEqual([{ stones: [[[0], 0]] }, null]);
});

test("an arrow that ends where it began is dropped", () => {
  expect(click("arrow", [2], [], [2])).toBeNull();
});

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

test("the mistakes to retry are the person's, in the order of play", () => {
  const mistakes = [3, 2, 1].map((node) => ({ node, player: node % 2 ? 1 : -1 }));
  const seats = { black: { who: "human" }, white: { who: "builtin" } };
  const game = gameOf([[0], [1], [2]], { review: { mistakes }, ...seats });
  expect(mistakesOf(game, ownSide(game, "")).map(({ depth }) => depth)).toEqual([1, 3]);
  const record = {
    ...gameOf([], { black: seats.black, white: seats.black }),
    info: { whiteName: "Go" },
  } as Game;
  expect([ownSide(record, "Go"), ownSide(record, "")]).toEqual([-1, null]);
});

test("a try is graded against the move that was played", () => {
  const grade = (at: number, points: number) =>
    gradeOf([at], [0], { points, playedPoints: 6, best: [1] });
  expect([
    grade(0, 6),
    grade(1, 0),
    grade(2, 0.4),
    grade(2, 3),
    grade(2, 6.5),
    grade(2, 9),
  ]).toEqual(["played", "best", "good", "better", "alike", "worse"]);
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
