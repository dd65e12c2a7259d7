// The tools that edit a record, and the edit that each makes of a click.

import { type Game, pointText } from "../../../protocol/game";
import type { Mark, Point, Setting } from "../../../protocol/wire";
import { samePoint } from "../geometry/points";

export const TOOL_GROUPS = [
  ["play"],
  ["black", "white"],
  ["label", "number", "triangle", "square", "circle", "cross", "arrow", "line"],
  ["erase"],
] as const;
export type Tool = (typeof TOOL_GROUPS)[number][number];

/** A mark to toggle, or stones to set up. */
export type Stroke = { mark: Mark } | { stones: NonNullable<Setting["stones"]> };

/** It runs from one point to another. */
export function spans(tool: Tool | null): tool is "arrow" | "line" {
  return tool === "arrow" || tool === "line";
}

function freeNumber(marks: readonly Mark[]): string {
  const used = new Set(marks.map(({ text }) => text));
  let number = 1;
  while (used.has(String(number))) number++;
  return String(number);
}

/** A second click takes back the first. `from` is an arrow's start, and `text` a label's. */
export function strokeOf(
  { stones, status: { marks } }: Game,
  tool: Tool,
  point: Point,
  { from, text }: { from: Point | null; text: string },
): Stroke | null {
  const stone = stones.get(pointText(point))?.[1];
  const here = marks.find((mark) => !mark.to && samePoint(mark.point, point));
  switch (tool) {
    case "play":
      return null;
    case "black":
    case "white": {
      const color = tool === "black" ? 1 : -1;
      return { stones: [[point, stone === color ? 0 : color]] };
    }
    case "erase": {
      const ending = ({ point: start, to }: Mark): boolean =>
        samePoint(start, point) || samePoint(to ?? null, point);
      const mark = here ?? marks.find(ending);
      if (mark) return { mark };
      return stone ? { stones: [[point, 0]] } : null;
    }
    case "label":
      return { mark: { kind: "label", point, text } };
    case "number":
      return {
        mark: here?.kind === "label" ? here : { kind: "label", point, text: freeNumber(marks) },
      };
    case "arrow":
    case "line":
      return from && !samePoint(from, point)
        ? { mark: { kind: tool, point: from, to: point } }
        : null;
    case "triangle":
    case "square":
    case "circle":
    case "cross":
      return { mark: { kind: tool, point } };
  }
}
