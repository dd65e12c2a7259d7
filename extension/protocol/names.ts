// Points and boards as people read them.

import { pointText, shapeText } from "./game";
import type { Language } from "./settings";
import { type Texts, translator } from "./text";
import { AXIS_NAMES, type Point } from "./wire";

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

const WRAPPED = {
  ring: ["{shape} ring", "{shape} 圆环"],
  torus: ["{shape} torus", "{shape} 环面"],
  some: ["{shape} wrapped on {axes}", "{shape} {axes} 轴环绕"],
} as const satisfies Texts;

export interface Labelled {
  shape: Point;
  wrap: Point;
  /** Or its number of points. */
  crystal: CrystalNames | number | null;
}

/** `19×19`, `4^3`, `9×9 torus`, or `19^11 ◇80` for a crystal of 80 points. */
export function boardLabel({ shape, wrap, crystal }: Labelled, language: Language): string {
  const sides = shapeText(shape);
  if (crystal) return `${sides} ◇${typeof crystal === "number" ? crystal : crystal.points.length}`;
  if (wrap.length === 0) return sides;
  const kind = wrap.length < shape.length ? "some" : shape.length === 1 ? "ring" : "torus";
  const axes = wrap.map((axis) => AXIS_NAMES[axis]).join(",");
  return translator(WRAPPED, () => language)(kind, { shape: sides, axes });
}
