// Which points a board has, and which of them are joined. Nothing else in the client decides that.

import { pointText } from "../../../protocol/game";
import type { Crystal, Point } from "../../../protocol/wire";
import { range, withCoordinate } from "./points";

export interface Topology {
  shape: Point;
  /** Null for a box, where every point is open. */
  crystal: Crystal | null;
  isOpen: (point: Point) => boolean;
  /** The neighbour one step up or down an axis, if there is one. */
  step: (point: Point, axis: number, by: 1 | -1) => Point | null;
  neighbours: (point: Point) => Point[];
  /** A point's place in the crystal's lists. */
  indexOf: (point: Point) => number | undefined;
}

export function topologyOf(shape: Point, crystal: Crystal | null): Topology {
  const indices = new Map(crystal?.points.map((point, index) => [pointText(point), index]));
  const indexOf = (point: Point): number | undefined => indices.get(pointText(point));
  const isOpen = (point: Point): boolean => !crystal || indexOf(point) !== undefined;
  const step: Topology["step"] = (point, axis, by) => {
    const to = point[axis]! + by;
    if (to < 0 || to >= shape[axis]!) return null;
    const next = withCoordinate(point, axis, to);
    return isOpen(point) && isOpen(next) ? next : null;
  };
  const neighbours = (point: Point): Point[] =>
    shape
      .flatMap((_, axis) => [step(point, axis, -1), step(point, axis, 1)])
      .filter((next) => next !== null);
  return { shape, crystal, isOpen, step, neighbours, indexOf };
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

/** The open points between two corners: in a box, or on a crystal in a rectangle of its drawing. */
export function regionOf({ crystal, indexOf }: Topology, one: Point, other: Point): Point[] {
  if (!crystal) {
    return one.reduce<Point[]>(
      (starts, at, axis) => {
        const [least, span] = [Math.min(at, other[axis]!), Math.abs(at - other[axis]!)];
        return starts.flatMap((start) => range(span + 1).map((step) => [...start, least + step]));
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
export function nearestOpen({ crystal, isOpen }: Topology, point: Point): Point {
  if (!crystal || isOpen(point)) return point;
  return crystal.points.reduce((best, each) =>
    stepsBetween(each, point) < stepsBetween(best, point) ? each : best,
  );
}

/** Along the axes, whether or not the points on the way are open. */
export function stepsBetween(one: Point, other: Point): number {
  return one.reduce((sum, at, axis) => sum + Math.abs(at - other[axis]!), 0);
}
