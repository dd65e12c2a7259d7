// The 2D view and the Overview: one flat board, or a grid of them.

import type { Point } from "../../../protocol/wire";
import { centred, type Layout, type Screen, type Spot } from "./layout";
import {
  agreeOn,
  along,
  type Bounds,
  boundsOfShape,
  isWithin,
  modulo,
  range,
  sidesOf,
  withCoordinate,
} from "./points";
import type { Topology } from "./topology";
import { hiddenAxes, shownAxes, type Viewpoint } from "./viewpoint";
import type { Pair } from "./zoom";

/** `spacing` is in CSS pixels at 100%. `margin` and `gap` are in spacings. */
const SINGLE = { spacing: 36, margin: 1.2, gap: 0 };
const TILED = { spacing: 24, margin: 0.65, gap: 0.2 };
/** A few layers have room for their own coordinates. */
const LAYERED = { spacing: 24, margin: 1, gap: 0.1, most: 6 };
const LARGEST_FIT = 250;
/** CSS pixels around a fitted view, added to each gap, and for the Overview's headings. */
const PADDING = 10;
const GUTTER = 3;
const HEADING: Pair = [36, 20];
/** And for each further axis that a heading names, and for the coordinates of a zoomed board. */
const FURTHER_HEADING = 16;
const RULER = 22;
/** A lone board this long, with so many CSS pixels for each line, has two lines copied, not one. */
const WIDE_FRINGE = { side: 5, spacing: 44 };

/** The rows of each board on show, or its columns. */
export interface Lines {
  axis: number | undefined;
  /** Of the whole board, and of the part on show. */
  side: number;
  count: number;
  /** The coordinate of the first on show. */
  first: number;
  /** How many from the far side are copied beyond each end. With any, the board can be rolled. */
  fringe: number;
  /** Whether the board goes on before the first, and after the last. */
  goesOn: readonly [before: boolean, after: boolean];
}

/** Of the line that is `shown` places after the first. */
export function coordinateAt({ first, side }: Lines, shown: number): number {
  return modulo(first + shown, side);
}

function placeAmong({ axis, first, side }: Lines, point: Point): number {
  return modulo(along(point, axis) - first, side);
}

/** The places of all that are drawn. Copies are below 0, and from `count` up. */
export function placesOf({ count, fringe }: Lines): number[] {
  return range(count + 2 * fringe).map((at) => at - fringe);
}

export interface Tile {
  /** Of the top left point that is no copy. */
  x: number;
  y: number;
  row: number;
  column: number;
  /** A point in this board's slice. */
  through: Point;
}

export interface FlatLayout extends Layout {
  kind: "flat";
  tiled: boolean;
  /** The boards of a 3-D game have one axis to run along, and flow like words. */
  flowing: boolean;
  /** Each board has its coordinates in its margin. */
  numbered: boolean;
  rows: Lines;
  columns: Lines;
  /** The viewpoint's, on the axes where it is in force. */
  roll: Point;
  /** The boards need more room than the screen has. */
  overflows: boolean;
  /** Beyond the last line, be it a copy. */
  margin: number;
  lineWidth: number;
  tiles: Tile[];
  /** The axes that run across the boards and down them, the slowest first. */
  tilesAcross: number[];
  tilesDown: number[];
  copiesOf(point: Point): Spot[];
}

/** In spacings, from the first line that is drawn to the last. */
function spanOf({ count, fringe }: Lines): number {
  return count - 1 + 2 * fringe;
}

/** The point with its coordinates on `axes` set to those of the slice with this number. */
function inSlice(point: Point, axes: readonly number[], number: number, bounds: Bounds): Point {
  const size = sidesOf(bounds);
  return axes.reduceRight((moved, axis) => {
    const at = number % size[axis]!;
    number = Math.floor(number / size[axis]!);
    return withCoordinate(moved, axis, bounds[0][axis]! + at);
  }, point);
}

/** With `crop`, only that part of the board is laid out. */
export function flatLayout(
  viewpoint: Viewpoint,
  screen: Screen,
  crop: Bounds | null = null,
  wraps: Topology["wraps"] = () => false,
): FlatLayout {
  const { shape, axes, cursor } = viewpoint;
  const tiled = viewpoint.view === "overview";
  const bounds = crop ?? boundsOfShape(shape);
  const [least, size] = [bounds[0], sidesOf(bounds)];
  const [down, across] = shape.length === 1 ? [undefined, 0] : axes;
  const further = shownAxes(viewpoint).slice(2);
  const alternate = (odd: number): number[] => further.filter((_, at) => at % 2 === odd).reverse();
  const [tilesAcross, tilesDown] = [alternate(0), alternate(1)];
  const slices = (some: number[]): number => some.reduce((all, axis) => all * size[axis]!, 1);
  // Boards come in blocks, which a wider gap sets apart.
  const blocksBefore = (at: number, some: number[]): number =>
    some.slice(1).reduce((sum, _, from) => sum + Math.floor(at / slices(some.slice(from + 1))), 0);
  const rolls = (axis: number | undefined): boolean =>
    wraps(axis) && (axis === down || axis === across) && along(size, axis) === along(shape, axis);
  const roll = shape.map((_, axis) => (rolls(axis) ? (viewpoint.roll?.[axis] ?? 0) : 0));
  const roomy = [screen.height / along(size, down, 1), screen.width / along(size, across, 1)].every(
    (each) => !tiled && each >= WIDE_FRINGE.spacing * screen.ratio,
  );
  const linesOn = (axis: number | undefined): Lines => {
    const [side, count, start] = [along(shape, axis, 1), along(size, axis, 1), along(least, axis)];
    const fringe = !rolls(axis) ? 0 : roomy && side >= WIDE_FRINGE.side ? 2 : 1;
    const goesOn = [wraps(axis) || start > 0, wraps(axis) || start + count < side] as const;
    return { axis, side, count, first: start + along(roll, axis), fringe, goesOn };
  };
  const [rows, columns] = [linesOn(down), linesOn(across)];
  const [countAcross, countDown] = [slices(tilesAcross), slices(tilesDown)];
  const count = countAcross * countDown;
  const flowing = tiled && tilesDown.length === 0;
  const numbered = !tiled || (flowing && count <= LAYERED.most);
  const style = !tiled ? SINGLE : numbered ? LAYERED : TILED;
  const heading = HEADING[0] + FURTHER_HEADING * (tilesDown.length - 1);
  const left = tiled && !flowing ? Math.round(heading * screen.ratio) : 0;
  const top = tiled ? Math.round(HEADING[1] * screen.ratio) : 0;

  const gutter = GUTTER * screen.ratio;
  const apart = (at: number, some: number[]): number => 2 * gutter * blocksBefore(at, some);
  const [spareX, spareY] = [apart(countAcross - 1, tilesAcross), apart(countDown - 1, tilesDown)];
  const fitting = (perRow: number): number => {
    const lines = Math.ceil(count / perRow);
    const cells = (tiles: number, drawn: Lines): number =>
      tiles * (spanOf(drawn) + 2 * style.margin + style.gap) - style.gap;
    const padding = 2 * PADDING * screen.ratio;
    return Math.min(
      (screen.width - padding - left - spareX - gutter * (perRow - 1)) / cells(perRow, columns),
      (screen.height - padding - spareY - top * (flowing ? lines : 1) - gutter * (lines - 1)) /
        cells(lines, rows),
    );
  };
  const perRow = flowing
    ? range(count).reduce((best, at) => (fitting(at + 1) > fitting(best) ? at + 1 : best), 1)
    : countAcross;
  const lines = Math.ceil(count / perRow);

  const camera = viewpoint.cameras[viewpoint.view];
  const unit = (style.spacing * screen.ratio) / 100;
  const wanted =
    camera.zoom === "fit" ? Math.min(fitting(perRow), LARGEST_FIT * unit) : camera.zoom * unit;
  const spacing = wanted < 4 ? Math.max(wanted, 0.1) : Math.floor(wanted + 1e-6);
  const margin = style.margin * spacing;
  const gap = style.gap * spacing + gutter;
  const pitchX = spanOf(columns) * spacing + 2 * margin + gap;
  const pitchY = spanOf(rows) * spacing + 2 * margin + gap + (flowing ? top : 0);
  const content: Pair = [
    left + spareX + perRow * pitchX - gap,
    (flowing ? 0 : top) + spareY + lines * pitchY - gap,
  ];
  const { pan, centre } = centred(camera.pan, content, screen);

  const lineWidth = Math.max(1, Math.round(Math.min(spacing / 42, 1.4 * screen.ratio)));
  // A line of odd width is crisp only when it runs through the middle of a pixel.
  const snapped = (at: number): number => Math.round(at) + (lineWidth % 2) / 2;
  const [beforeX, beforeY] = [margin + columns.fringe * spacing, margin + rows.fringe * spacing];
  const tiles = range(count).map((index): Tile => {
    const [row, column] = [Math.floor(index / perRow), index % perRow];
    const first = inSlice(cursor, tilesAcross, index % countAcross, bounds);
    return {
      x: snapped(
        centre[0] - content[0] / 2 + left + beforeX + column * pitchX + apart(column, tilesAcross),
      ),
      y: snapped(centre[1] - content[1] / 2 + top + beforeY + row * pitchY + apart(row, tilesDown)),
      row,
      column,
      through: inSlice(first, tilesDown, Math.floor(index / countAcross), bounds),
    };
  });

  const hidden = hiddenAxes(viewpoint);
  const tileAxes = [...tilesDown, ...tilesAcross];
  // Once a board's own coordinates have slid off the screen, a ruler along the edge has them.
  const ruler = (first: number, axis: number | undefined): number =>
    axis !== undefined && first + margin * 0.1 < 0 ? Math.round(RULER * screen.ratio) : 0;
  const rulers: Pair = [ruler(tiles[0]!.x - beforeX, down), ruler(tiles[0]!.y - beforeY, across)];
  const inset: Pair = !tiled ? rulers : flowing ? [0, 0] : [left, top];
  const place = (point: Point): Spot | null => {
    if (!agreeOn(hidden, point, cursor)) return null;
    if (crop && !isWithin(point, crop)) return null;
    let index = 0;
    for (const axis of tileAxes) index = index * size[axis]! + point[axis]! - least[axis]!;
    const tile = tiles[index]!;
    const x = tile.x + placeAmong(columns, point) * spacing;
    return { x, y: tile.y + placeAmong(rows, point) * spacing, depth: 0 };
  };
  const isDrawn = ({ count, fringe }: Lines, shown: number): boolean =>
    shown >= -fringe && shown < count + fringe;
  const shifts = (drawn: Lines, point: Point): number[] =>
    [0, -drawn.side, drawn.side].filter((by) => isDrawn(drawn, placeAmong(drawn, point) + by));
  return {
    kind: "flat",
    screen,
    inset,
    zoom: camera.zoom === "fit" ? spacing / unit : camera.zoom,
    pan,
    spacing,
    radius: spacing * 0.48,
    tiled,
    flowing,
    numbered,
    rows,
    columns,
    roll,
    overflows: content[0] > screen.width || content[1] > screen.height,
    margin,
    lineWidth,
    tiles,
    tilesAcross,
    tilesDown,
    place,
    copiesOf(point) {
      const spot = place(point);
      if (!spot) return [];
      const all = shifts(rows, point).flatMap((lower) =>
        shifts(columns, point).map((right) => ({
          ...spot,
          x: spot.x + right * spacing,
          y: spot.y + lower * spacing,
        })),
      );
      return all.slice(1);
    },
    pick(x, y) {
      if ((x >= 0 && x < inset[0]) || (y >= 0 && y < inset[1])) return null;
      for (const tile of tiles) {
        const column = Math.floor((x - tile.x) / spacing + 0.5);
        const row = Math.floor((y - tile.y) / spacing + 0.5);
        if (isDrawn(rows, row) && isDrawn(columns, column))
          return pointAt({ rows, columns }, tile, row, column);
      }
      return null;
    },
  };
}

type Grid = Pick<FlatLayout, "rows" | "columns">;

/** The point that is drawn, or copied, so many rows and columns from a board's first. */
export function pointAt({ rows, columns }: Grid, tile: Tile, row: number, column: number): Point {
  const inRow = withCoordinate(tile.through, rows.axis, coordinateAt(rows, row));
  return withCoordinate(inRow, columns.axis, coordinateAt(columns, column));
}

export function canRoll({ rows, columns }: Grid): boolean {
  return rows.fringe + columns.fringe > 0;
}

function rolledBy(roll: Point | undefined, shape: Point, lines: Lines, by: number): Point {
  const old = roll ?? shape.map(() => 0);
  if (!lines.fringe) return old;
  return withCoordinate(old, lines.axis, modulo(along(old, lines.axis) + by, lines.side));
}

/** The roll after a drag of so many CSS pixels. The stones go with it, a whole line at a time. */
export function rollAfterDrag(
  { rows, columns, spacing, screen }: FlatLayout,
  { roll, shape }: Viewpoint,
  [right, down]: Pair,
): Point {
  const lines = (pixels: number): number => -Math.round((pixels * screen.ratio) / spacing);
  return rolledBy(rolledBy(roll, shape, rows, lines(down)), shape, columns, lines(right));
}

/** The roll after the cursor's next step. At an edge the board moves, and the cursor stays. */
export function rollAfterStep(
  { rows, columns }: Grid,
  { roll, shape, cursor }: Viewpoint,
  axis: number | undefined,
  by: 1 | -1,
): Point | undefined {
  const lines = [rows, columns].find((each) => each.fringe && each.axis === axis);
  if (!lines) return roll;
  const to = placeAmong({ ...lines, first: roll ? along(roll, axis) : 0 }, cursor) + by;
  return to < 0 || to >= lines.count ? rolledBy(roll, shape, lines, by) : roll;
}

export type Box = [x: number, y: number, width: number, height: number];

/** The wood of one board. */
export function boxOf({ margin, spacing, rows, columns }: FlatLayout, tile: Tile): Box {
  const start = (at: number, { fringe }: Lines): number =>
    Math.round(at - fringe * spacing - margin);
  const length = (lines: Lines): number => Math.round(spanOf(lines) * spacing + 2 * margin);
  return [start(tile.x, columns), start(tile.y, rows), length(columns), length(rows)];
}
