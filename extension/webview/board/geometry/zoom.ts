// Zoom and pan. Zooms are percentages, and pans are CSS pixels from the centre.

import { clamp } from "./points";

export const ZOOM_LEVELS = [
  25, 33, 50, 67, 75, 80, 90, 100, 110, 125, 150, 175, 200, 250, 300, 400, 500,
] as const;
export const MIN_ZOOM = 25;
export const MAX_ZOOM = 500;

export type Pair = readonly [x: number, y: number];

export interface Camera {
  zoom: number | "fit";
  pan: Pair;
}

export const FITTED: Camera = { zoom: "fit", pan: [0, 0] };

/** The next level in or out. Only fitting goes below the smallest level. */
export function zoomStep(zoom: number, direction: 1 | -1): number {
  const shown = Math.round(zoom);
  const beyond = ZOOM_LEVELS.filter((level) => (level - shown) * direction > 0);
  return beyond.at(direction === 1 ? 0 : -1) ?? zoom;
}

/** Reads `150`, `150%` or their full-width forms. */
export function parseZoom(text: string): number | null {
  const digits = /^(\d+(?:[.,]\d+)?)\s*%?$/.exec(text.normalize("NFKC").trim())?.[1];
  if (digits === undefined) return null;
  return clamp(Math.round(Number(digits.replace(",", "."))), MIN_ZOOM, MAX_ZOOM);
}

/** Whatever lies at `anchor`, measured from the centre of the screen, stays there. */
export function zoomedAbout(pan: Pair, from: number, to: number, anchor: Pair = [0, 0]): Camera {
  const moved = (axis: 0 | 1): number => anchor[axis] + ((pan[axis] - anchor[axis]) * to) / from;
  return { zoom: to, pan: [moved(0), moved(1)] };
}

/** Keeps a good part of the board on the screen, so that it cannot be lost. */
export function limitedPan(pan: Pair, content: Pair, screen: Pair): Pair {
  const limited = (axis: 0 | 1): number => {
    const kept = Math.min(content[axis], screen[axis]) / 2;
    const reach = (content[axis] + screen[axis]) / 2 - kept;
    return clamp(pan[axis], -reach, reach);
  };
  return [limited(0), limited(1)];
}
