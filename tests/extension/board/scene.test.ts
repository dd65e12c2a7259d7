import { expect, test } from "vitest";

import { snapshotOf } from "../../../benchmarks/rendering/games.mjs";
import { fromSnapshot } from "../../../extension/protocol/game";
import type { Point, Status } from "../../../extension/protocol/wire";
import { gameMarks, ghostMarks, offerMarks } from "../../../extension/webview/board/paint/scene";

const gameOf = (points: Point[], status: Partial<Status> = {}) =>
  fromSnapshot(snapshotOf([9], points, status));

test("a stone bears the number of the move that put it there, and a captured one none", () => {
  const game = gameOf([[0], [1], [5], [0]]);
  game.stones.delete("5");
  expect(gameMarks(game, true)).toEqual([
    { kind: "number", point: [1], text: "2", last: false },
    { kind: "number", point: [0], text: "4", last: true },
  ]);
});

test("at scoring, only the points that the count lists are marked", () => {
  const counting = { dead: [[4]], territory: [[[0], 1]] };
  expect(
    gameMarks(gameOf([[1], [4]], { lastMove: null, counting } as unknown as Status), false),
  ).toEqual([{ kind: "owner", point: [0], share: 1 }]);
});

test("a dead stone shows its captor's square, and no number under it", () => {
  const counting = { dead: [[4]], territory: [[[4], 1]] };
  const marks = gameMarks(gameOf([[1], [4]], { counting } as unknown as Status), true);
  expect(marks.map(({ kind, point }) => `${kind} ${point}`)).toEqual(["owner 4", "number 1"]);
});

test("an estimate leaves out doubtful points and stones that stand in their own area", () => {
  const ownership: [Point, number][] = [
    [[0], 0.05],
    [[1], 0.9],
    [[2], -0.6],
  ];
  const game = gameOf([[1]], { lastMove: null, estimate: { ownership, lead: null } });
  expect(gameMarks(game, false)).toEqual([{ kind: "owner", point: [2], share: -0.6 }]);
});

test("hints show their win rate, or else their rank", () => {
  const hints = [
    { point: [3], winRate: 0.616, lead: -1.26, line: [] },
    { point: null, winRate: 0.5, lead: 0, line: [] },
    { point: [4], winRate: null, lead: null, line: [] },
  ];
  expect(offerMarks(gameOf([], { hints }), undefined)).toMatchObject([
    { text: "62%", lead: "−1.3", best: true },
    { text: "3", lead: "", best: false },
  ]);
});

test("a hint's line takes turns from the side to move, through a pass and a point played twice", () => {
  const hint = { point: [3], line: [[3], [4], null, [3], [5]], captures: [[1, [0]]] };
  expect(offerMarks(gameOf([[0]], { hints: [hint] }), hint)).toEqual([
    { kind: "replaced", point: [0] },
    { kind: "sequel", point: [3], color: -1, text: "1" },
    { kind: "sequel", point: [4], color: 1, text: "2" },
    { kind: "sequel", point: [5], color: -1, text: "5" },
  ]);
});

test("an annotator's mark takes the place of a number, and labels take the variations' letters", () => {
  const next = gameOf([[2], [3]]).rows.map((row) => ({ row, main: false }));
  const marks = [
    { kind: "triangle", point: [1] },
    { kind: "label", point: [3], text: "A" },
  ] as const;
  const game = gameOf([[0], [1]], { marks, next });
  expect(gameMarks(game, true)).toMatchObject([{ kind: "number", point: [0] }, ...marks]);
  expect(offerMarks(game, undefined)).toMatchObject([{ point: [2], text: "" }]);
});

test("variations are lettered only where there is a choice", () => {
  const next = gameOf([[2], [3]]).rows.map((row) => ({ row, main: false }));
  expect(offerMarks(gameOf([], { next }), undefined)).toMatchObject([{ text: "A" }, { text: "B" }]);
  expect(offerMarks(gameOf([], { next: next.slice(1) }), undefined)).toEqual([]);
});

const pointing = (pointer: Point, status: Partial<Status>) =>
  ghostMarks(gameOf([[1]], status), pointer, "play", null);

test("the ghost stone shows only on an empty point when one may play", () => {
  expect(pointing([2], {})).toEqual([{ kind: "ghost", point: [2], color: -1 }]);
  expect([...pointing([1], {}), ...pointing([2], { playsAs: null })]).toEqual([]);
});

test("a ghost that replaces a move has that move's colour, and strikes it out", () => {
  const replacing = [
    { kind: "replaced", point: [1] },
    { kind: "ghost", point: [2], color: 1 },
  ];
  expect(pointing([2], { playsAs: 1, replaces: true })).toEqual(replacing);
  expect(pointing([2], { better: [2] })).toEqual(replacing);
  expect(pointing([3], { better: [2] })).toEqual([{ kind: "ghost", point: [3], color: -1 }]);
});
