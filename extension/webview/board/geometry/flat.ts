// The 2D view and the Overview: one flat board, or a grid of them.

import type { Point } from "../../../protocol/wire";
import { centred, type Layout, type Screen } from "./layout";
import { agreeOn, along, range, withCoordinate } from "./points";
import { hiddenAxes, type Viewpoint } from "./viewpoint";
import type { Pair } from "./zoom";

/** `spacing` is in CSS pixels at 100%. `margin` and `gap` are in spacings. */
const SINGLE = { spacing: 36, margin: 1.2, gap: 0 };
const TILED = { spacing: 24, margin: 0.65, gap: 0.2 };
const LARGEST_FIT = 250;
/** CSS pixels around a fitted view, added to each gap, and for the Overview's headings. */
const PADDING = 10;
const GUTTER = 3;
const HEADING: Pair = [36, 20];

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
  down: number | undefined;
  across: number | undefined;
  rows: number;
  columns: number;
  margin: number;
  lineWidth: number;
  tiles: Tile[];
}

export function flatLayout(viewpoint: Viewpoint, screen: Screen): FlatLayout {
  const { shape, axes, cursor } = viewpoint;
  const tiled = viewpoint.view === "overview";
  const style = tiled ? TILED : SINGLE;
  const [down, across] = shape.length === 1 ? [undefined, 0] : axes;
  const [tilesAcross, tilesDown] = tiled ? axes.slice(2) : [];
  const [rows, columns] = [along(shape, down, 1), along(shape, across, 1)];
  const [countAcross, countDown] = [along(shape, tilesAcross, 1), along(shape, tilesDown, 1)];
  const count = countAcross * countDown;
  const wrapped = tiled && tilesDown === undefined;
  const left = tiled && !wrapped ? Math.round(HEADING[0] * screen.ratio) : 0;
  const top = tiled ? Math.round(HEADING[1] * screen.ratio) : 0;

  const gutter = GUTTER * screen.ratio;
  const fitting = (perRow: number): number => {
    const lines = Math.ceil(count / perRow);
    const cells = (tiles: number, side: number): number =>
      tiles * (side - 1 + 2 * style.margin + style.gap) - style.gap;
    const padding = 2 * PADDING * screen.ratio;
    return Math.min(
      (screen.width - padding - left - gutter * (perRow - 1)) / cells(perRow, columns),
      (screen.height - padding - top * (wrapped ? lines : 1) - gutter * (lines - 1)) /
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
  const content: Pair = [left + perRow * pitchX - gap, (wrapped ? 0 : top) + lines * pitchY - gap];
  const { pan, centre } = centred(camera.pan, content, screen);

  const lineWidth = Math.max(1, Math.round(Math.min(spacing / 42, 1.4 * screen.ratio)));
  // A line of odd width is crisp only when it runs through the middle of a pixel.
  const snapped = (at: number): number => Math.round(at) + (lineWidth % 2) / 2;
  const tiles = range(count).map((index): Tile => {
    const [row, column] = [Math.floor(index / perRow), index % perRow];
    const first = withCoordinate(cursor, tilesAcross, index % countAcross);
    return {
      x: snapped(centre[0] - content[0] / 2 + left + margin + column * pitchX),
      y: snapped(centre[1] - content[1] / 2 + top + margin + row * pitchY),
      row,
      column,
      through: withCoordinate(first, tilesDown, Math.floor(index / countAcross)),
    };
  });

  const hidden = hiddenAxes(viewpoint);
  const inset: Pair = wrapped ? [0, 0] : [left, top];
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
    down,
    across,
    rows,
    columns,
    margin,
    lineWidth,
    tiles,
    place(point) {
      if (!agreeOn(hidden, point, cursor)) return null;
      const tile = tiles[along(point, tilesDown) * countAcross + along(point, tilesAcross)]!;
      const x = tile.x + along(point, across) * spacing;
      return { x, y: tile.y + along(point, down) * spacing, depth: 0 };
    },
    pick(x, y) {
      if ((x >= 0 && x < inset[0]) || (y >= 0 && y < inset[1])) return null;
      for (const tile of tiles) {
        const column = Math.floor((x - tile.x) / spacing + 0.5);
        const row = Math.floor((y - tile.y) / spacing + 0.5);
        if (column < 0 || column >= columns || row < 0 || row >= rows) continue;
        return withCoordinate(withCoordinate(tile.through, down, row), across, column);
      }
      return null;
    },
  };
}
