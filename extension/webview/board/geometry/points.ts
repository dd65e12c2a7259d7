// Points, axes and their names.

import { AXIS_NAMES, type Point } from "../../../protocol/wire";

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** From 0 up to `side`, whatever the sign of `value`. */
export function modulo(value: number, side: number): number {
  return ((value % side) + side) % side;
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

export function axisName(axis: number): string {
  return AXIS_NAMES[axis]!;
}

/** A coordinate or a side. A view may have more directions than the board has axes. */
export function along(point: Point, axis: number | undefined, missing = 0): number {
  return axis === undefined ? missing : point[axis]!;
}

export function withCoordinate(point: Point, axis: number | undefined, value: number): Point {
  return point.map((old, index) => (index === axis ? value : old));
}

/** The least and the greatest corner of the box around some points. */
export type Bounds = readonly [least: Point, greatest: Point];

export function boundsOf(points: readonly Point[]): Bounds {
  const corner = (pick: (one: number, other: number) => number): Point =>
    points.reduce((found, point) => found.map((at, axis) => pick(at, point[axis]!)));
  return [corner(Math.min), corner(Math.max)];
}

/** Of the whole board. */
export function boundsOfShape(shape: Point): Bounds {
  return [shape.map(() => 0), shape.map((side) => side - 1)];
}

export function sidesOf([least, greatest]: Bounds): Point {
  return greatest.map((at, axis) => at - least[axis]! + 1);
}

export function isWithin(point: Point, [least, greatest]: Bounds): boolean {
  return point.every((at, axis) => at >= least[axis]! && at <= greatest[axis]!);
}

export function within(point: Point, [least, greatest]: Bounds): Point {
  return point.map((at, axis) => clamp(at, least[axis]!, greatest[axis]!));
}

export function agreeOn(axes: readonly number[], one: Point, other: Point): boolean {
  for (const axis of axes) if (one[axis] !== other[axis]) return false;
  return true;
}

export function samePoint(one: Point | null, other: Point | null): boolean {
  if (one === null || other === null) return one === other;
  return one.every((value, axis) => value === other[axis]);
}

/** The only one of `axes` on which two points differ: "none" if they agree, or else "several". */
export function soleDifference(
  axes: readonly number[],
  one: Point,
  other: Point,
): number | "none" | "several" {
  let found: number | "none" = "none";
  for (const axis of axes) {
    if (one[axis] === other[axis]) continue;
    if (found !== "none") return "several";
    found = axis;
  }
  return found;
}

/** Where a board of this size has its dots, as [row, column]. */
export function starPoints(rows: number, columns: number): [number, number][] {
  const centre: [number, number][] =
    rows % 2 && columns % 2 && Math.max(rows, columns) >= 5
      ? [[(rows - 1) / 2, (columns - 1) / 2]]
      : [];
  if (Math.min(rows, columns) < 7) return centre;
  const lines = (side: number): number[] => {
    const near = side >= 12 ? 3 : 2;
    return side >= 15 && side % 2
      ? [near, (side - 1) / 2, side - 1 - near]
      : [near, side - 1 - near];
  };
  const crossings = lines(rows).flatMap((row) =>
    lines(columns).map((column): [number, number] => [row, column]),
  );
  return Math.min(rows, columns) >= 15 ? crossings : [...crossings, ...centre];
}
