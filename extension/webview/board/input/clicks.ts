// What a click on a point does, or Enter at the cursor.

import type { Point } from "../../../protocol/wire";
import { call, current } from "../../bridge";
import { samePoint } from "../geometry/points";
import { regionOf } from "../geometry/topology";
import { betterMove, branchesOf, hintAt } from "../paint/scene";
import { spans, strokeOf, type Tool } from "../state/tools";
import type { Board } from "../state/useBoard";

/** The next click is one of two, which a drag can make together. */
export function isSpanning({ focus, tool }: Board): boolean {
  return focus.choosing || spans(tool);
}

function play(board: Board, point: Point): void {
  const { game, focus, hasStone, attend, act, send } = board;
  const instead = samePoint(point, betterMove(game));
  const branch = !instead && branchesOf(game).find(({ row }) => samePoint(row.point, point));
  if (branch) send(call("gos/goto", { game: game.game, node: branch.row.node }));
  else if (game.status.phase === "scoring" && !instead) {
    if (hasStone(point)) act((seen) => call("gos/toggleDead", { ...seen, point }));
  } else if (hasStone(point) && !instead) {
    attend({ pinned: samePoint(focus.pinned, point) ? null : point });
  } else {
    attend({ played: true });
    if (board.exercise) return board.exercise.play(point);
    act((seen) => call("gos/play", { ...seen, point, ...(instead && { instead }) }));
  }
}

function edit({ game, focus, act, attend }: Board, tool: Tool, point: Point): void {
  attend({ played: true });
  act(async () => {
    // As the record stands by then, so that quick clicks get different numbers.
    const now = current().game ?? game;
    const stroke = strokeOf(now, tool, point, { from: focus.anchor, text: focus.text });
    if (!stroke) return;
    if ("mark" in stroke) await call("gos/mark", { game: game.game, ...stroke });
    else await call("gos/setup", { game: game.game, ...stroke });
  });
}

/** Starts live analysis, confined to the region between two corners if they are given. */
export function analyseLive(board: Board, on: boolean, corners: [Point, Point] | null): void {
  const region = corners && regionOf(board.topology, ...corners);
  board.attend({ choosing: false, anchor: null });
  board.send(call("gos/analyseLive", { game: board.game.game, on, region }));
}

export function activate(board: Board, point: Point): void {
  const { focus, tool, retry, look, attend } = board;
  look({ cursor: point });
  if (isSpanning(board)) {
    attend({ anchor: focus.anchor ? null : point });
    if (!focus.anchor) return;
    if (focus.choosing) return analyseLive(board, true, [focus.anchor, point]);
  }
  if (retry) retry.attempt(point);
  else if (tool && tool !== "play") edit(board, tool, point);
  else play(board, point);
}

export function pass({ retry, exercise, act }: Board): void {
  if (retry) retry.attempt(null);
  else if (exercise) exercise.play(null);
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
