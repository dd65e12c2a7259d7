// What is to be drawn on the points, whichever view draws it.

import { type Game, pointText } from "../../../protocol/game";
import type {
  Branch,
  Color,
  GroupFacts,
  Hint,
  Point,
  Retry,
  Stone,
  Try,
} from "../../../protocol/wire";
import { samePoint } from "../geometry/points";
import type { Topology } from "../geometry/topology";
import { spans, type Tool } from "../state/tools";

export type Mark = { point: Point } & (
  | { kind: "last" | "ko" | "cursor" | "member" | "liberty" | "adjacent" | "better" | "region" }
  /** A stone that a ghost would replace or a line would capture, and a point not settled. */
  | { kind: "replaced" | "doubt" }
  | { kind: "number"; text: string; last: boolean }
  | { kind: "ghost"; color: Color }
  /** A sequel is a move of a hint's line. */
  | { kind: "branch" | "sequel"; text: string; color: Color }
  | { kind: "hint"; text: string; lead: string; best: boolean }
  /** What an annotator drew. */
  | { kind: "triangle" | "square" | "circle" | "cross" | "selected" }
  | { kind: "label"; text: string }
  | { kind: "arrow" | "line"; to: Point }
  /** Around a region. */
  | { kind: "frame"; points: readonly Point[] }
  /** A mistake that is being retried, and a try in its place. */
  | { kind: "blunder" }
  | { kind: "tried"; text: string; color: Color; grade: Try["grade"] }
  /** From 1, surely Black's, to -1. */
  | { kind: "owner"; share: number }
);

export interface Scene {
  topology: Topology;
  stones: ReadonlyMap<string, Stone>;
  dead: ReadonlySet<string>;
  /** Later marks are drawn over earlier ones. */
  marks: readonly Mark[];
  /** The point under the pointer, or the cursor while the keys are in use. */
  pointer: Point | null;
  /** The only points that the record wants seen, if it names any. */
  visible: ReadonlySet<string> | null;
  /** The axis whose lines stand out in the Crystal view. */
  axis: number | null;
}

export function percent(rate: number): string {
  return `${Math.round(rate * 100)}%`;
}

/** The moves that the record offers from here, when there is a choice. */
function branchesOf({ status }: Game): readonly Branch[] {
  return status.next.length > 1 ? status.next : [];
}

/** The stone that a click on an empty point would place, and whether it replaces the last move. */
export function moveAt(game: Game, point: Point): { color: Color; instead: boolean } | null {
  const { playsAs, replaces, depth, canEdit, better } = game.status;
  const mover = game.rows[depth - 1]?.player;
  if (mover && canEdit && samePoint(point, better)) return { color: mover, instead: true };
  return playsAs && { color: playsAs, instead: replaces };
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

/** A count has a square for each point in its table, and no more. */
function ownerMarks({ status: { counting, estimate, phase }, stones }: Game): Mark[] {
  const shares = (estimate?.ownership ?? []).filter(
    ([point, share]) =>
      Math.abs(share) >= 0.15 && stones.get(pointText(point))?.[1] !== Math.sign(share),
  );
  const { territory = shares, forced = [], doubts = [] } = counting ?? {};
  return [
    ...territory.map(([point, share]): Mark => ({ kind: "owner", point, share })),
    ...forced.map(([point, color]): Mark => ({ kind: "branch", point, color, text: "−1" })),
    ...marksAt(phase === "scoring" ? doubts : [], "doubt"),
  ];
}

export function hintAt({ status }: Game, point: Point | null): Hint | undefined {
  return status.hints.find((hint) => point && samePoint(hint.point, point));
}

function drawnMarks({ status }: Game): Mark[] {
  const marks = status.marks.map(({ kind, point, to, text = "" }): Mark => {
    if (kind === "arrow" || kind === "line") return { kind, point, to: to ?? point };
    return kind === "label" ? { kind, point, text } : { kind, point };
  });
  return marks.sort((one, other) => Number("to" in other) - Number("to" in one));
}

/** By key, the points that these marks stand on. An arrow only passes over its ends. */
export function pointsOf(marks: readonly Mark[]): Set<string> {
  return new Set(marks.filter((mark) => !("to" in mark)).map(({ point }) => pointText(point)));
}

/** The marks that change only with the game. Territory and an annotator's take the place of ours. */
export function gameMarks(game: Game, moveNumbers: boolean): Mark[] {
  const { status } = game;
  const drawn = drawnMarks(game);
  const owners = ownerMarks(game);
  const taken = pointsOf([...owners, ...drawn]);
  const marks = moveNumbers ? numberMarks(game) : [];
  // The last move's ring would pass for one more of the annotator's circles.
  const ringed = !moveNumbers && !drawn.some(({ kind }) => kind === "circle");
  if (status.lastMove && ringed) marks.push({ kind: "last", point: status.lastMove });
  if (status.ko) marks.push({ kind: "ko", point: status.ko });
  const free = taken.size ? marks.filter(({ point }) => !taken.has(pointText(point))) : marks;
  return [...owners, ...free, ...drawn];
}

/** The moves that the record and the analyst offer. At a hint, its line alone. */
export function offerMarks(game: Game, pointed: Hint | undefined): Mark[] {
  const { status } = game;
  if (pointed && pointed.line.length > 1) {
    const moves = pointed.line.flatMap((point, index): Mark[] => {
      const color = (index % 2 ? -status.toMove : status.toMove) as Color;
      return point ? [{ kind: "sequel", point, color, text: String(index + 1) }] : [];
    });
    // Of two moves at one point, the earlier is shown.
    const first = moves.filter(
      (move) => move === moves.find(({ point }) => samePoint(point, move.point)),
    );
    const taken = pointed.captures.map(([, point]): Mark => ({ kind: "replaced", point }));
    const stands = ({ point }: Mark): boolean => game.stones.has(pointText(point));
    return [...taken.filter(stands), ...first, ...taken.filter((mark) => !stands(mark))];
  }
  const marks: Mark[] = [];
  // A comment's "A" means the label, so letters of our own would mislead.
  const lettered = !status.marks.some(({ kind }) => kind === "label");
  branchesOf(game).forEach(({ row: { point, player } }, index) => {
    if (point && player && !status.marks.some((mark) => !mark.to && samePoint(mark.point, point)))
      marks.push({
        kind: "branch",
        point,
        color: player,
        text: lettered ? branchLetter(index) : "",
      });
  });
  status.hints.forEach(({ point, winRate, lead }, index) => {
    const text = winRate === null ? String(index + 1) : percent(winRate);
    const signed = lead === null ? "" : `${lead < 0 ? "−" : "+"}${Math.abs(lead).toFixed(1)}`;
    if (point) marks.push({ kind: "hint", point, text, lead: signed, best: index === 0 });
  });
  return status.better ? [...marks, { kind: "better", point: status.better }] : marks;
}

/** They stand in for the offers, which would give the answer away. */
export function retryMarks({ row, posed, tries }: Retry, better: Point | null): Mark[] {
  if (!row?.player || !posed) return [];
  const marks: Mark[] = row.point ? [{ kind: "blunder", point: row.point }] : [];
  if (better) marks.push({ kind: "better", point: better });
  for (const { point, points, grade } of tries) {
    const text = points === null ? "…" : points < 0.05 ? "0" : `−${points.toFixed(1)}`;
    if (point) marks.push({ kind: "tried", point, color: row.player, grade, text });
  }
  return marks;
}

/** What a click at the pointer would put there. `from` is where an arrow was begun. */
export function ghostMarks(game: Game, point: Point, tool: Tool, from: Point | null): Mark[] {
  const stone = game.stones.get(pointText(point))?.[1];
  if (tool === "black" || tool === "white") {
    const color = tool === "black" ? 1 : -1;
    return stone === color ? [] : [{ kind: "ghost", point, color }];
  }
  if (spans(tool) && from && !samePoint(from, point))
    return [{ kind: tool, point: from, to: point }];
  if (tool !== "play") return [{ kind: "cursor", point }];
  const move = !stone && moveAt(game, point);
  if (!move) return [];
  const { lastMove } = game.status;
  const ghost: Mark = { kind: "ghost", point, color: move.color };
  return move.instead && lastMove ? [{ kind: "replaced", point: lastMove }, ghost] : [ghost];
}

export function groupMarks({ stones, liberties }: GroupFacts): Mark[] {
  return [...marksAt(stones, "member"), ...marksAt(liberties, "liberty")];
}

export function marksAt(
  points: readonly Point[],
  kind: "member" | "liberty" | "adjacent" | "region" | "cursor" | "doubt",
): Mark[] {
  return points.map((point) => ({ kind, point }));
}
