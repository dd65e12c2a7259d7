import { describe, expect, it } from "vitest";

import { isViewKey } from "../../extension/protocol/viewKeys";
import { LADDER } from "../../extension/protocol/wire";
import { boutsByBoard, levelAt, matchedLevel, stepOf } from "../../extension/webview/ladder";

const NINE = { shape: [9, 9], crystal: null };
const TOP = LADDER.length - 1;

/** A game of a person, as Black, against a step counted from 0. */
const game = (step, winner, more = {}) => ({
  ...NINE,
  handicap: 0,
  black: { who: "human" },
  white: { who: "builtin", level: LADDER[step].level },
  outcome: { winner, reason: "count", margin: 1 },
  ...more,
});
const won = (step, more?) => game(step, 1, more);
const lost = (step, more?) => game(step, -1, more);
const matched = (oldestFirst, board = NINE) =>
  stepOf(matchedLevel(oldestFirst.toReversed(), board));

describe("Match me", () => {
  it("begins at the lowest step, and stays on the ladder", () => {
    expect(matched([])).toBe(0);
    expect(matched([lost(0), lost(0)])).toBe(0);
    expect(matched([won(TOP), won(TOP)])).toBe(TOP);
  });

  it("climbs faster while the wins go on, and comes down a step at a time", () => {
    expect(matched([won(0)])).toBe(1);
    expect(matched([won(0), won(1)])).toBe(3);
    expect(matched([won(0), won(1), lost(3)])).toBe(2);
    expect(matched([won(0), won(1), lost(3), won(2)])).toBe(3);
  });

  it("learns nothing from a loss far above or a win far below", () => {
    expect(matched([won(0), lost(TOP)])).toBe(1);
    expect(matched([won(1), won(0)])).toBe(2);
  });

  it("counts only finished, even games of a person against the ladder on that board", () => {
    const others = [
      { handicap: 2 },
      { outcome: null },
      { shape: [13, 13] },
      { black: { who: "builtin", level: "hard" } },
      { white: { who: "openai:model", level: "hard" } },
    ];
    expect(matched([...others.map((more) => won(2, more)), game(2, null)])).toBe(0);
  });

  it("follows the person as White too", () => {
    const seats = { black: { who: "builtin", level: "step2" }, white: {} };
    expect(matched([game(0, -1, seats)])).toBe(2);
  });

  it("takes the crystals of one size as one board, apart from the whole board", () => {
    const shape = [9, 9, 9, 9, 9];
    const games = [won(0, { shape, crystal: 79 }), won(1, { shape, crystal: 82 })];
    expect(boutsByBoard(games)).toHaveLength(1);
    expect([80, 40, null].map((crystal) => matched(games, { shape, crystal }))).toEqual([3, 0, 0]);
  });
});

it("knows a step by its number and by its name", () => {
  expect(stepOf("master")).toBe(TOP);
  expect(LADDER.map((_, step) => stepOf(levelAt(step)))).toEqual([...LADDER.keys()]);
  expect([stepOf(undefined), stepOf("")]).toEqual([-1, -1]);
});

it("takes as a view key any one small character that the board does not use", () => {
  expect(["q", "é", "1", "棋"].every(isViewKey)).toBe(true);
  expect(["p", "u", "]", "0", "Q", " ", "", "ab", 7].filter(isViewKey)).toEqual([]);
});
