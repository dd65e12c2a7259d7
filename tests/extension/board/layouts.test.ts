import { describe, expect, test } from "vitest";

import { seeded } from "../../../benchmarks/rendering/games.mjs";
import type { Point } from "../../../extension/protocol/wire";
import { flatLayout } from "../../../extension/webview/board/geometry/flat";
import { type Layout, panToShow } from "../../../extension/webview/board/geometry/layout";
import { rotated, solidLayout } from "../../../extension/webview/board/geometry/solid";
import {
  shownAxes,
  type Viewpoint,
  viewpointFor,
  withAxisAt,
  withCamera,
} from "../../../extension/webview/board/geometry/viewpoint";
import { ZOOM_LEVELS, zoomedAbout } from "../../../extension/webview/board/geometry/zoom";

const SCREEN = { width: 900, height: 700, ratio: 1 };
const noStones = () => false;

function looking(shape: Point, changes: Partial<Viewpoint> = {}): Viewpoint {
  return {
    ...viewpointFor({ game: "g", index: 0, shape, crystal: null }, null, null),
    view: "2d",
    axes: [...shape.keys()],
    ...changes,
  };
}

function layoutOf(viewpoint: Viewpoint, screen = SCREEN): Layout {
  return (viewpoint.view === "3d" ? solidLayout : flatLayout)(viewpoint, screen);
}

function panned(viewpoint: Viewpoint, pan: readonly [number, number] | null): Viewpoint {
  const camera = viewpoint.cameras[viewpoint.view];
  return pan ? { ...viewpoint, ...withCamera(viewpoint, { ...camera, pan }) } : viewpoint;
}

describe.each([
  ["2d", 0],
  ["overview", 3],
  ["3d", 3],
] as const)("the %s view", (view, leastDimension) => {
  test.each([...ZOOM_LEVELS, "fit" as const])(
    "gives back the point clicked, at zoom %s",
    (zoom) => {
      const below = seeded(zoom === "fit" ? 7 : zoom);
      for (let trial = 0; trial < 48; trial++) {
        const shape = Array.from(
          { length: leastDimension + (trial % (12 - leastDimension)) },
          () => 1 + below(25),
        );
        const screen = { ...SCREEN, ratio: [1, 1.25, 1.5, 2][below(4)]! };
        const angles = { yaw: below(6283) / 1000 + 1e-4, pitch: below(3100) / 1000 - 1.5501 };
        let viewpoint = looking(shape, { view, cursor: shape.map(below), ...angles });
        for (const slot of shape.keys())
          viewpoint.axes = withAxisAt(viewpoint.axes, slot, below(shape.length));
        viewpoint = {
          ...viewpoint,
          ...withCamera(viewpoint, { zoom, pan: [below(400) - 200, below(400) - 200] }),
        };
        const shown = shownAxes(viewpoint);
        const point = viewpoint.cursor.map((at, axis) =>
          shown.includes(axis) ? below(shape[axis]!) : at,
        );

        const layout = layoutOf(
          panned(viewpoint, panToShow(layoutOf(viewpoint, screen), point)),
          screen,
        );
        const { x, y } = layout.place(point)!;
        expect(layout.pick(x, y, noStones)).toEqual(point);
      }
    },
  );

  test("crops to a part, whose points keep their coordinates", () => {
    const viewpoint = looking([19, 19, 19, 19], { view, cursor: [9, 8, 11, 4] });
    const lay = view === "3d" ? solidLayout : flatLayout;
    const layout = lay(viewpoint, SCREEN, [
      [8, 8, 10, 3],
      [10, 9, 13, 4],
    ]);
    const shown = shownAxes(viewpoint);
    for (const corner of [
      [8, 8, 10, 3],
      [10, 9, 13, 4],
      [8, 9, 12, 3],
    ]) {
      const point = corner.map((at, axis) => (shown.includes(axis) ? at : viewpoint.cursor[axis]!));
      const { x, y } = layout.place(point)!;
      expect(layout.pick(x, y, noStones)).toEqual(point);
      expect(panToShow(layout, point)).toBeNull();
    }
    expect(layout.place([7, 8, 11, 4])).toBeNull();
    expect(layout.spacing).toBeGreaterThan(2 * lay(viewpoint, SCREEN).spacing);
  });

  test("fits the whole board on the screen", () => {
    for (const shape of [
      [3, 3, 3],
      [19, 19, 19],
      [25, 2, 7, 4],
      [5, 5, 5, 5],
    ]) {
      const layout = layoutOf(looking(shape, { view }));
      const shown = shownAxes(looking(shape, { view }));
      for (let corner = 0; corner < 16; corner++) {
        const point = shape.map((side, axis) =>
          shown.includes(axis) ? ((corner >> axis) & 1) * (side - 1) : Math.floor(side / 2),
        );
        expect(panToShow(layout, point)).toBeNull();
      }
    }
  });

  test("places no point of another slice, and picks none off the board", () => {
    const layout = layoutOf(looking([3, 3, 19, 19, 3], { view }));
    expect(layout.place([1, 1, 1, 1, 0])).toBeNull();
    expect(layout.pick(2, 2, noStones)).toBeNull();
  });
});

test("X runs down and Y across, about the centre of the screen", () => {
  const layout = layoutOf(looking([9, 9]));
  const centre = layout.place([4, 4])!;
  expect(Math.hypot(centre.x - 450, centre.y - 350)).toBeLessThan(1);
  expect(layout.place([5, 4])).toMatchObject({ x: centre.x, y: centre.y + layout.spacing });
  expect(layout.place([4, 5])).toMatchObject({ x: centre.x + layout.spacing, y: centre.y });
});

test.each([1, 1.25, 1.5, 2, 3])("lines cover whole pixels at ratio %s", (ratio) => {
  const layout = flatLayout(looking([19, 19]), { width: 901 * ratio, height: 777 * ratio, ratio });
  const { x, y } = layout.place([7, 13])!;
  expect([(x - layout.lineWidth / 2) % 1, (y - layout.lineWidth / 2) % 1]).toEqual([0, 0]);
});

test("zooming keeps the point under the pointer", () => {
  const viewpoint = looking([19, 19]);
  const before = layoutOf(viewpoint);
  const { x, y } = before.place([3, 15])!;
  const camera = zoomedAbout(before.pan, before.zoom, 300, [x - 450, y - 350]);
  expect(layoutOf({ ...viewpoint, ...withCamera(viewpoint, camera) }).pick(x, y, noStones)).toEqual(
    [3, 15],
  );
});

test("the Overview of a small board has every point, whatever its dimension", () => {
  const shape = [3, 2, 2, 3, 2, 2, 2];
  const layout = layoutOf(looking(shape, { view: "overview" }));
  const points = shape.reduce<Point[]>(
    (heads, side) => heads.flatMap((head) => [...Array(side).keys()].map((at) => [...head, at])),
    [[]],
  );
  const spots = points.map((point) => layout.place(point)!);
  expect(spots.map(({ x, y }) => layout.pick(x, y, noStones))).toEqual(points);
  expect(spots.every(({ x, y }) => x < SCREEN.width && y < SCREEN.height)).toBe(true);
});

test("a board whose coordinates have slid off the screen has rulers, which take no clicks", () => {
  const fitted = looking([19, 19]);
  expect(layoutOf(fitted).inset).toEqual([0, 0]);
  const zoomed = layoutOf({ ...fitted, ...withCamera(fitted, { zoom: 300, pan: [0, 0] }) });
  expect(zoomed.inset).toEqual([22, 22]);
  expect(zoomed.pick(10, 300, noStones)).toBeNull();
});

test("a board cannot be dragged off the screen", () => {
  expect(panToShow(layoutOf(panned(looking([9, 9]), [1e6, -1e6])), [8, 0])).toBeNull();
});

describe("in 3D", () => {
  const cube = looking([5, 5, 5], { view: "3d" });

  test("the near side follows the drag from any angle", () => {
    for (const [yaw, front] of [
      [0, [4, 2, 2]],
      [Math.PI / 2, [2, 0, 2]],
      [Math.PI, [0, 2, 2]],
    ] as const) {
      const before = layoutOf({ ...cube, yaw }).place(front)!;
      const after = layoutOf({ ...cube, ...rotated({ ...cube, yaw }, 20, 10) }).place(front)!;
      expect(before.depth).toBeLessThan(0.5);
      expect(after.x).toBeGreaterThan(before.x);
      expect(after.y).toBeGreaterThan(before.y);
    }
  });

  test("of points that line up the nearest is picked, unless a layer is isolated", () => {
    const fromAbove = { ...cube, yaw: 0, pitch: Math.PI / 2 };
    expect(layoutOf(fromAbove).pick(450, 350, noStones)).toEqual([2, 2, 4]);
    expect(
      layoutOf({ ...fromAbove, isolate: true, cursor: [0, 0, 1] }).pick(450, 350, noStones),
    ).toEqual([2, 2, 1]);
  });

  test("a click anywhere on a stone never plays behind it", () => {
    const layout = layoutOf(looking([5, 5, 5], { view: "3d" }));
    for (const stone of [
      [4, 4, 4],
      [2, 2, 2],
      [4, 0, 1],
    ]) {
      const { x, y, depth } = layout.place(stone)!;
      for (let angle = 0; angle < 6.28; angle += 0.1) {
        const [right, down] = [Math.cos(angle), Math.sin(angle)].map((way) => way * layout.radius);
        const picked = layout.pick(x + right!, y + down!, (at) => at.join() === stone.join())!;
        expect(layout.place(picked)!.depth).toBeLessThanOrEqual(depth);
      }
    }
  });

  test("a click beside a stone takes the nearest empty point", () => {
    const layout = layoutOf({ ...cube, yaw: 0, pitch: Math.PI / 2, isolate: true });
    const hasStone = (point: Point) => point.join() === "2,2,2";
    expect(layout.pick(450 + layout.radius * 0.9, 350, hasStone)).toEqual([2, 2, 2]);
    expect(layout.pick(450 + layout.spacing * 0.4, 350, hasStone)).toEqual([2, 3, 2]);
  });
});
