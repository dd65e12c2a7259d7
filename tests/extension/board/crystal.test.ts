import { describe, expect, test } from "vitest";

import { CRYSTALS } from "../../../benchmarks/rendering/games.mjs";
import type { Crystal, Point } from "../../../extension/protocol/wire";
import { crystalLayout, sheetOf, towards } from "../../../extension/webview/board/geometry/crystal";
import { nearestOpen, topologyOf } from "../../../extension/webview/board/geometry/topology";
import { viewpointFor } from "../../../extension/webview/board/geometry/viewpoint";

const SCREEN = { width: 550, height: 380, ratio: 1 };
const ARROWS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

describe.each(CRYSTALS as { shape: Point; crystal: Crystal }[])(
  "a crystal of $shape",
  ({ shape, crystal }) => {
    const { points, lines } = crystal;
    const topology = topologyOf(shape, crystal);
    const sheet = sheetOf(topology, crystal);
    const viewpoint = viewpointFor({ game: "g", index: 0, shape, crystal }, null, null);
    const at = (turn: number) => crystalLayout(sheet, viewpoint, SCREEN, turn);

    test("has the engine's lines as its neighbours, and a rhombus in every mesh", () => {
      const joined = points.flatMap((point, from) =>
        topology.neighbours(point).map((next) => `${from} ${topology.indexOf(next)}`),
      );
      const drawn = lines.flatMap(([from, to]) => [`${from} ${to}`, `${to} ${from}`]);
      expect(joined.sort()).toEqual(drawn.sort());
      expect(points.length - lines.length + sheet.faces.length).toBe(1);
    });

    test("opens whole, with no stones that touch, and gives back the point clicked", () => {
      expect(viewpoint.view).toBe("crystal");
      const { spots, radius, pick } = at(0);
      spots.forEach(({ x, y }, index) => {
        expect(Math.min(x, y, SCREEN.width - x, SCREEN.height - y)).toBeGreaterThan(radius);
        expect(
          spots.filter((other) => Math.hypot(other.x - x, other.y - y) < 2.2 * radius),
        ).toHaveLength(1);
        expect(pick(x + radius * 0.7, y - radius * 0.7, () => false)).toEqual(points[index]);
      });
      expect(pick(1, 1, () => false)).toBeNull();
    });

    test("can be crossed with the arrow keys from any point to any other", () => {
      for (const start of [points[0]!, points.at(-1)!]) {
        const reached = new Set([start]);
        for (const point of reached)
          for (const way of ARROWS) reached.add(towards(sheet, point, way));
        expect(reached.size).toBe(points.length);
      }
    });

    test("turns without a jump, takes no clicks meanwhile, and settles where it began", () => {
      for (let step = 0; step < 200; step++) {
        const [before, after] = [at(step / 200).vectors, at((step + 1) / 200).vectors];
        const moves = before.map((one, index) =>
          Math.hypot(...one.map((way, k) => way - after[index]![k]!)),
        );
        expect(Math.max(...moves)).toBeLessThan(0.6);
      }
      expect(at(1).spots).toEqual(at(0).spots);
      expect(at(0.5).pick(at(0.5).spots[0]!.x, at(0.5).spots[0]!.y, () => false)).toBeNull();
    });

    test("once lifted is a linear projection: all the steps along one axis look the same", () => {
      const { vectors } = at(0.4);
      const steps = lines.map(([from, to, axis]) =>
        [
          axis,
          ...vectors[to]!.map((way, k) => Math.round(1000 * (way - vectors[from]![k]!))),
        ].join(),
      );
      expect(new Set(steps).size).toBe(shape.length);
    });

    test("closes the other points", () => {
      const corner = shape.map(() => 0);
      expect([topology.isOpen(corner), topology.neighbours(corner)]).toEqual([false, []]);
      expect(points).toContain(nearestOpen(topology, corner));
    });
  },
);
