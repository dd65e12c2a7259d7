// The marks on points, which look the same in every view.

import { pointText } from "../../../protocol/game";
import type { Color } from "../../../protocol/wire";

import type { Mark, Scene } from "../scene";
import { type At, type Brush, disc, ring, stroke, trace, write } from "./brush";
import type { Stamp } from "./stones";
import { BLUE, GREEN, INK, RED } from "./theme";

export const DEAD_OPACITY = 0.4;

const solid = (color: number): string => (color > 0 ? "#111" : "#fff");

/** Text that fits a stone. It is left out where it would be too small to read. */
function label(brush: Brush, text: string, at: At, color: string): void {
  const size = brush.layout.radius * Math.min(0.95, 2.4 / text.length);
  if (size >= 5) write(brush, text, at, { size, color, bold: true });
}

function square({ context }: Brush, at: At, half: number): void {
  context.beginPath();
  context.rect(at.x - half, at.y - half, 2 * half, 2 * half);
}

function brackets({ context }: Brush, at: At, half: number, width: number): void {
  context.beginPath();
  for (const right of [-half, half]) {
    for (const down of [-half, half]) {
      trace(context, [
        { x: at.x + right * 0.5, y: at.y + down },
        { x: at.x + right, y: at.y + down },
        { x: at.x + right, y: at.y + down * 0.5 },
      ]);
    }
  }
  stroke(context, BLUE, width);
}

export function paintMark(brush: Brush, mark: Mark, at: At, scene: Scene, stamp: Stamp): void {
  const { context, layout } = brush;
  const { radius } = layout;
  const width = Math.max(1, Math.min(radius / 7, 3 * layout.screen.ratio));
  const against = (): string => solid(-(scene.stones.get(pointText(mark.point))?.[1] ?? -1));
  const translucent = (color: Color, opacity: number): void => {
    context.globalAlpha = opacity;
    stamp(color, at);
    context.globalAlpha = 1;
  };
  switch (mark.kind) {
    case "last":
      return ring(context, at, radius * 0.48, against(), width);
    case "number":
      if (mark.last) ring(context, at, radius * 0.8, RED, width);
      return label(brush, mark.text, at, against());
    case "ko":
      square(brush, at, radius * 0.5);
      return stroke(context, INK, width);
    case "ghost":
      return translucent(mark.color, mark.color === 1 ? 0.5 : 0.7);
    case "cursor":
      return brackets(brush, at, radius * 1.04, width);
    case "member":
      return ring(context, at, radius - width / 3, "#17b26a", width * 1.1);
    case "liberty":
      disc(context, at, radius * 0.16 + width * 1.5, "#fff");
      return disc(context, at, radius * 0.16 + width, GREEN);
    case "adjacent":
      disc(context, at, radius * 0.9, `${BLUE}38`);
      return ring(context, at, radius * 0.9, BLUE, width);
    case "better":
      disc(context, at, radius * 0.85, GREEN);
      return label(brush, "!", at, "#fff");
    case "branch":
      translucent(mark.color, 0.6);
      return label(brush, mark.text, at, solid(-mark.color));
    case "hint":
      disc(context, at, radius, mark.best ? BLUE : "#cfe3fb");
      ring(context, at, radius - width / 3, mark.best ? "#fff" : BLUE, width * 0.7);
      return label(brush, mark.text, at, mark.best ? "#fff" : "#08366f");
    case "owner":
      square(brush, at, radius * (0.12 + 0.3 * Math.abs(mark.share)));
      context.fillStyle = solid(mark.share);
      context.fill();
      return stroke(context, "#0005", layout.screen.ratio / 2);
  }
}
