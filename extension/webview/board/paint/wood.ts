// Straight-grained kaya, computed once as a tile that repeats without a seam.

import { blankCanvas, type Brush } from "./brush";

const [WIDTH, HEIGHT] = [512, 512];
const KAYA = [226, 184, 112] as const;
const PLAIN = "#f0cf8e";

let tile: CanvasPattern | undefined;

/** Smooth noise from -0.5 to 0.5 across the tile, with `knots` turning points. */
function streaks(knots: number, seed: number): (x: number) => number {
  const height = (knot: number): number => {
    const scrambled = Math.sin((knot % knots) * 127.1 + seed * 311.7) * 43758.5453;
    return scrambled - Math.floor(scrambled) - 0.5;
  };
  return (x) => {
    const at = (x / WIDTH) * knots;
    const ease = (1 - Math.cos((at % 1) * Math.PI)) / 2;
    return height(Math.floor(at)) * (1 - ease) + height(Math.floor(at) + 1) * ease;
  };
}

function grain(): CanvasPattern {
  const SAMPLES = 4;
  const [broad, rings, fibres, drift] = [
    streaks(9, 1),
    streaks(90, 2),
    streaks(300, 3),
    streaks(5, 4),
  ];
  const profile = Float32Array.from({ length: WIDTH * SAMPLES }, (_, sample) => {
    const x = sample / SAMPLES;
    return 6 * broad(x) + 8 * rings(x) + 7 * fibres(x);
  });
  const sway = Float32Array.from({ length: WIDTH }, (_, x) => 7 * drift(x));
  const context = blankCanvas(WIDTH, HEIGHT);
  const image = context.createImageData(WIDTH, HEIGHT);
  for (let y = 0, at = 0; y < HEIGHT; y++) {
    const wave = Math.sin((2 * Math.PI * y) / HEIGHT);
    for (let x = 0; x < WIDTH; x++) {
      const shade = profile[Math.round((x + WIDTH + wave * sway[x]!) * SAMPLES) % profile.length]!;
      image.data[at++] = KAYA[0] + shade * 0.8;
      image.data[at++] = KAYA[1] + shade;
      image.data[at++] = KAYA[2] + shade * 1.15;
      image.data[at++] = 255;
    }
  }
  context.putImageData(image, 0, 0);
  return context.createPattern(context.canvas.transferToImageBitmap(), "repeat")!;
}

/** The grain starts at (x, y), so that it moves with its board. */
export function wood({ theme }: Brush, x: number, y: number): CanvasPattern | string {
  if (theme.highContrast) return PLAIN;
  tile ??= grain();
  tile.setTransform({ e: Math.round(x), f: Math.round(y) });
  return tile;
}
