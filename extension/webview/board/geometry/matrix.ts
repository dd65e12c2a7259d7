// The Matrix view's text: valid JSON, nested as in GOs.json.

import type { Point } from "../../../protocol/wire";
import { range, withCoordinate } from "./points";
import { isShownWhole, type Viewpoint } from "./viewpoint";

/** Punctuation, and the points whose values stand between it. */
export function matrixPieces({ shape, axes, cursor }: Viewpoint): (string | Point)[] {
  const nesting = isShownWhole(shape) ? range(shape.length) : axes.slice(0, 2);
  const pieces: (string | Point)[] = [];
  const write = (point: Point, level: number): void => {
    const axis = nesting[level];
    if (axis === undefined) return void pieces.push(point);
    const below = nesting.length - level - 1;
    const breaks = "\n".repeat(Math.min(below, 2));
    pieces.push("[");
    for (const value of range(shape[axis]!)) {
      if (value) pieces.push(below ? `,${breaks}${" ".repeat(level + 1)}` : ", ");
      write(withCoordinate(point, axis, value), level + 1);
    }
    pieces.push("]");
  };
  write(cursor, 0);
  return pieces;
}
