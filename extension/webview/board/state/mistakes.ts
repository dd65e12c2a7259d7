// Which of a review's mistakes are the player's to retry, and how a new try compares.

import type { Game } from "../../../protocol/game";
import type { Color, Mistake, Point, Row, Verdict } from "../../../protocol/wire";
import { samePoint } from "../geometry/points";

/** A mistake, with its move and how many rows lead to that. */
export type Placed = Mistake & { row: Row; depth: number };

/** In the order of play. Without a side, those of both. */
export function mistakesOf({ rows, status }: Game, side: Color | null): Placed[] {
  const byNode = new Map(status.review?.mistakes.map((mistake) => [mistake.node, mistake]));
  return rows.flatMap((row, index) => {
    const mistake = byNode.get(row.node);
    return mistake && mistake.player !== -(side ?? 0) ? { ...mistake, row, depth: index + 1 } : [];
  });
}

/** The only person in the game, or else the one with the player's name. */
export function ownSide({ status, info }: Game, name: string): Color | null {
  const only = (black: boolean, white: boolean): Color | null =>
    black === white ? null : black ? 1 : -1;
  return (
    only(status.black.who === "human", status.white.who === "human") ??
    (name ? only(info.blackName === name, info.whiteName === name) : null)
  );
}

export type Grade = "best" | "good" | "better" | "played" | "alike" | "worse";

/** In points. A smaller difference is within the error of a short search. */
const TELLING = 1;

export function gradeOf(point: Point | null, played: Point | null, verdict: Verdict): Grade {
  if (samePoint(point, played)) return "played";
  if (samePoint(point, verdict.best)) return "best";
  const gain = verdict.playedPoints - verdict.points;
  if (Math.abs(gain) < TELLING) return "alike";
  if (gain < 0) return "worse";
  return verdict.points < TELLING ? "good" : "better";
}
