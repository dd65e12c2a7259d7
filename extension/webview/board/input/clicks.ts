// What a click on a point does, or Enter at the cursor.

import type { Point } from "../../../protocol/wire";
import { call } from "../../bridge";
import { samePoint } from "../geometry/points";
import { regionOf } from "../geometry/topology";
import { hintAt } from "../paint/scene";
import { spans } from "../state/tools";
import type { Board } from "../state/useBoard";

/** The next click is one of two, which a drag can make together. */
export function isSpanning({ focus, tool }: Board): boolean {
  return focus.choosing || spans(tool);
}

/** The engine says what a point means. A stone that it could not mean is pinned for a look. */
function play({ game, focus, exercise, hasStone, attend, act }: Board, point: Point): void {
  const { phase, better } = game.status;
  const meant = samePoint(point, better) || hasStone(point) === (phase === "scoring");
  if (meant) {
    attend({ played: true });
    if (exercise) exercise.play(point);
    else act((seen) => call("gos/play", { ...seen, point }));
  } else if (hasStone(point)) attend({ pinned: samePoint(focus.pinned, point) ? null : point });
}

/** The points between two corners, as the board is drawn now. */
export function regionDrawn({ topology, layout }: Board, one: Point, other: Point): Point[] {
  return regionOf(topology, one, other, layout.kind === "flat" ? layout.roll : []);
}

/** Starts live analysis, confined to the region between two corners if they are given. */
export function analyseLive(board: Board, on: boolean, corners: [Point, Point] | null): void {
  const region = corners && regionDrawn(board, ...corners);
  board.attend({ choosing: false, anchor: null });
  board.send(call("gos/analyseLive", { game: board.game.game, on, region }));
}

export function activate(board: Board, point: Point): void {
  const { game, focus, tool, look, attend, act } = board;
  const { anchor: start, text } = focus;
  look({ cursor: point });
  if (isSpanning(board)) {
    attend({ anchor: start ? null : point });
    if (start && focus.choosing) return analyseLive(board, true, [start, point]);
    if (!start || samePoint(start, point)) return;
  }
  if (!tool || tool === "play") return play(board, point);
  attend({ played: true });
  act(() => call("gos/stroke", { game: game.game, tool, point, start, text }));
}

export function pass({ exercise, act }: Board): void {
  if (exercise) exercise.play(null);
  else act((seen) => call("gos/pass", seen));
}

export function undo({ game, exercise, act }: Board): void {
  if (exercise) return exercise.undo();
  act(() => call("gos/undo", { game: game.game }));
}

/** Adds the line of the hint at this point as a variation. False if there is no hint. */
export function addLine({ game, act }: Board, point: Point | null): boolean {
  const hint = hintAt(game, point);
  const line = hint?.line.length ? hint.line : [point];
  if (hint) act(() => call("gos/addLine", { game: game.game, line }));
  return hint !== undefined;
}
