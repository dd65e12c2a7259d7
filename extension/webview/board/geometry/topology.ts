// Which points a board has, and which of them are joined. Nothing else in the client decides that.

import { pointText } from "../../../protocol/game";
import type { Crystal, Point } from "../../../protocol/wire";
import { clamp, modulo, range, withCoordinate } from "./points";

export interface Topology {
  shape: Point;
  /** Null for a box, where every point is open. */
  crystal: Crystal | null;
  isOpen: (point: Point) => boolean;
  /** Whether the last point along an axis touches the first. */
  wraps: (axis: number | undefined) => boolean;
  /** The steps up an axis from one point to another, by the shorter way if it wraps. */
  offset: (from: Point, to: Point, axis: number) => number;
  /** The neighbour one step up or down an axis, if there is one. */
  step: (point: Point, axis: number, by: 1 | -1) => Point | null;
  neighbours: (point: Point) => Point[];
  /** A point's place in the crystal's lists. */
  indexOf: (point: Point) => number | undefined;
}

export function topologyOf(shape: Point, crystal: Crystal | null, wrap: Point = []): Topology {
  const indices = new Map(crystal?.points.map((point, index) => [pointText(point), index]));
  const indexOf = (point: Point): number | undefined => indices.get(pointText(point));
  const isOpen = (point: Point): boolean => !crystal || indexOf(point) !== undefined;
  const wraps: Topology["wraps"] = (axis) => axis !== undefined && wrap.includes(axis);
  const offset: Topology["offset"] = (from, to, axis) => {
    const [steps, half] = [to[axis]! - from[axis]!, shape[axis]! >> 1];
    return wraps(axis) ? modulo(steps + half, shape[axis]!) - half : steps;
  };
  const step: Topology["step"] = (point, axis, by) => {
    const to = wraps(axis) ? modulo(point[axis]! + by, shape[axis]!) : point[axis]! + by;
    if (to < 0 || to >= shape[axis]!) return null;
    const next = withCoordinate(point, axis, to);
    return isOpen(point) && isOpen(next) ? next : null;
  };
  const neighbours = (point: Point): Point[] =>
    shape
      .flatMap((_, axis) => [step(point, axis, -1), step(point, axis, 1)])
      .filter((next) => next !== null);
  return { shape, crystal, isOpen, wraps, offset, step, neighbours, indexOf };
}

/** The next point along an axis, open or closed. At an edge it is the same point. */
export function stepped(
  { shape, wraps }: Topology,
  point: Point,
  axis: number | undefined,
  by: number,
): Point {
  if (axis === undefined) return point;
  const [to, side] = [point[axis]! + by, shape[axis]!];
  return withCoordinate(point, axis, wraps(axis) ? modulo(to, side) : clamp(to, 0, side - 1));
}

/** Up to `most` points in a row, as evenly around `centre` as the edges allow. */
export function lineThrough(
  topology: Topology,
  centre: Point,
  axis: number,
  most: number,
): Point[] {
  const [here, side] = [centre[axis]!, topology.shape[axis]!];
  const count = Math.min(side, most);
  const before = topology.wraps(axis) ? count >> 1 : clamp(count >> 1, here + count - side, here);
  return range(count).map((index) => stepped(topology, centre, axis, index - before));
}

/** Four points round a rhombus, by index, and the two axes that its sides run along. */
export interface Face {
  corners: readonly number[];
  axes: readonly [number, number];
}

export function facesOf({ shape, crystal, step, indexOf }: Topology): Face[] {
  return (crystal?.points ?? []).flatMap((point) => {
    const above = range(shape.length).map((axis) => step(point, axis, 1));
    return above.flatMap((one, first) =>
      above.flatMap((other, second): Face[] => {
        const far = one && other && first < second && step(one, second, 1);
        if (!far) return [];
        const corners = [point, one, far, other].map((corner) => indexOf(corner)!);
        return [{ corners, axes: [first, second] }];
      }),
    );
  });
}

/**
 * The open points between two corners as they are drawn: in a box that has been rolled to begin at
 * `roll`, or on a crystal in a rectangle of its drawing.
 */
export function regionOf(topology: Topology, one: Point, other: Point, roll: Point = []): Point[] {
  const { shape, crystal, indexOf } = topology;
  if (!crystal) {
    return one.reduce<Point[]>(
      (starts, at, axis) => {
        const [first, side] = [roll[axis] ?? 0, shape[axis]!];
        const [from, to] = [modulo(at - first, side), modulo(other[axis]! - first, side)];
        const least = first + Math.min(from, to);
        const line = range(Math.abs(to - from) + 1).map((step) => (least + step) % side);
        return starts.flatMap((start) => line.map((next) => [...start, next]));
      },
      [[]],
    );
  }
  const [from, to] = [one, other].map((corner) => crystal.places[indexOf(corner) ?? -1]);
  if (!from || !to) return [];
  // Half the least gap between points is allowed for, since they do not stand in rows.
  const between = (place: Point, way: 0 | 1): boolean =>
    Math.abs(2 * place[way]! - from[way] - to[way]) <= Math.abs(from[way] - to[way]) + 1;
  return crystal.points.filter(
    (_, index) => between(crystal.places[index]!, 0) && between(crystal.places[index]!, 1),
  );
}

/** The point itself if it is open, or else the open one that is fewest steps from it. */
export function nearestOpen(topology: Topology, point: Point): Point {
  const { crystal, isOpen } = topology;
  if (!crystal || isOpen(point)) return point;
  return crystal.points.reduce((best, each) =>
    stepsBetween(topology, each, point) < stepsBetween(topology, best, point) ? each : best,
  );
}

/** Along the axes, whether or not the points on the way are open. */
export function stepsBetween({ offset }: Topology, one: Point, other: Point): number {
  return one.reduce((sum, _, axis) => sum + Math.abs(offset(one, other, axis)), 0);
}
