// Where the stones are among the slices. Cost follows the stones, never the board.

import type { Point, Stone } from "../../../protocol/wire";
import { soleDifference } from "./points";
import type { Topology } from "./topology";

export const HAS_BLACK = 1;
export const HAS_WHITE = 2;

/** For each axis and each coordinate on it, the colours in the slice that it would lead to. */
export function stonesAlong(
  stones: Iterable<Stone>,
  axes: readonly number[],
  cursor: Point,
  shape: Point,
): number[][] {
  const colors = shape.map((side) => new Array<number>(side).fill(0));
  for (const [point, color] of stones) {
    const difference = soleDifference(axes, point, cursor);
    if (difference === "several") continue;
    for (const axis of difference === "none" ? axes : [difference]) {
      colors[axis]![point[axis]!]! |= color === 1 ? HAS_BLACK : HAS_WHITE;
    }
  }
  return colors;
}

/** A slice's place in reading order. It is exact, since a board has under 2^52 points. */
export function sliceNumber(point: Point, axes: readonly number[], shape: Point): number {
  let number = 0;
  for (const axis of axes) number = number * shape[axis]! + point[axis]!;
  return number;
}

export interface OccupiedSlices {
  /** Ascending. */
  numbers: Float64Array;
  stoneIn: Map<number, Point>;
}

export function occupiedSlices(
  stones: Iterable<Stone>,
  axes: readonly number[],
  shape: Point,
): OccupiedSlices {
  const stoneIn = new Map<number, Point>();
  for (const [point] of stones) stoneIn.set(sliceNumber(point, axes, shape), point);
  return { numbers: Float64Array.from(stoneIn.keys()).sort(), stoneIn };
}

/** A stone in the next slice that has one, going round at the ends. Null if there is no other. */
export function nextOccupied(
  slices: OccupiedSlices,
  from: number,
  direction: 1 | -1,
): Point | null {
  const beyond = slices.numbers.filter((number) => (number - from) * direction > 0);
  const found = (beyond.length ? beyond : slices.numbers).at(direction === 1 ? 0 : -1);
  return found === undefined || found === from ? null : slices.stoneIn.get(found)!;
}

/** A stone one step outside what is on show, and the point on show that it touches. */
export interface Satellite {
  point: Point;
  stone: Stone;
  axis: number;
  step: number;
}

export function satellitesOf(
  topology: Topology,
  stones: Iterable<Stone>,
  hidden: readonly number[],
  cursor: Point,
): Satellite[] {
  const found: Satellite[] = [];
  for (const stone of stones) {
    const axis = soleDifference(hidden, stone[0], cursor);
    if (typeof axis !== "number") continue;
    const step = topology.offset(cursor, stone[0], axis) > 0 ? 1 : -1;
    const point = topology.step(stone[0], axis, step === 1 ? -1 : 1);
    if (point && point[axis] === cursor[axis]) found.push({ point, stone, axis, step });
  }
  return found;
}

/**
 * The direction on the screen, in radians clockwise from the right, that stands for a step along
 * a hidden axis. Opposite steps point opposite ways, and none lies on a line of the grid.
 */
export function satelliteAngle(hidden: readonly number[], axis: number, step: number): number {
  const rank = hidden.filter((other) => other < axis).length;
  const perQuarter = Math.ceil(hidden.length / 2);
  const quarter = rank % 2 ? 0 : -1;
  const within = (Math.floor(rank / 2) + 0.5) / perQuarter;
  return ((quarter + within) * Math.PI) / 2 + (step < 0 ? Math.PI : 0);
}
