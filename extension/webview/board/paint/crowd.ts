// Thousands of small stones, blended in an array and drawn as one image.
//
// A canvas spends some microseconds on each `drawImage`, however small, which is several times
// what its pixels cost here. A pixel holds its premultiplied grey in the low 16 bits and its alpha
// in the high 16, so that one multiplication scales both.

import type { Color } from "../../../protocol/wire";
import { type At, blankCanvas, type Brush } from "./brush";
import { type Finish, spriteOf } from "./stones";

const BYTES = 0x00ff00ff;
const scaled = (pixel: number, share: number): number => (Math.imul(pixel, share) >>> 8) & BYTES;

export interface Sprite {
  size: number;
  pixels: Int32Array;
}

/** Lays a sprite over the pixels of a sheet `width` wide, with its top left corner at `at`. */
export function blend(
  sheet: Int32Array,
  width: number,
  { size, pixels }: Sprite,
  at: At,
  opacity: number,
): void {
  const share = Math.round(opacity * 256);
  const [left, right] = [Math.max(0, -at.x), Math.min(size, width - at.x)];
  const bottom = Math.min(size, sheet.length / width - at.y);
  for (let row = Math.max(0, -at.y); row < bottom; row++) {
    const start = (at.y + row) * width + at.x;
    for (let column = left; column < right; column++) {
      const over = scaled(pixels[row * size + column]!, share);
      sheet[start + column] = over + scaled(sheet[start + column]!, 256 - (over >> 16));
    }
  }
}

const greys = new WeakMap<ImageBitmap, Sprite>();

function inGrey(image: ImageBitmap): Sprite {
  if (!greys.has(image)) {
    const size = image.width;
    const context = blankCanvas(size, size);
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, size, size);
    const pixels = Int32Array.from({ length: size * size }, (_, index) => {
      const [green, alpha] = [data[4 * index + 1]!, data[4 * index + 3]!];
      return (alpha << 16) | ((green * alpha) / 255);
    });
    greys.set(image, { size, pixels });
  }
  return greys.get(image)!;
}

let kept: { sheet: Int32Array; image: ImageData; canvas: OffscreenCanvas } | undefined;

function workspace(width: number, height: number): NonNullable<typeof kept> {
  if (kept?.image.width !== width || kept.image.height !== height) {
    const [image, canvas] = [new ImageData(width, height), new OffscreenCanvas(width, height)];
    kept = { sheet: new Int32Array(width * height), image, canvas };
  }
  return kept;
}

export interface Faded extends At {
  color: Color;
  opacity: number;
}

/** Draws the stones in their order. */
export function paintCrowd(brush: Brush, finish: Finish, stones: readonly Faded[]): void {
  const { width, height } = brush.layout.screen;
  const { sheet, image, canvas } = workspace(width, height);
  const black = inGrey(spriteOf(brush, 1, finish));
  const white = inGrey(spriteOf(brush, -1, finish));
  let [top, bottom] = [height, 0];
  for (const { x, y, color, opacity } of stones) {
    const corner = { x: Math.round(x - black.size / 2), y: Math.round(y - black.size / 2) };
    blend(sheet, width, color === 1 ? black : white, corner, opacity);
    top = Math.max(0, Math.min(top, corner.y));
    bottom = Math.min(height, Math.max(bottom, corner.y + black.size));
  }
  if (top >= bottom) return;
  const colors = new Int32Array(image.data.buffer).fill(0, top * width, bottom * width);
  for (let index = top * width; index < bottom * width; index++) {
    const alpha = sheet[index]! >> 16;
    if (alpha === 0) continue;
    const grey = Math.min(255, ((sheet[index]! & 255) * 255) / alpha) | 0;
    colors[index] = (alpha << 24) | (grey * 0x010101);
  }
  sheet.fill(0, top * width, bottom * width);
  const band = [0, top, width, bottom - top] as const;
  canvas.getContext("2d")!.putImageData(image, 0, 0, ...band);
  brush.context.drawImage(canvas, ...band, ...band);
}
