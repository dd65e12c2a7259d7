// The board panel's sentences, in the current language.

import { type Game, pointText } from "../../protocol/game";
import { translator } from "../../protocol/text";
import type { GroupFacts, Hint, Point } from "../../protocol/wire";
import { language } from "../bridge";
import { BOARD } from "../text/board";
import {
  colorName,
  endingText,
  formatCount,
  leadText,
  moveText,
  outcomeText,
  rowLabel,
  term,
} from "../wording";
import { percent } from "./paint/scene";

export const say = translator(BOARD, language);

export function stoneCount(count: number): string {
  return say(count === 1 ? "oneStone" : "stones", { count: formatCount(count) });
}

export function libertyCount(count: number): string {
  return say(count === 1 ? "oneLiberty" : "liberties", { count: formatCount(count) });
}

export function hintText(game: Game, { point, winRate, lead }: Hint): string {
  const move = moveText(game, point);
  const ahead = lead === null ? "" : `, ${leadText(lead * game.status.toMove)}`;
  return winRate === null ? move : `${move} (${percent(winRate)}${ahead})`;
}

export function turnText({ status }: Game): string {
  if (status.phase === "playing" && !status.result) {
    return term("toPlay", { color: colorName(status.toMove) });
  }
  return endingText(status) || (status.counting ? outcomeText(status.counting.outcome) : "");
}

export function countText({ status: { counting } }: Game): string {
  if (!counting) return "";
  const { black, white } = counting.sum;
  const totals = { black: formatCount(black.total), white: formatCount(white.total) };
  const [komi, extra] = [white.komi ?? 0, white.compensation ?? 0];
  const wording = extra ? "totalsWithHandicap" : komi ? "totalsWithKomi" : "totals";
  return say(wording, { ...totals, komi, extra });
}

/** For screen readers: the move that led to the position, and what follows from it. */
export function positionText(game: Game): string {
  const row = game.rows[game.status.depth - 1];
  const parts = [];
  if (!row) parts.push(say("start"));
  else if (row.player === null) parts.push(`${rowLabel(game, row)}.`);
  else {
    const move = rowLabel(game, row);
    parts.push(say("played", { number: row.number, color: colorName(row.player), move }));
    if (row.captured) parts.push(say("captured", { count: row.captured }));
  }
  if (game.status.phase === "scoring") parts.push(say("scoring"));
  return [...parts, turnText(game)].join(" ");
}

/** What stands at a point, with its group's size and liberties once they are known. */
export function contentsText(game: Game, point: Point, group: GroupFacts | null): string {
  const color = game.stones.get(pointText(point))?.[1];
  if (!color) return say("empty");
  const facts = group
    ? [stoneCount(group.stones.length), libertyCount(group.liberties.length)]
    : [];
  return [colorName(color), ...facts].join(" · ");
}
