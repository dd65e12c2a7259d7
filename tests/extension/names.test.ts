import { expect, it } from "vitest";

import { boardLabel, pointLabel } from "../../extension/protocol/names";
import { problemText } from "../../extension/protocol/problems";

const flat = { shape: [19, 19] };
const crystal = { shape: [3, 3, 3], crystal: { points: [[0, 1, 2]], names: ["B4"] } };
const label = (shape, wrap = [], crystal = null) => boardLabel({ shape, wrap, crystal }, "en");
const occupied = (point) => ({
  code: "occupied",
  message: `${point} is occupied.`,
  details: { point },
});

it("calls a point what its board calls it", () => {
  expect(pointLabel(flat, [3, 15])).toBe("Q16");
  expect(pointLabel({ shape: [5, 9] }, [4, 8])).toBe("J1");
  expect(pointLabel(crystal, [0, 1, 2])).toBe("B4");
  expect(pointLabel({ shape: [3, 3, 3] }, [0, 1, 2])).toBe("0,1,2");
});

it("keeps the numbers of a point that is closed or off the board", () => {
  expect(pointLabel(crystal, [0, 0, 0])).toBe("0,0,0");
  expect(pointLabel(flat, [19, 3])).toBe("19,3");
});

it("tells a crystal from its whole board", () => {
  expect([label([9, 9]), label([7, 7, 7, 7], [], 80)]).toEqual(["9×9", "7^4 ◇80"]);
});

it("says that a board wraps, and where", () => {
  expect([label([9], [0]), label([9, 9], [0, 1]), label([5, 5, 2], [0, 1])]).toEqual([
    "9^1 ring",
    "9×9 torus",
    "5×5×2 wrapped on X,Y",
  ]);
  expect(boardLabel({ shape: [9, 9], wrap: [0, 1], crystal: null }, "zh")).toBe("9×9 环面");
});

it("respells the point of a refusal in both languages", () => {
  expect(problemText(occupied("3,15"), "en", flat)).toBe("Q16 is occupied.");
  expect(problemText(occupied("0,1,2"), "zh", crystal)).toMatch(/^B4/);
  expect(problemText(occupied("()"), "en", { shape: [] })).toBe("The only point is occupied.");
});
