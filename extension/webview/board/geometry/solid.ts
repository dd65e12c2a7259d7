// The 3D view: flat boards stacked upwards, seen without perspective so that stones keep one size.

import type { Point } from "../../../protocol/wire";
import { centred, type Layout, type Screen, type Spot } from "./layout";
import { agreeOn, type Bounds, boundsOfShape, clamp, isWithin, sidesOf } from "./points";
import { hiddenAxes, type Viewpoint } from "./viewpoint";

/** CSS pixels between points at 100%. */
const SPACING = 48;
const LARGEST_FIT = 300;
/** In spacings: between layers, from the outer points to the walls, and how far a click reaches. */
const LAYER_GAP = 1.25;
export const WALL_GAP = 0.55;
const REACH = 0.75;
const RADIANS_PER_PIXEL = 0.008;

export type Triple = readonly [row: number, column: number, layer: number];

export interface SolidLayout extends Layout {
  kind: "solid";
  /** The axes of the rows, the columns and the layers. */
  axes: Triple;
  /** Of the part on show, which starts at `first`. `project` counts from there. */
  sides: Triple;
  first: Triple;
  /** One step along each of them: to the right, down the screen and towards the eye. */
  steps: readonly [Triple, Triple, Triple];
  project(row: number, column: number, layer: number): Spot;
}

type Angles = Pick<Viewpoint, "yaw" | "pitch">;

/** The near side of the board moves with the drag. */
export function rotated({ yaw, pitch }: Angles, right: number, down: number): Angles {
  return {
    yaw: (yaw + right * RADIANS_PER_PIXEL) % (2 * Math.PI),
    pitch: clamp(pitch + down * RADIANS_PER_PIXEL, -Math.PI / 2, Math.PI / 2),
  };
}

function stepsAt({ yaw, pitch }: Angles): SolidLayout["steps"] {
  const turned = (right: number, near: number, up: number): Triple => {
    const nearer = near * Math.cos(yaw) - right * Math.sin(yaw);
    return [
      right * Math.cos(yaw) + near * Math.sin(yaw),
      nearer * Math.sin(pitch) - up * Math.cos(pitch),
      nearer * Math.cos(pitch) + up * Math.sin(pitch),
    ];
  };
  return [turned(0, 1, 0), turned(1, 0, 0), turned(0, 0, LAYER_GAP)];
}

/** The length of a box's shadow on one direction of the screen. */
function extent(steps: SolidLayout["steps"], lengths: readonly number[], way: 0 | 1 | 2): number {
  return steps.reduce((sum, step, index) => sum + Math.abs(step[way]) * lengths[index]!, 0);
}

/** With `crop`, only that part of the board is laid out. */
export function solidLayout(
  viewpoint: Viewpoint,
  screen: Screen,
  crop: Bounds | null = null,
): SolidLayout {
  const { shape, cursor } = viewpoint;
  const axes: Triple = [viewpoint.axes[0]!, viewpoint.axes[1]!, viewpoint.axes[2]!];
  const shown = (point: Point): Triple => [point[axes[0]]!, point[axes[1]]!, point[axes[2]]!];
  const bounds = crop ?? boundsOfShape(shape);
  const [first, sides] = [shown(bounds[0]), shown(sidesOf(bounds))];
  const steps = stepsAt(viewpoint);
  const box = sides.map((side) => side - 1 + 2 * WALL_GAP);

  // Fitted for every yaw and most pitches, so that the board does not pulse while it turns.
  const width = Math.hypot(box[0]!, box[1]!);
  const height = Math.hypot(width, box[2]! * LAYER_GAP) * 0.94;
  const padding = 36 * screen.ratio;
  const unit = (SPACING * screen.ratio) / 100;
  const fit = Math.min((screen.width - padding) / width, (screen.height - padding) / height);
  const camera = viewpoint.cameras["3d"];
  const zoom = camera.zoom === "fit" ? clamp(fit / unit, 1, LARGEST_FIT) : camera.zoom;
  const spacing = zoom * unit;
  const radius = spacing * (Math.max(...sides) <= 7 ? 0.27 : 0.36);
  const { pan, centre } = centred(camera.pan, [width * spacing, height * spacing], screen);
  const thickness = extent(steps, box, 2);

  const project = (row: number, column: number, layer: number): Spot => {
    const near = row - (sides[0] - 1) / 2;
    const right = column - (sides[1] - 1) / 2;
    const up = layer - (sides[2] - 1) / 2;
    return {
      x: centre[0] + spacing * (near * steps[0][0] + right * steps[1][0] + up * steps[2][0]),
      y: centre[1] + spacing * (near * steps[0][1] + right * steps[1][1] + up * steps[2][1]),
      depth: 0.5 - (near * steps[0][2] + right * steps[1][2] + up * steps[2][2]) / thickness,
    };
  };

  const pointsNear = (
    x: number,
    y: number,
  ): { point: Point; distance: number; depth: number }[] => {
    const found = [];
    for (let layer = 0; layer < sides[2]; layer++) {
      if (viewpoint.isolate && first[2] + layer !== cursor[axes[2]]) continue;
      for (let row = 0; row < sides[0]; row++) {
        for (let column = 0; column < sides[1]; column++) {
          const spot = project(row, column, layer);
          const squared = (spot.x - x) ** 2 + (spot.y - y) ** 2;
          if (squared > (REACH * spacing) ** 2) continue;
          const point = [...cursor];
          [row, column, layer].forEach((at, way) => (point[axes[way]!] = first[way]! + at));
          // Of points that line up, the one nearest the eye wins.
          const { depth } = spot;
          found.push({ point, depth, distance: Math.sqrt(squared) + depth / 1000 });
        }
      }
    }
    return found.sort((one, other) => one.distance - other.distance);
  };

  const hidden = hiddenAxes(viewpoint);
  return {
    kind: "solid",
    screen,
    inset: [0, 0],
    zoom,
    pan,
    spacing,
    radius,
    axes,
    sides,
    first,
    steps,
    project,
    place(point) {
      if (!agreeOn(hidden, point, cursor) || (crop && !isWithin(point, crop))) return null;
      return project(
        point[axes[0]]! - first[0],
        point[axes[1]]! - first[1],
        point[axes[2]]! - first[2],
      );
    },
    /** The stone on top, unless a point in front of it is hit squarely. Else the nearest empty one. */
    pick(x, y, hasStone, isOpen = () => true) {
      const near = pointsNear(x, y).filter(({ point }) => isOpen(point));
      const empty = near.filter(({ point }) => !hasStone(point));
      const [stone] = near
        .filter(({ point, distance }) => distance <= radius + screen.ratio && hasStone(point))
        .sort((one, other) => one.depth - other.depth);
      if (!stone) return empty[0]?.point ?? null;
      const within = Math.min(radius / 4, stone.distance);
      const before = empty.find(({ depth, distance }) => depth < stone.depth && distance < within);
      return (before ?? stone).point;
    },
  };
}
