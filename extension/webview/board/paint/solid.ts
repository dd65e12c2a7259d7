// Draws the 3D view: the layers stand in the corner of a wooden box, whose near sides are open.

import { pointText } from "../../../protocol/game";
import type { Point, Stone } from "../../../protocol/wire";
import type { Spot } from "../geometry/layout";
import { axisName, range } from "../geometry/points";
import { type SolidLayout, WALL_GAP } from "../geometry/solid";
import type { Topology } from "../geometry/topology";
import type { Viewpoint } from "../geometry/viewpoint";
import type { Mark, Scene } from "./scene";
import { type At, type Brush, disc, line, stroke, trace, write } from "./brush";
import { type Faded, paintCrowd } from "./crowd";
import { opacityAt, paintMarks } from "./marks";
import { stampOf } from "./stones";
import { AXIS_COLORS, BLUE, EDGE, INK } from "./theme";
import { wood } from "./wood";

type SolidBrush = Brush<SolidLayout>;

const WALL_SHADES = ["#d2a45c", "#c39450", null] as const;
/** With more layers than this, a grid on each would be a fog, so only the cursor's has one. */
const MOST_GRIDS = 9;
const OTHER_LAYERS_OPACITY = 0.14;
/** So many stones, of no more than this radius in device pixels, are quicker drawn as a crowd. */
const CROWD = { stones: 400, radius: 10 };
/** In spacings: how far lines run on past a face that wraps. */
const RUN_ON = 0.5;

/** Where the lines in one of the three directions start and end. */
function endsOf({ axes, sides }: SolidLayout, { wraps }: Topology, way: number): [number, number] {
  const past = wraps(axes[way]) ? RUN_ON : 0;
  return [-past, sides[way]! - 1 + past];
}

/** How far a point lies into the part on show, along one of its three directions. */
function levelOf({ axes, first }: SolidLayout, point: Point, way: number): number {
  return point[axes[way]!]! - first[way]!;
}

/** The corners of the box's section at `level` on one of its three directions. */
function section(layout: SolidLayout, way: number, level: number, gap: number): Spot[] {
  return [0, 1, 3, 2].map((corner) => {
    const at = [0, 0, 0];
    at[way] = level;
    for (const bit of [0, 1]) {
      const other = (way + 1 + bit) % 3;
      at[other] = (corner >> bit) & 1 ? layout.sides[other]! - 1 + gap : -gap;
    }
    return layout.project(at[0]!, at[1]!, at[2]!);
  });
}

function outline({ context }: SolidBrush, corners: readonly At[]): void {
  context.beginPath();
  trace(context, corners);
  context.closePath();
}

/** The coordinate, `gap` outside the board, at the end of a direction that is nearer the eye. */
function nearEnd({ steps, sides }: SolidLayout, way: 0 | 1 | 2, gap: number, near = true): number {
  return steps[way][2] > 0 === near ? sides[way] - 1 + gap : -gap;
}

function paintWalls(brush: SolidBrush): void {
  const { context, layout } = brush;
  for (const way of [0, 1, 2] as const) {
    const corners = section(layout, way, nearEnd(layout, way, WALL_GAP, false), WALL_GAP);
    outline(brush, corners);
    context.fillStyle = WALL_SHADES[way] ?? wood(brush, corners[0]!.x, corners[0]!.y);
    context.fill();
    stroke(context, EDGE, layout.screen.ratio);
  }
}

/** A crystal's has no grid, since most of its points are not there to be played on. */
function paintLayer(
  brush: SolidBrush,
  layer: number,
  isCurrent: boolean,
  isolate: boolean,
  topology: Topology,
): void {
  const { context, layout, theme } = brush;
  const { sides, screen } = layout;
  const few = sides[2] <= MOST_GRIDS;
  outline(brush, section(layout, 2, layer, isCurrent ? WALL_GAP * 0.7 : 0));
  // In high contrast a stone that is seen through a tinted layer would pass for a dead one.
  if (isolate ? isCurrent : !theme.highContrast && (isCurrent || few)) {
    context.fillStyle = isolate ? "#f6dca6e6" : isCurrent ? "#fff1cf70" : "#fff1cf24";
    context.fill();
  }
  if (isCurrent) stroke(context, BLUE, screen.ratio);
  if (topology.crystal) return stroke(context, `${INK}30`, 1);
  if (isCurrent || (few && !isolate)) {
    context.beginPath();
    for (const row of range(sides[0])) {
      trace(
        context,
        endsOf(layout, topology, 1).map((end) => layout.project(row, end, layer)),
      );
    }
    for (const column of range(sides[1])) {
      trace(
        context,
        endsOf(layout, topology, 0).map((end) => layout.project(end, column, layer)),
      );
    }
  }
  const strong = isCurrent || (theme.highContrast && !isolate);
  // Lines one device pixel wide are drawn many times faster than wider ones.
  stroke(
    context,
    strong ? `${INK}d0` : few && !isolate ? `${INK}78` : `${INK}30`,
    few ? screen.ratio : 1,
  );
  if (few && !isolate && Math.max(...sides) <= 5) {
    for (const row of range(sides[0])) {
      for (const column of range(sides[1])) {
        disc(context, layout.project(row, column, layer), layout.spacing / 36, `${INK}b0`);
      }
    }
  }
}

/** Where the layers wrap, a stalk leaves each point of the top one and of the bottom one. */
function paintStalks({ context, layout }: SolidBrush, topology: Topology, layer: number): void {
  const end = endsOf(layout, topology, 2).find((at) => Math.abs(at - layer) === RUN_ON);
  if (end === undefined) return;
  context.beginPath();
  for (const row of range(layout.sides[0])) {
    for (const column of range(layout.sides[1]))
      trace(context, [layout.project(row, column, layer), layout.project(row, column, end)]);
  }
  stroke(context, `${INK}78`, layout.screen.ratio);
}

/** A crystal's points in one layer, with the lines that start from them. */
function paintOpenPoints({ context, layout }: SolidBrush, scene: Scene, layer: number): void {
  const { points = [], lines = [] } = scene.topology.crystal ?? {};
  const spots = points.map((point) => layout.place(point));
  const isHere = (index: number): boolean => levelOf(layout, points[index]!, 2) === layer;
  for (const [from, to, axis] of lines) {
    const [one, other] = [spots[from], spots[to]];
    if (one && other && isHere(from))
      line(context, one, other, AXIS_COLORS[layout.axes.indexOf(axis)]!, 2 * layout.screen.ratio);
  }
  spots.forEach((spot, index) => {
    if (spot && isHere(index)) disc(context, spot, Math.max(layout.radius / 4, 2), INK);
  });
}

/** Numbers along three outer edges of the box. */
function paintScales(brush: SolidBrush, lit: Point): void {
  const { layout, theme } = brush;
  const { steps, sides, spacing, screen } = layout;
  const out = WALL_GAP + (12 * screen.ratio) / spacing;
  const floor = nearEnd(layout, 2, WALL_GAP, false);
  const leftmost = (way: 0 | 1): number =>
    steps[way][0] < 0 ? sides[way] - 1 + WALL_GAP : -WALL_GAP;
  const shifted = ({ x, y }: At, right: number, down: number): At => ({
    x: x + right * screen.ratio,
    y: y + down * screen.ratio,
  });
  const below = steps[2][2] > 0 ? 6 : -6;
  const edges = [
    (at: number) => shifted(layout.project(at, nearEnd(layout, 1, out), floor), 0, below),
    (at: number) => shifted(layout.project(nearEnd(layout, 0, out), at, floor), 0, below),
    (at: number) => shifted(layout.project(leftmost(0), leftmost(1), at), -11, 0),
  ];
  edges.forEach((edge, way) => {
    const apart = Math.hypot(steps[way]![0], steps[way]![1]) * spacing;
    const every = Math.ceil((15 * screen.ratio) / Math.max(apart, 0.01));
    if (every > sides[way]!) return;
    const current = levelOf(layout, lit, way);
    for (const at of range(sides[way]!)) {
      const bold = at === current;
      if (!bold && (at % every || Math.abs(at - current) < every)) continue;
      const color = bold ? AXIS_COLORS[way]! : theme.muted;
      const size = (bold ? 13 : 11) * screen.ratio;
      write(brush, String(layout.first[way]! + at), edge(at), { size, color, bold });
    }
  });
}

/** The three lines through a point, which tell the eye how deep it lies. */
function paintGuides({ context, layout }: SolidBrush, topology: Topology, point: Point): void {
  AXIS_COLORS.forEach((color, way) => {
    const end = (at: number): Spot => {
      const [row, column, layer] = range(3).map((index) =>
        index === way ? at : levelOf(layout, point, index),
      );
      return layout.project(row!, column!, layer!);
    };
    const [first, last] = endsOf(layout, topology, way);
    line(context, end(first), end(last), color, 2 * layout.screen.ratio);
  });
}

/** Rods between touching stones of one colour, without which groups cannot be told in depth. */
function paintBonds(
  { context, layout }: SolidBrush,
  scene: Scene,
  [point, color]: Stone,
  ways: readonly number[],
): void {
  if (scene.visible?.has(pointText(point)) === false) return;
  for (const way of ways) {
    const [axis, step] = [layout.axes[way]!, layout.steps[way]!];
    const away = step[2] >= 0 ? -1 : 1;
    for (const by of [1, -1] as const) {
      const other = scene.topology.step(point, axis, by);
      if (!other || scene.stones.get(pointText(other))?.[1] !== color) continue;
      // Through a face that wraps, each stone has half a rod. Else the nearer has it all.
      const through = other[axis] !== point[axis]! + by;
      if (!layout.place(other) || (!through && by !== away)) continue;
      // The farther stone may be drawn already, so the rod stops at its surface.
      const share = through ? RUN_ON : 1 - layout.radius / (layout.spacing * Math.hypot(...step));
      const [from, length] = [layout.place(point)!, by * share * layout.spacing];
      const end = { x: from.x + step[0] * length, y: from.y + step[1] * length };
      line(context, from, end, color === 1 ? "#1c1c1eb0" : "#fbfaf5d8", layout.radius * 0.3);
    }
  }
}

function paintIndicator(brush: SolidBrush): void {
  const { context, layout } = brush;
  const { width, height, ratio } = layout.screen;
  const centre = { x: width - 44 * ratio, y: height - 44 * ratio };
  const farFirst = range(3).sort((one, other) => layout.steps[one]![2] - layout.steps[other]![2]);
  for (const way of farFirst) {
    const step = layout.steps[way]!;
    const length = (28 * ratio) / Math.hypot(...step);
    const tip = { x: centre.x + step[0] * length, y: centre.y + step[1] * length };
    line(context, centre, tip, AXIS_COLORS[way]!, 2 * ratio);
    disc(context, tip, 8 * ratio, AXIS_COLORS[way]!);
    write(brush, axisName(layout.axes[way]!), tip, { size: 10 * ratio, color: "#fff", bold: true });
  }
}

interface Layer {
  stones: (Spot & { stone: Stone; presence: number })[];
  /** Marks that come in crowds stay on their layer. The rest must never be hidden. */
  marks: Mark[];
}

function sortIntoLayers(layout: SolidLayout, scene: Scene): { layers: Layer[]; onTop: Mark[] } {
  const layers = range(layout.sides[2]).map((): Layer => ({ stones: [], marks: [] }));
  const layerOf = (point: Point): Layer => layers[levelOf(layout, point, 2)]!;
  scene.stones.forEach((stone, key) => {
    const spot = layout.place(stone[0]);
    if (!spot) return;
    const { x, y, depth } = spot;
    layerOf(stone[0]).stones.push({ x, y, depth, stone, presence: opacityAt(scene, key) });
  });
  for (const { stones } of layers) stones.sort((one, other) => other.depth - one.depth);
  const onTop: Mark[] = [];
  for (const mark of scene.marks) {
    const crowding = ["number", "owner", "region"].includes(mark.kind);
    if (!crowding) onTop.push(mark);
    else if (layout.place(mark.point)) layerOf(mark.point).marks.push(mark);
  }
  return { layers, onTop };
}

export function paintSolid(brush: SolidBrush, viewpoint: Viewpoint, scene: Scene): void {
  const { context, layout, theme } = brush;
  const { cursor, isolate } = viewpoint;
  const current = levelOf(layout, cursor, 2);
  const pointer = scene.pointer && layout.place(scene.pointer) ? scene.pointer : null;
  const finish = { radius: layout.radius, shadow: false, odd: false };
  const stamp = stampOf(brush, finish);
  const { layers, onTop } = sortIntoLayers(layout, scene);
  const waiting: Faded[] = [];
  const paintWaiting = (): void => {
    const stones = waiting.splice(0);
    if (stones.length >= CROWD.stones && layout.radius <= CROWD.radius) {
      return paintCrowd(brush, finish, stones);
    }
    for (const stone of stones) {
      context.globalAlpha = stone.opacity;
      stamp(stone.color, stone);
    }
    context.globalAlpha = 1;
  };

  paintWalls(brush);
  // A plane parts any two layers, so the farther layer can never hide the nearer.
  const order = layout.steps[2][2] >= 0 ? range(layers.length) : range(layers.length).reverse();
  const currentLast = (one: number, other: number): number =>
    Number(one === current) - Number(other === current);
  for (const layer of isolate ? order.sort(currentLast) : order) {
    const { stones, marks } = layers[layer]!;
    const aside = isolate && layer !== current;
    // A layer without a grid is only a faint outline, which may as well go under farther stones.
    if (layer === current || layers.length <= MOST_GRIDS) paintWaiting();
    paintLayer(brush, layer, layer === current, isolate, scene.topology);
    if (!aside) paintStalks(brush, scene.topology, layer);
    if (!aside) paintOpenPoints(brush, scene, layer);
    if (!aside && Math.max(...layout.sides) <= MOST_GRIDS) {
      for (const { stone } of stones) paintBonds(brush, scene, stone, isolate ? [0, 1] : [0, 1, 2]);
    }
    for (const { x, y, depth, stone, presence } of stones) {
      const fading = theme.highContrast || isolate ? 1 : Math.min(1, 1.2 - 0.7 * depth);
      const opacity = (aside ? OTHER_LAYERS_OPACITY : fading) * presence;
      waiting.push({ x, y, color: stone[1], opacity });
    }
    if (!aside && marks.length > 0) {
      paintWaiting();
      paintMarks(brush, marks, scene, stamp);
    }
  }
  paintWaiting();
  if (pointer) paintGuides(brush, scene.topology, pointer);
  paintMarks(brush, onTop, scene, stamp);
  paintScales(brush, pointer ?? cursor);
  paintIndicator(brush);
}
