import { expect, test } from "vitest";

import { snapshotOf } from "../../../benchmarks/rendering/games.mjs";
import { fromSnapshot } from "../../../extension/protocol/game";
import type { Point, Status } from "../../../extension/protocol/wire";
import { attentionMarks, gameMarks } from "../../../extension/webview/board/scene";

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

test("at scoring, territory is marked and a dead stone's point goes to its captor", () => {
  const counting = { area: { black: 0, white: 0 }, result: "", dead: [[4]], territory: [[[0], 1]] };
  expect(
    gameMarks(gameOf([[1], [4]], { lastMove: null, counting } as Partial<Status>), false),
  ).toEqual([
    { kind: "owner", point: [0], share: 1 },
    { kind: "owner", point: [4], share: 1 },
  ]);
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
    { point: [3], winRate: 0.616 },
    { point: null, winRate: 0.5 },
    { point: [4], winRate: null },
  ];
  expect(gameMarks(gameOf([], { hints }), false)).toMatchObject([
    { text: "62%", best: true },
    { text: "3", best: false },
  ]);
});

test("variations are lettered only where there is a choice", () => {
  const next = gameOf([[2], [3]]).rows.map((row) => ({ row, main: false }));
  expect(gameMarks(gameOf([], { next }), false)).toMatchObject([{ text: "A" }, { text: "B" }]);
  expect(gameMarks(gameOf([], { next: next.slice(1) }), false)).toEqual([]);
});

test("the ghost stone shows only on an empty point when one may play", () => {
  const at = (pointer: Point, canPlay: boolean) =>
    attentionMarks(gameOf([[1]], { canPlay }), {
      pointer,
      group: null,
      cursor: null,
      lightAdjacent: false,
    });
  expect(at([2], true)).toEqual([{ kind: "ghost", point: [2], color: -1 }]);
  expect([...at([1], true), ...at([2], false)]).toEqual([]);
});
