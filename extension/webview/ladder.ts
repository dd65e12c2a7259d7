// The built-in opponent's ladder, and where a player's results put them on it.

import { LADDER, type Color, type Point, type Seat, type Summary } from "../protocol/wire";

/** The level that stands for whichever step the player's results call for. */
export const MATCH_ME = "match";
const CRYSTAL_SIZES = [40, 80, 160];
/** Wins in a row climb one step, then two, then this many, so that a strong player is soon placed. */
const LONGEST_STRIDE = 3;

/** Crystals of one size and shape count as one board, whatever their seeds. */
export interface Board {
  shape: Point;
  crystal: number | null;
}

/** A finished game of a person against a step of the ladder. */
export interface Bout {
  step: number;
  result: "won" | "lost" | "drawn";
  even: boolean;
}

/** Counted from 0. It is -1 for what is no level. */
export function stepOf(level: string | undefined): number {
  return LADDER.findIndex((step) => step.level === level || step.name === level);
}

/** A step's name where it has one. Past either end, the end. */
export function levelAt(step: number): string {
  const { level, name } = LADDER[Math.max(0, Math.min(step, LADDER.length - 1))]!;
  return name ?? level;
}

export function isPerson({ who = "human" }: Seat): boolean {
  return who === "human";
}

/** The colour and step of the built-in opponent, where a person has the other seat. */
export function rival(seats: { black: Seat; white: Seat }): { color: Color; step: number } | null {
  const { black, white } = seats;
  const [color, seat] = isPerson(black) ? ([-1, white] as const) : ([1, black] as const);
  const step = stepOf(seat.level);
  const faced = isPerson(black) || isPerson(white);
  return faced && seat.who === "builtin" && step >= 0 ? { color, step } : null;
}

function boardKey({ shape, crystal }: Board): string {
  const size = crystal && CRYSTAL_SIZES.find((each) => crystal < each * Math.SQRT2);
  return `${shape.join()} ${size ?? crystal}`;
}

function boutOf(game: Summary): Bout | null {
  const computer = rival(game);
  if (!computer || !game.outcome) return null;
  const { winner } = game.outcome;
  const result = winner === null ? "drawn" : winner === computer.color ? "lost" : "won";
  return { step: computer.step, result, even: game.handicap === 0 };
}

/** Each board's bouts. Games, boards and bouts all come newest first. */
export function boutsByBoard(games: readonly Summary[]): { board: Board; bouts: Bout[] }[] {
  const boards = new Map<string, { board: Board; bouts: Bout[] }>();
  for (const game of games) {
    const bout = boutOf(game);
    if (!bout) continue;
    const entry = boards.get(boardKey(game)) ?? { board: game, bouts: [] };
    entry.bouts.push(bout);
    boards.set(boardKey(game), entry);
  }
  return [...boards.values()];
}

/**
 * "Match me": the lowest step at first, then up after a win and down after a loss. Beating a step
 * below it or losing to one above it says nothing new, and nor does a handicap game.
 */
export function matchedLevel(games: readonly Summary[], board: Board): string {
  const here = boutsByBoard(games).find((each) => boardKey(each.board) === boardKey(board));
  let matched = 0;
  let stride = 1;
  for (const { step, result } of here?.bouts.filter(({ even }) => even).reverse() ?? []) {
    if (result === "won" && step >= matched) {
      matched = Math.min(step + stride, LADDER.length - 1);
      stride = Math.min(stride + 1, LONGEST_STRIDE);
    } else if (result === "lost" && step <= matched) {
      matched = Math.max(step - 1, 0);
      stride = 1;
    }
  }
  return levelAt(matched);
}
