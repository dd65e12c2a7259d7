// Game facts put into words, in the current language.

import type { Game } from "../protocol/game";
import { boardLabel, type Labelled, pointLabel } from "../protocol/names";
import { problemOf, problemText } from "../protocol/problems";
import { translator } from "../protocol/text";
import { LADDER } from "../protocol/wire";
import type { Color, Outcome, Point, Row, Seat, Status } from "../protocol/wire";
import { current, language } from "./bridge";
import { TERMS } from "./text/terms";

export const term = translator(TERMS, language);

export const isPerson = ({ who = "human" }: Seat): boolean => ["human", "friend"].includes(who);

/** Counted from 0. It is -1 for what is no level. */
export function stepOf(level: string | undefined): number {
  return LADDER.findIndex((step) => step.level === level || step.name === level);
}

export function boardName(board: Labelled): string {
  return boardLabel(board, language());
}

export function colorName(color: Color): string {
  return term(color === 1 ? "black" : "white");
}

/** With separators. Both languages group by thousands. */
export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

export function levelName(level: string | undefined): string {
  const step = stepOf(level);
  const name = LADDER[step]?.name;
  return name ? term(name) : term("step", { number: step + 1 });
}

/** A built-in level is translated, and a seat without a name goes by its colour. */
export function seatName(seat: Seat, color: Color): string {
  if (seat.who === "builtin" && stepOf(seat.level) >= 0) return levelName(seat.level);
  return seat.name || colorName(color);
}

/** Whoever is thinking. The cursor may be elsewhere, so `toMove` does not tell. */
export function thinkerName({ thinking, black, white }: Status): string {
  if (thinking === black.name) return seatName(black, 1);
  return thinking === white.name ? seatName(white, -1) : term("builtin");
}

export function moveText(game: Game, point: Point | null): string {
  return point ? pointLabel(game, point) : term("pass");
}

/** A row's point, or else what happened in it. */
export function rowLabel(game: Game, row: Row): string {
  if (row.kind === "play") return pointLabel(game, row.point ?? []);
  if (row.kind !== "resign") return term(row.kind);
  return term(row.reason === "time" || row.reason === "forfeit" ? row.reason : "resigned");
}

const WINS = {
  count: "wins",
  resignation: "winsByResignation",
  forfeit: "winsByForfeit",
  time: "winsOnTime",
} as const satisfies Record<Exclude<Outcome["reason"], "void">, string>;

export function outcomeText({ winner, reason, margin }: Outcome): string {
  if (reason === "void") return term("void");
  if (winner === null) return term("draw");
  const color = colorName(winner);
  if (reason === "count" && margin) return term("winsBy", { color, margin: formatCount(margin) });
  return term(WINS[reason], { color });
}

/** The outcome in words, or else the record's own wording of its result, if it has one. */
export function endingText({ outcome, result }: Status): string {
  return outcome ? outcomeText(outcome) : result;
}

/** The ways to resume play: in whose name, and in what words. */
export function resumptions({ asksWhoResumes }: Status): [Color | null, string][] {
  if (!asksWhoResumes) return [[null, term("resumePlay")]];
  return ([1, -1] as const).map((color) => [color, term("resumes", { color: colorName(color) })]);
}

/** Black's lead in points, as in B+3.5. */
export function leadText(lead: number): string {
  const margin = Math.abs(lead).toFixed(1);
  return Number(margin) ? term(lead > 0 ? "blackAhead" : "whiteAhead", { margin }) : term("level");
}

/** Its points are spelled as on the board of `game`. */
export function errorText(error: unknown, game = current().game): string {
  return problemText(problemOf(error), language(), game ?? undefined);
}
