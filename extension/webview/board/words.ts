// The board panel's sentences, in the current language.

import { type Game, pointText } from "../../protocol/game";
import { translator } from "../../protocol/text";
import type { GroupFacts, Hint, Point } from "../../protocol/wire";
import { language } from "../bridge";
import { BOARD } from "../text/board";
import { colorName, resultText, rowText, term } from "../wording";
import { vertexText } from "./geometry/points";
import { percent } from "./scene";

export const say = translator(BOARD, language);

export function pointName(point: Point, shape: Point): string {
  const vertex = vertexText(point, shape);
  return vertex ? `${pointText(point)} (${vertex})` : pointText(point);
}

export function stoneCount(count: number): string {
  return say(count === 1 ? "oneStone" : "stones", { count });
}

export function libertyCount(count: number): string {
  return say(count === 1 ? "oneLiberty" : "liberties", { count });
}

export function hintText({ point, winRate }: Hint): string {
  const move = point ? pointText(point) : term("pass");
  return winRate === null ? move : `${move} (${percent(winRate)})`;
}

export function turnText({ status }: Game): string {
  if (status.phase === "playing" && !status.result) {
    return term("toPlay", { color: colorName(status.toMove) });
  }
  return resultText(status.result || (status.counting?.result ?? ""));
}

/** For screen readers: the move that led to the position, and what follows from it. */
export function positionText(game: Game): string {
  const row = game.rows[game.status.depth - 1];
  const parts = [];
  if (!row) parts.push(say("start"));
  else if (row.player === null) parts.push(`${rowText(row)}.`);
  else {
    const move = row.point ? pointName(row.point, game.shape) : rowText(row);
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
