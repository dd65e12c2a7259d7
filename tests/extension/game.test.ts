import { expect, it } from "vitest";

import { afterChange, fromSnapshot, shapeText } from "../../extension/protocol/game";
import { rowHeight, rowWindow, scrollToShow } from "../../extension/webview/sidebar/game/rowWindow";

const game = () =>
  fromSnapshot({ game: "g", revision: 3, stones: [[[0, 0], 1]], rows: [{ node: 1 }, { node: 2 }] });
const change = {
  game: "g",
  revision: 4,
  added: [[[1, 1], -1]],
  removed: [[0, 0]],
  kept: 1,
  rows: [{ node: 3 }],
  revised: [],
};

it("applies the next change", () => {
  const after = afterChange(game(), change);
  expect([...after.stones.values()]).toEqual(change.added);
  expect(after.rows).toEqual([{ node: 1 }, { node: 3 }]);
});

it("revises a kept row in a new array, and otherwise keeps the array", () => {
  const before = game();
  const still = { ...change, kept: 2, rows: [] };
  expect(afterChange(before, still).rows).toBe(before.rows);
  const noted = { node: 1, comment: "Slow." };
  expect(afterChange(before, { ...still, revised: [[0, noted]] }).rows).toEqual([
    noted,
    { node: 2 },
  ]);
  expect(before.rows[0]).toEqual({ node: 1 });
});

it("ignores an old change or another game's, and reports a gap", () => {
  const before = game();
  expect(afterChange(before, { ...change, revision: 3 })).toBe(before);
  expect(afterChange(before, { ...change, game: "other" })).toBe(before);
  expect(afterChange(before, { ...change, revision: 5 })).toBe("gap");
  expect([...before.stones.keys()]).toEqual(["0,0"]);
});

it("names boards", () => {
  const shapes = [[], [9], [9, 9], [3, 3, 3], [2, 3, 4]];
  expect(shapes.map(shapeText)).toEqual(["0-D", "9^1", "9×9", "3^3", "2×3×4"]);
});

const ROW_HEIGHT = 22;

it("makes the history's rows taller only where a point would not fit on one line", () => {
  const long = "18,17,16,15,14,13,12,11,10,19,18";
  expect(rowHeight([], 300)).toBe(ROW_HEIGHT);
  expect(rowHeight(["Q16", "4,4,4,4"], 170)).toBe(ROW_HEIGHT);
  expect([500, 300, 200].map((width) => rowHeight(["Q16", long], width))).toEqual([22, 38, 54]);
});

it("renders every history row in sight, and few others", () => {
  for (const top of [0, 1, 5000, 10_000 * ROW_HEIGHT - 400]) {
    const [first, last] = rowWindow(top, 400, 10_000, ROW_HEIGHT);
    expect(first * ROW_HEIGHT).toBeLessThanOrEqual(top);
    expect(last * ROW_HEIGHT).toBeGreaterThanOrEqual(top + 400);
    expect(last - first).toBeLessThan(50);
  }
});

it("scrolls the history no further than it must", () => {
  const tops = [5, 12, 30].map((row) =>
    scrollToShow(row, 10 * ROW_HEIGHT, 10 * ROW_HEIGHT, ROW_HEIGHT),
  );
  expect(tops).toEqual([5, 10, 21].map((row) => row * ROW_HEIGHT));
});
