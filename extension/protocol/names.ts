// Points and boards as people read them.

import { pointText, shapeText } from "./game";
import type { Point } from "./wire";

interface CrystalNames {
  points: readonly Point[];
  names: readonly string[];
}

/** What the names of a game's points depend on. */
export interface Named {
  shape: Point;
  crystal?: CrystalNames | null;
}

const crystalNames = new WeakMap<CrystalNames, Map<string, string | undefined>>();

function nameIn(crystal: CrystalNames, point: Point): string | undefined {
  let names = crystalNames.get(crystal);
  if (!names) {
    names = new Map(crystal.points.map((open, place) => [pointText(open), crystal.names[place]]));
    crystalNames.set(crystal, names);
  }
  return names.get(pointText(point));
}

/** The letters of `Q16`, which leave out I. */
export function columnLetter(column: number): string {
  return "ABCDEFGHJKLMNOPQRSTUVWXYZ".charAt(column);
}

/** `Q16` in 2-D, or a crystal's name. Any other point, a closed one too, keeps its numbers. */
export function pointLabel({ shape, crystal }: Named, point: Point): string {
  if (crystal) return nameIn(crystal, point) ?? pointText(point);
  const onBoard = shape.every((side, axis) => point[axis]! >= 0 && point[axis]! < side);
  if (shape.length !== 2 || !onBoard) return pointText(point);
  return `${columnLetter(point[1]!)}${shape[0]! - point[0]!}`;
}

/** `19×19`, `4^3`, or `19^11 ◇80` for a crystal of 80 points. */
export function boardLabel(shape: Point, crystalPoints?: number | null): string {
  return crystalPoints ? `${shapeText(shape)} ◇${crystalPoints}` : shapeText(shape);
}
