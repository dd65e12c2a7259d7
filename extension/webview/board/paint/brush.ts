// The few strokes that every painter uses.

import type { Layout } from "../geometry/layout";
import type { Theme } from "./theme";

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export interface Brush<Kind extends Layout = Layout> {
  context: Context;
  layout: Kind;
  theme: Theme;
  /** The font last set in this frame. Setting one is slow, even to what it is already. */
  font?: string;
}

export interface At {
  x: number;
  y: number;
}

export function blankCanvas(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext("2d")!;
}

export function disc(
  context: Context,
  at: At,
  radius: number,
  fill: string | CanvasGradient,
): void {
  context.beginPath();
  context.arc(at.x, at.y, radius, 0, 2 * Math.PI);
  context.fillStyle = fill;
  context.fill();
}

export function ring(context: Context, at: At, radius: number, color: string, width: number): void {
  context.beginPath();
  context.arc(at.x, at.y, radius, 0, 2 * Math.PI);
  stroke(context, color, width);
}

export function stroke(context: Context, color: string, width: number): void {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

export function trace(context: Context, corners: readonly At[]): void {
  corners.forEach(({ x, y }, index) => (index ? context.lineTo(x, y) : context.moveTo(x, y)));
}

export function line(context: Context, from: At, to: At, color: string, width: number): void {
  context.beginPath();
  trace(context, [from, to]);
  stroke(context, color, width);
}

export interface Lettering {
  size: number;
  color: string;
  bold?: boolean;
  align?: CanvasTextAlign;
}

/** Centred on the height of digits and capitals, which the "middle" baseline is not. */
export function write(brush: Brush, text: string, at: At, style: Lettering): void {
  const { context, theme } = brush;
  const font = `${style.bold ? 600 : 400} ${style.size.toFixed(1)}px ${theme.font}`;
  if (font !== brush.font) context.font = brush.font = font;
  context.textAlign = style.align ?? "center";
  context.fillStyle = style.color;
  context.fillText(text, at.x, at.y + style.size * 0.36);
}
