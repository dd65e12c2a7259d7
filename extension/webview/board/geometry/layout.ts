// What the drawn views have in common. Layouts are in device pixels, so that lines are crisp.

import type { Point } from "../../../protocol/wire";
import { limitedPan, type Pair } from "./zoom";

export interface Screen {
  width: number;
  height: number;
  /** Device pixels to a CSS pixel. */
  ratio: number;
}

export interface Spot {
  x: number;
  y: number;
  /** From 0, the nearest to the eye, to 1. */
  depth: number;
}

type Test = (point: Point) => boolean;

export interface Layout {
  kind: "flat" | "solid" | "crystal";
  screen: Screen;
  /** The bands at the left and the top where headings may cover the board. */
  inset: Pair;
  zoom: number;
  pan: Pair;
  /** The distance between neighbouring points. */
  spacing: number;
  /** Of a stone. */
  radius: number;
  /** Null for a point that is not on show. */
  place(point: Point): Spot | null;
  /** Where it is drawn again, beyond the edges that wrap. */
  copiesOf?(point: Point): Spot[];
  pick(x: number, y: number, hasStone: Test, isOpen?: Test): Point | null;
}

/** The drawing of a point, itself or a copy, that is nearest to a spot. */
export function nearestDrawn(layout: Layout, point: Point, to: Spot): Spot | null {
  const distance = ({ x, y }: Spot): number => Math.hypot(x - to.x, y - to.y);
  return (layout.copiesOf?.(point) ?? []).reduce(
    (best: Spot | null, copy) => (best && distance(best) <= distance(copy) ? best : copy),
    layout.place(point),
  );
}

/** The pan that is in force, and where it puts the centre of something of size `content`. */
export function centred(wanted: Pair, content: Pair, screen: Screen): { pan: Pair; centre: Pair } {
  const { width, height, ratio } = screen;
  const pan = limitedPan(
    wanted,
    [content[0] / ratio, content[1] / ratio],
    [width / ratio, height / ratio],
  );
  return { pan, centre: [width / 2 + pan[0] * ratio, height / 2 + pan[1] * ratio] };
}

/** The pan that brings a point into view, or null if it is `clear` of the screen's edges. */
export function panToShow(layout: Layout, point: Point, clear = layout.radius): Pair | null {
  const spot = layout.place(point);
  if (!spot) return null;
  const { width, height, ratio } = layout.screen;
  const shift = (at: number, length: number): number => {
    if (at < clear) return Math.min(2 * layout.spacing, length / 2) - at;
    return at > length - clear ? Math.max(length - 2 * layout.spacing, length / 2) - at : 0;
  };
  const [left, top] = layout.inset;
  const [right, down] = [shift(spot.x - left, width - left), shift(spot.y - top, height - top)];
  return right || down ? [layout.pan[0] + right / ratio, layout.pan[1] + down / ratio] : null;
}
