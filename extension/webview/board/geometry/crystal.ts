// The Crystal view: the open points seen face on, or turned so that they show as a crumpled sheet.

import type { Crystal, Point } from "../../../protocol/wire";
import { centred, type Layout, type Screen, type Spot } from "./layout";
import { clamp, range } from "./points";
import { type Face, facesOf, type Topology } from "./topology";
import type { Viewpoint } from "./viewpoint";
import type { Pair } from "./zoom";

/** CSS pixels between the closest points at 100%, and around a fitted board. */
const SPACING = 44;
const PADDING = 12;
const LARGEST_FIT = 220;
/** In spacings. Points that are not joined may be 1 apart, so stones must not seem to touch. */
const RADIUS = 0.41;
const MARGIN = 0.95;
const REACH = 0.7;
/** In radians: how far the open sheet leans back, and swings to each side. */
const LEAN = 0.7;
const SWING = 0.75;
/** At their full height the folds would hide most of the stones. */
const RELIEF = 0.7;

/** To the right, down the screen, and towards the eye. */
export type Vector = readonly [x: number, y: number, z: number];

/** What stays the same however a crystal is looked at. */
export interface Sheet {
  topology: Topology;
  crystal: Crystal;
  faces: Face[];
  /** The points on the convex hull of the drawing, in order. */
  rim: number[];
  /** The size of the flat drawing. */
  extent: Pair;
  /**
   * The points' coordinates in another square frame of the same space. The first two are the
   * plane of the cut, scaled to the drawing, and the others stand at right angles to it.
   */
  frame: number[][];
}

export interface CrystalLayout extends Layout {
  kind: "crystal";
  sheet: Sheet;
  /** From 0, flat on its board, to 1. */
  lift: number;
  margin: number;
  /** By index, in spacings from the middle. */
  vectors: Vector[];
  spots: Spot[];
}

function hull(places: readonly Pair[]): number[] {
  const order = range(places.length).sort(
    (one, other) => places[one]![0] - places[other]![0] || places[one]![1] - places[other]![1],
  );
  const half = (indices: number[]): number[] => {
    const kept: number[] = [];
    for (const index of indices) {
      const [x, y] = places[index]!;
      while (kept.length > 1) {
        const [[x0, y0], [x1, y1]] = [places[kept.at(-2)!]!, places[kept.at(-1)!]!];
        if ((x1 - x0) * (y - y0) > (y1 - y0) * (x - x0)) break;
        kept.pop();
      }
      kept.push(index);
    }
    return kept.slice(0, -1);
  };
  return order.length < 2 ? order : [...half(order), ...half([...order].reverse())];
}

export function sheetOf(topology: Topology, crystal: Crystal): Sheet {
  const { points, places } = crystal;
  const dimension = topology.shape.length;
  // The odd harmonics of the axes' angles are at right angles to each other.
  const frame = range(Math.max(dimension, 3)).map((index) => {
    const harmonic = index % 2 ? index : index + 1;
    const wave = index % 2 ? Math.sin : Math.cos;
    const weight = harmonic === dimension ? Math.SQRT1_2 : 1;
    const values = points.map((point) =>
      point.reduce(
        (sum, at, axis) => sum + at * weight * wave((Math.PI * harmonic * axis) / dimension),
        0,
      ),
    );
    const middle = (Math.min(...values) + Math.max(...values)) / 2;
    return values.map((value) => value - middle);
  });
  const span = (values: readonly number[]): number => Math.max(...values) - Math.min(...values);
  const extent: Pair = [span(places.map(([x]) => x)), span(places.map(([, y]) => y))];
  const scale = (extent[0] + extent[1]) / (span(frame[0]!) + span(frame[1]!) || 1);
  return {
    ...{ topology, crystal, extent, faces: facesOf(topology), rim: hull(places) },
    frame: frame.map((values) => values.map((value) => value * scale)),
  };
}

const eased = (share: number): number => (1 - Math.cos(Math.PI * clamp(share, 0, 1))) / 2;

/**
 * The points as they stand when `turn` of the way through the turn, which begins and ends flat.
 * Once lifted they are a linear projection, whose height passes through the hidden directions.
 */
function vectorsAt({ crystal, frame }: Sheet, turn: number, lift: number): Vector[] {
  const hidden = frame.slice(2);
  const passed = clamp((turn - 0.2) / 0.6, 0, 1) * Math.min(hidden.length - 1, 2);
  const [from, to = from] = hidden.slice(Math.floor(passed));
  const angle = (eased(passed % 1) * Math.PI) / 2;
  const [lean, swing] = [LEAN * lift, SWING * lift * Math.sin(2 * Math.PI * (turn - 0.1))];
  return crystal.places.map(([flatX, flatY], index): Vector => {
    const x = flatX + (frame[0]![index]! - flatX) * lift;
    const y = flatY + (frame[1]![index]! - flatY) * lift;
    const z = (from![index]! * Math.cos(angle) + to![index]! * Math.sin(angle)) * lift * RELIEF;
    const near = x * Math.sin(swing) + y * Math.cos(swing);
    return [
      x * Math.cos(swing) - y * Math.sin(swing),
      near * Math.cos(lean) - z * Math.sin(lean),
      near * Math.sin(lean) + z * Math.cos(lean),
    ];
  });
}

export function crystalLayout(
  sheet: Sheet,
  { cameras: { crystal: camera } }: Viewpoint,
  screen: Screen,
  turn = 0,
): CrystalLayout {
  const { topology, crystal, extent } = sheet;
  const [width, height] = [extent[0] + 2 * MARGIN, extent[1] + 2 * MARGIN];
  const padding = 2 * PADDING * screen.ratio;
  const unit = (SPACING * screen.ratio) / 100;
  const fit = Math.min((screen.width - padding) / width, (screen.height - padding) / height);
  const zoom = camera.zoom === "fit" ? clamp(fit / unit, 1, LARGEST_FIT) : camera.zoom;
  const spacing = zoom * unit;
  const { pan, centre } = centred(camera.pan, [width * spacing, height * spacing], screen);
  const lift = eased(Math.min(turn, 1 - turn) / 0.2);
  const vectors = vectorsAt(sheet, turn, lift);
  const spots = vectors.map(([x, y, z]) => ({
    x: centre[0] + x * spacing,
    y: centre[1] + y * spacing,
    depth: clamp(0.5 - z / height, 0, 1),
  }));
  return {
    kind: "crystal",
    ...{ screen, zoom, pan, spacing, sheet, lift, vectors, spots },
    inset: [0, 0],
    radius: spacing * RADIUS * (1 - lift / 4),
    margin: spacing * MARGIN,
    place: (point) => spots[topology.indexOf(point) ?? -1] ?? null,
    pick(x, y) {
      // On a moving sheet a stone would land by chance.
      if (turn > 0) return null;
      const distances = spots.map((spot) => Math.hypot(spot.x - x, spot.y - y));
      const least = Math.min(...distances);
      return least <= REACH * spacing ? crystal.points[distances.indexOf(least)]! : null;
    },
  };
}

/** Where an arrow key leads: the nearest point that way, or this one at the edge. */
export function towards({ topology, crystal }: Sheet, point: Point, [right, down]: Pair): Point {
  const [fromX, fromY] = crystal.places[topology.indexOf(point)!]!;
  const costs = crystal.places.map(([x, y]) => {
    const ahead = (x - fromX) * right + (y - fromY) * down;
    const aside = Math.abs((x - fromX) * down - (y - fromY) * right);
    return ahead > aside / 2 ? ahead + 1.5 * aside : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? crystal.points[costs.indexOf(least)]! : point;
}
