// What is to be drawn on the points, whichever view draws it.

import { type Game, pointText } from "../../protocol/game";
import type { Branch, Color, GroupFacts, Point, Stone } from "../../protocol/wire";
import { adjacentPoints, samePoint } from "./geometry/points";

export type Mark = { point: Point } & (
  | { kind: "last" | "ko" | "cursor" | "member" | "liberty" | "adjacent" | "better" }
  | { kind: "number"; text: string; last: boolean }
  | { kind: "ghost"; color: Color }
  | { kind: "branch"; text: string; color: Color }
  | { kind: "hint"; text: string; best: boolean }
  /** From 1, surely Black's, to -1. */
  | { kind: "owner"; share: number }
);

export interface Scene {
  stones: ReadonlyMap<string, Stone>;
  dead: ReadonlySet<string>;
  /** Later marks are drawn over earlier ones. */
  marks: readonly Mark[];
  /** The point under the pointer, or the cursor while the keys are in use. */
  pointer: Point | null;
}

export function percent(rate: number): string {
  return `${Math.round(rate * 100)}%`;
}

/** The moves that the record offers from here, when there is a choice. */
export function branchesOf({ status }: Game): readonly Branch[] {
  return status.next.length > 1 ? status.next : [];
}

export function branchLetter(index: number): string {
  return index < 26 ? String.fromCharCode(65 + index) : String(index + 1);
}

function numberMarks({ rows, stones, status }: Game): Mark[] {
  const latest = new Map<string, Mark>();
  for (const { kind, point, player, number } of rows.slice(0, status.depth)) {
    if (kind !== "play" || point === null) continue;
    const key = pointText(point);
    if (stones.get(key)?.[1] !== player) continue;
    const last = samePoint(point, status.lastMove);
    latest.set(key, { kind: "number", point, text: String(number), last });
  }
  return [...latest.values()];
}

function ownerMarks({ status, stones }: Game): Mark[] {
  const shares = status.counting?.territory ?? status.estimate?.ownership ?? [];
  const doomed = (status.counting?.dead ?? []).flatMap((point): [Point, number][] => {
    const stone = stones.get(pointText(point));
    return stone ? [[point, -stone[1]]] : [];
  });
  return [...shares, ...doomed]
    .filter(([point, share]) => {
      const color = stones.get(pointText(point))?.[1];
      return Math.abs(share) >= 0.15 && color !== Math.sign(share);
    })
    .map(([point, share]) => ({ kind: "owner", point, share }));
}

/** The marks that change only with the game. */
export function gameMarks(game: Game, moveNumbers: boolean): Mark[] {
  const { status } = game;
  const marks = moveNumbers ? numberMarks(game).concat(ownerMarks(game)) : ownerMarks(game);
  if (status.lastMove && !moveNumbers) marks.push({ kind: "last", point: status.lastMove });
  if (status.ko) marks.push({ kind: "ko", point: status.ko });
  const better = status.review?.mistakes.find(({ node }) => node === status.node)?.better;
  if (better) marks.push({ kind: "better", point: better });
  branchesOf(game).forEach(({ row: { point, player } }, index) => {
    if (point && player)
      marks.push({ kind: "branch", point, color: player, text: branchLetter(index) });
  });
  status.hints.forEach(({ point, winRate }, index) => {
    const text = winRate === null ? String(index + 1) : percent(winRate);
    if (point) marks.push({ kind: "hint", point, text, best: index === 0 });
  });
  return marks;
}

export interface Attention {
  pointer: Point | null;
  group: GroupFacts | null;
  /** Null when the cursor is not to be shown. */
  cursor: Point | null;
  lightAdjacent: boolean;
}

/** The marks that follow the player's pointer and keys. */
export function attentionMarks(game: Game, attention: Attention): Mark[] {
  const { pointer, group, cursor } = attention;
  const marks: Mark[] = [];

  if (pointer && attention.lightAdjacent) {
    for (const point of adjacentPoints(pointer, game.shape))
      marks.push({ kind: "adjacent", point });
  }
  for (const point of group?.stones ?? []) marks.push({ kind: "member", point });
  for (const point of group?.liberties ?? []) marks.push({ kind: "liberty", point });
  if (pointer && game.status.canPlay && !game.stones.has(pointText(pointer))) {
    marks.push({ kind: "ghost", point: pointer, color: game.status.toMove });
  }
  if (cursor) marks.push({ kind: "cursor", point: cursor });
  return marks;
}
