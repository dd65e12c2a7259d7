// A client's copy of a game, kept in step by snapshots and changes. It holds no rules.

import type { Change, Point, Row, Snapshot, Stone } from "./wire";

/** A point as text: its key in maps, and how it is shown. The 0-D point is "()". */
export function pointText(point: Point): string {
  return point.join(",") || "()";
}

export function shapeText(shape: Point): string {
  if (shape.length === 0) return "0-D";
  const even = shape.every((side) => side === shape[0]);
  return even && shape.length !== 2 ? `${shape[0]}^${shape.length}` : shape.join("×");
}

export interface Game extends Omit<Snapshot, "stones"> {
  /** By `pointText`. One map serves every revision, so watch `revision`, not its identity. */
  stones: Map<string, Stone>;
}

export function fromSnapshot(snapshot: Snapshot): Game {
  return {
    ...snapshot,
    stones: new Map(snapshot.stones.map((stone) => [pointText(stone[0]), stone])),
  };
}

/** The game after a change, or "gap" if one was missed and a new snapshot is needed. */
export function afterChange(game: Game, change: Change): Game | "gap" {
  if (change.game !== game.game || change.revision <= game.revision) return game;
  if (change.revision !== game.revision + 1) return "gap";
  for (const point of change.removed) game.stones.delete(pointText(point));
  for (const stone of change.added) game.stones.set(pointText(stone[0]), stone);
  return {
    ...game,
    revision: change.revision,
    rows: rowsAfter(game, change),
    status: change.status,
  };
}

/** The same array if no row has changed. */
function rowsAfter({ rows }: Game, { kept, revised, rows: added }: Change): readonly Row[] {
  if (kept === rows.length && added.length + revised.length === 0) return rows;
  const after = rows.slice(0, kept).concat(added);
  for (const [index, row] of revised) after[index] = row;
  return after;
}

/** Whether an exercise hides the record's moves. */
export function isVeiled({ status }: Pick<Game, "status">): boolean {
  return status.activity === "solving" || status.activity === "guessing";
}

/** The node that stands `depth` rows into the line on show, within its ends. The root is 0. */
export function nodeAt(game: Pick<Game, "rows">, depth: number): number {
  return game.rows[Math.min(depth, game.rows.length) - 1]?.node ?? 0;
}
