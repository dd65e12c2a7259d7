// Slate and shell stones. Each size is shaded once, then stamped on whole pixels.

import type { Color } from "../../../protocol/wire";
import { type At, blankCanvas, type Brush, disc, ring } from "./brush";

const SHADES: Record<Color, readonly string[]> = {
  1: ["#64676c", "#26272a", "#070708"],
  [-1]: ["#ffffff", "#f1f0eb", "#c2c0b8"],
};

export interface Finish {
  radius: number;
  /** A stone on a board casts one. A stone in the air does not. */
  shadow: boolean;
  /** The stone's centre is in the middle of a pixel, not between two. */
  odd: boolean;
}

export type Stamp = (color: Color, at: At) => void;

const sprites = new Map<string, ImageBitmap>();

function shaded(color: Color, { radius, shadow, odd }: Finish, outlined: boolean): ImageBitmap {
  const size = 2 * Math.ceil(radius * (shadow ? 1.3 : 1) + 0.5) + Number(odd);
  const context = blankCanvas(size, size);
  const centre = { x: size / 2, y: size / 2 };
  const [lightX, lightY] = [centre.x - radius * 0.35, centre.y - radius * 0.4];
  const shading = context.createRadialGradient(lightX, lightY, 0, lightX, lightY, radius * 1.55);
  SHADES[color].forEach((shade, index) => shading.addColorStop([0, 0.45, 1][index]!, shade));
  context.save();
  if (shadow) {
    context.shadowColor = "#2a170080";
    context.shadowBlur = radius * 0.22;
    context.shadowOffsetX = radius * 0.06;
    context.shadowOffsetY = radius * 0.11;
  }
  disc(context, centre, radius, outlined ? (color === 1 ? "#000" : "#fff") : shading);
  context.restore();
  const edge = outlined ? Math.max(1, radius / 10) : Math.min(1, radius / 6);
  if (outlined || color === -1) {
    ring(context, centre, radius - edge / 2, outlined ? "#000" : shadow ? "#0002" : "#0007", edge);
  }
  return context.canvas.transferToImageBitmap();
}

export function spriteOf({ theme }: Brush, color: Color, finish: Finish): ImageBitmap {
  // Zooming and resizing pass through many sizes that are never seen again.
  if (sprites.size > 16) sprites.clear();
  const key = JSON.stringify([color, finish, theme.highContrast]);
  if (!sprites.has(key)) sprites.set(key, shaded(color, finish, theme.highContrast));
  return sprites.get(key)!;
}

export function stampOf(brush: Brush, finish: Finish): Stamp {
  const { context } = brush;
  const [black, white] = [spriteOf(brush, 1, finish), spriteOf(brush, -1, finish)];
  const half = black.width / 2;
  return (color, { x, y }) =>
    context.drawImage(color === 1 ? black : white, Math.round(x - half), Math.round(y - half));
}
