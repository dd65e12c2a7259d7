// The 2D view and the Overview: one flat board, or a grid of them.

import type { Point } from "../../../protocol/wire";
import { centred, type Layout, type Screen } from "./layout";
import {
  agreeOn,
  along,
  type Bounds,
  boundsOfShape,
  isWithin,
  range,
  sidesOf,
  withCoordinate,
} from "./points";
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

export interface Tile {
  /** Of the top left point. */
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
  /** The boards of a 3-D game have one axis to run along, and wrap like words. */
  wrapped: boolean;
  /** Each board has its coordinates in its margin. */
  numbered: boolean;
  down: number | undefined;
  across: number | undefined;
  /** Of the part on show, which starts at `firstRow` and `firstColumn` of a board of `sides`. */
  rows: number;
  columns: number;
  firstRow: number;
  firstColumn: number;
  sides: readonly [rows: number, columns: number];
  margin: number;
  lineWidth: number;
  tiles: Tile[];
  /** The axes that run across the boards and down them, the slowest first. */
  tilesAcross: number[];
  tilesDown: number[];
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
  const sides = [along(shape, down, 1), along(shape, across, 1)] as const;
  const [firstRow, firstColumn] = [along(least, down), along(least, across)];
  const [rows, columns] = [along(size, down, 1), along(size, across, 1)];
  const [countAcross, countDown] = [slices(tilesAcross), slices(tilesDown)];
  const count = countAcross * countDown;
  const wrapped = tiled && tilesDown.length === 0;
  const numbered = !tiled || (wrapped && count <= LAYERED.most);
  const style = !tiled ? SINGLE : numbered ? LAYERED : TILED;
  const heading = HEADING[0] + FURTHER_HEADING * (tilesDown.length - 1);
  const left = tiled && !wrapped ? Math.round(heading * screen.ratio) : 0;
  const top = tiled ? Math.round(HEADING[1] * screen.ratio) : 0;

  const gutter = GUTTER * screen.ratio;
  const apart = (at: number, some: number[]): number => 2 * gutter * blocksBefore(at, some);
  const [spareX, spareY] = [apart(countAcross - 1, tilesAcross), apart(countDown - 1, tilesDown)];
  const fitting = (perRow: number): number => {
    const lines = Math.ceil(count / perRow);
    const cells = (tiles: number, side: number): number =>
      tiles * (side - 1 + 2 * style.margin + style.gap) - style.gap;
    const padding = 2 * PADDING * screen.ratio;
    return Math.min(
      (screen.width - padding - left - spareX - gutter * (perRow - 1)) / cells(perRow, columns),
      (screen.height - padding - spareY - top * (wrapped ? lines : 1) - gutter * (lines - 1)) /
        cells(lines, rows),
    );
  };
  const perRow = wrapped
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
  const pitchX = (columns - 1) * spacing + 2 * margin + gap;
  const pitchY = (rows - 1) * spacing + 2 * margin + gap + (wrapped ? top : 0);
  const content: Pair = [
    left + spareX + perRow * pitchX - gap,
    (wrapped ? 0 : top) + spareY + lines * pitchY - gap,
  ];
  const { pan, centre } = centred(camera.pan, content, screen);

  const lineWidth = Math.max(1, Math.round(Math.min(spacing / 42, 1.4 * screen.ratio)));
  // A line of odd width is crisp only when it runs through the middle of a pixel.
  const snapped = (at: number): number => Math.round(at) + (lineWidth % 2) / 2;
  const tiles = range(count).map((index): Tile => {
    const [row, column] = [Math.floor(index / perRow), index % perRow];
    const first = inSlice(cursor, tilesAcross, index % countAcross, bounds);
    return {
      x: snapped(
        centre[0] - content[0] / 2 + left + margin + column * pitchX + apart(column, tilesAcross),
      ),
      y: snapped(centre[1] - content[1] / 2 + top + margin + row * pitchY + apart(row, tilesDown)),
      row,
      column,
      through: inSlice(first, tilesDown, Math.floor(index / countAcross), bounds),
    };
  });

  const hidden = hiddenAxes(viewpoint);
  const tileAxes = [...tilesDown, ...tilesAcross];
  // Once a board's own coordinates have slid off the screen, a ruler along the edge has them.
  const ruler = (first: number, axis: number | undefined): number =>
    axis !== undefined && first - margin * 0.9 < 0 ? Math.round(RULER * screen.ratio) : 0;
  const rulers: Pair = [ruler(tiles[0]!.x, down), ruler(tiles[0]!.y, across)];
  const inset: Pair = !tiled ? rulers : wrapped ? [0, 0] : [left, top];
  return {
    kind: "flat",
    screen,
    inset,
    zoom: camera.zoom === "fit" ? spacing / unit : camera.zoom,
    pan,
    spacing,
    radius: spacing * 0.48,
    tiled,
    wrapped,
    numbered,
    down,
    across,
    rows,
    columns,
    firstRow,
    firstColumn,
    sides,
    margin,
    lineWidth,
    tiles,
    tilesAcross,
    tilesDown,
    place(point) {
      if (!agreeOn(hidden, point, cursor)) return null;
      if (crop && !isWithin(point, crop)) return null;
      let index = 0;
      for (const axis of tileAxes) index = index * size[axis]! + point[axis]! - least[axis]!;
      const tile = tiles[index]!;
      const x = tile.x + (along(point, across) - firstColumn) * spacing;
      return { x, y: tile.y + (along(point, down) - firstRow) * spacing, depth: 0 };
    },
    pick(x, y) {
      if ((x >= 0 && x < inset[0]) || (y >= 0 && y < inset[1])) return null;
      for (const tile of tiles) {
        const column = Math.floor((x - tile.x) / spacing + 0.5);
        const row = Math.floor((y - tile.y) / spacing + 0.5);
        if (column < 0 || column >= columns || row < 0 || row >= rows) continue;
        return withCoordinate(
          withCoordinate(tile.through, down, firstRow + row),
          across,
          firstColumn + column,
        );
      }
      return null;
    },
  };
}

export type Box = [x: number, y: number, width: number, height: number];

/** The wood of one board. */
export function boxOf({ margin, spacing, rows, columns }: FlatLayout, tile: Tile): Box {
  const length = (side: number): number => Math.round((side - 1) * spacing + 2 * margin);
  return [Math.round(tile.x - margin), Math.round(tile.y - margin), length(columns), length(rows)];
}
