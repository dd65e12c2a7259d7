// Draws the 2D view and the Overview.

import { pointText } from "../../../protocol/game";
import {
  type Box,
  boxOf,
  canRoll,
  type FlatLayout,
  type Lines,
  placesOf,
  pointAt,
  type Tile,
} from "../geometry/flat";
import { agreeOn, starPoints } from "../geometry/points";
import { satelliteAngle, satellitesOf } from "../geometry/slices";
import { hiddenAxes, type Viewpoint } from "../geometry/viewpoint";
import type { Pair } from "../geometry/zoom";
import type { Scene } from "./scene";
import { type Brush, disc, line, stroke } from "./brush";
import { paintEdges, paintHeadings } from "./edges";
import { opacityAt, paintCopiedMarks, paintMarks } from "./marks";
import { type Stamp, stampOf } from "./stones";
import { EDGE, INK, VEIL_OPACITY } from "./theme";
import { axisPen, penLine } from "./tints";
import { wood } from "./wood";

type FlatBrush = Brush<FlatLayout>;

const COPY_OPACITY = 0.42;

function isOnScreen({ screen }: FlatLayout, [x, y, width, height]: Box): boolean {
  return x < screen.width && y < screen.height && x + width > 0 && y + height > 0;
}

function grainOf(brush: FlatBrush, [x, y]: Box): CanvasPattern | string {
  return wood(brush, x - y * Number(brush.layout.tiled), y);
}

function paintWood(brush: FlatBrush, box: Box, isCurrent: boolean): void {
  const { context, layout, theme } = brush;
  const { ratio } = layout.screen;
  const [x, y, width, height] = box;
  const corner = Math.min(5 * ratio, layout.spacing / 5);
  const outline = (grown: number, drop = 0): void => {
    context.beginPath();
    context.roundRect(
      x - grown,
      y - grown + drop,
      width + 2 * grown,
      height + 2 * grown,
      corner + grown,
    );
  };
  if (layout.spacing >= 6) {
    // The near edge gives the board its thickness.
    outline(0, Math.round(Math.min(layout.spacing / 12, 4 * ratio)));
    context.fillStyle = EDGE;
    context.fill();
  }
  outline(0);
  context.fillStyle = grainOf(brush, box);
  context.fill();
  if (theme.highContrast) stroke(context, theme.foreground, ratio);
  if (isCurrent) {
    outline(2 * ratio);
    stroke(context, theme.accent, 2 * ratio);
  }
}

function paintGrid({ context, layout, theme }: FlatBrush, tile: Tile, dotted: boolean): void {
  const { spacing, rows, columns, lineWidth } = layout;
  const sides = [rows.side, columns.side] as const;
  // Where the board goes on beyond the part on show, its lines run on a little.
  const beyond = ({ goesOn, fringe }: Lines, end: 0 | 1): number =>
    goesOn[end] ? Math.round(spacing * (fringe + 0.45)) : 0;
  const [above, below] = [beyond(rows, 0), beyond(rows, 1)];
  const [left, right] = [beyond(columns, 0), beyond(columns, 1)];
  const [x, y] = [tile.x - lineWidth / 2, tile.y - lineWidth / 2];
  const faint = spacing < 12 * layout.screen.ratio;
  const rim = !layout.tiled && !faint && Math.min(...sides) > 1 ? Math.ceil(lineWidth / 2) : 0;
  const length = ({ count }: Lines): number => (count - 1) * spacing + lineWidth;
  const [fromX, toX] = [x - (left || rim), x + length(columns) + (right || rim)];
  const [fromY, toY] = [y - (above || rim), y + length(rows) + (below || rim)];
  const ink = theme.highContrast ? "#000" : faint ? "#a37e43" : "#5e431c";
  context.fillStyle = ink;
  // A board that is one line has no crossings, so ticks mark its points.
  const [tickY, tickX] = sides.map((side, way) =>
    side === 1 && sides[1 - way]! > 1 ? Math.round(spacing / 7) : 0,
  ) as [number, number];
  for (const row of placesOf(rows))
    context.fillRect(fromX - tickX, y + row * spacing, toX - fromX + 2 * tickX, lineWidth);
  for (const column of placesOf(columns))
    context.fillRect(x + column * spacing, fromY - tickY, lineWidth, toY - fromY + 2 * tickY);
  if (!above) context.fillRect(fromX, fromY, toX - fromX, rim);
  if (!below) context.fillRect(fromX, toY - rim, toX - fromX, rim);
  if (!left) context.fillRect(fromX, fromY, rim, toY - fromY);
  if (!right) context.fillRect(toX - rim, fromY, rim, toY - fromY);
  if (!dotted) return;
  const dots = sides[0] * sides[1] === 1 ? [[0, 0] as const] : starPoints(...sides);
  for (const [row, column] of dots.map(
    ([row, column]) => [row - rows.first, column - columns.first] as const,
  )) {
    if (row < 0 || row >= rows.count || column < 0 || column >= columns.count) continue;
    const at = { x: tile.x + column * spacing, y: tile.y + row * spacing };
    disc(context, at, Math.max(lineWidth * 1.3, Math.min(spacing * 0.095, lineWidth * 4.5)), ink);
  }
}

/** Lays bare wood over the path, so that what is under it shows only so much. */
function fade(brush: FlatBrush, tile: Tile, opacity: number): void {
  const { context, layout } = brush;
  context.globalAlpha = 1 - opacity;
  context.fillStyle = grainOf(brush, boxOf(layout, tile));
  context.fill("evenodd");
  context.globalAlpha = 1;
}

/** Fades the lines at the points that the record hides. */
function paintHidden(brush: FlatBrush, tile: Tile, visible: ReadonlySet<string>): void {
  const { context, layout } = brush;
  const { spacing } = layout;
  const [left, top] = [Math.round(tile.x - spacing / 2), Math.round(tile.y - spacing / 2)];
  context.beginPath();
  for (const row of placesOf(layout.rows)) {
    for (const column of placesOf(layout.columns)) {
      if (visible.has(pointText(pointAt(layout, tile, row, column)))) continue;
      context.rect(left + column * spacing, top + row * spacing, spacing, spacing);
    }
  }
  fade(brush, tile, VEIL_OPACITY);
}

/** The far side's stones and marks beyond each edge that wraps, faded with the lines under them. */
function paintCopies(brush: FlatBrush, tiles: readonly Tile[], scene: Scene, stamp: Stamp): void {
  const { context, layout } = brush;
  const { spacing, margin, rows, columns } = layout;
  for (const [key, [point, color]] of scene.stones) {
    context.globalAlpha = opacityAt(scene, key);
    for (const spot of layout.copiesOf(point)) stamp(color, spot);
  }
  context.globalAlpha = 1;
  paintCopiedMarks(brush, scene, stamp);
  const stretch = (at: number, { count, fringe }: Lines, copies: boolean): Pair => {
    // The outer limit takes in the stones' shadows.
    const outer = fringe * spacing + Math.min(margin * 0.95, spacing * 0.7);
    const reach = copies || !fringe ? outer : spacing / 2;
    return [Math.round(at - reach), Math.round((count - 1) * spacing + 2 * reach)];
  };
  for (const tile of tiles) {
    context.beginPath();
    for (const copies of [true, false]) {
      const [x, width] = stretch(tile.x, columns, copies);
      const [y, height] = stretch(tile.y, rows, copies);
      context.rect(x, y, width, height);
    }
    fade(brush, tile, COPY_OPACITY);
  }
}

/** Dims a board whose points are closed, but for those that are drawn over it. */
function paintVeil({ context, layout }: FlatBrush, box: Box): void {
  context.beginPath();
  context.roundRect(...box, Math.min(5 * layout.screen.ratio, layout.spacing / 5));
  context.fillStyle = "#a58c66d0";
  context.fill();
}

/** A crystal's points and lines, as islands of bare wood. */
function paintOpenPoints(brush: FlatBrush, { topology: { crystal } }: Scene): void {
  if (!crystal) return;
  const { context, layout } = brush;
  const spots = crystal.points.map((point) => layout.place(point));
  const half = Math.max(layout.spacing / 2, layout.screen.ratio);
  context.beginPath();
  for (const spot of spots)
    if (spot) context.rect(spot.x - half, spot.y - half, 2 * half, 2 * half);
  context.fillStyle = wood(brush, 0, 0);
  context.fill();
  if (layout.spacing < 4) return;
  for (const [from, to, axis] of crystal.lines) {
    const [one, other] = [spots[from], spots[to]];
    const inBoard = axis === layout.rows.axis || axis === layout.columns.axis;
    if (one && other && inBoard) penLine(context, one, other, axisPen(axis, 2 * layout.lineWidth));
  }
  for (const spot of spots) if (spot) disc(context, spot, 2.5 * layout.lineWidth, INK);
}

/** Small stones on stalks, each leaving its point in the direction that stands for its axis. */
function paintSatellites(
  brush: FlatBrush,
  viewpoint: Viewpoint,
  { stones, topology }: Scene,
): void {
  const { context, layout } = brush;
  const hidden = hiddenAxes(viewpoint);
  const size = layout.radius * (hidden.length <= 2 ? 0.27 : hidden.length <= 4 ? 0.22 : 0.16);
  const reach = layout.radius * (hidden.length <= 2 ? 1.05 : 0.92);
  const hair = Math.max(0.75, layout.radius / 28);
  const stamp = stampOf(brush, { radius: size, shadow: false, odd: false });
  for (const { point, stone, axis, step } of satellitesOf(
    topology,
    stones.values(),
    hidden,
    viewpoint.cursor,
  )) {
    const at = layout.place(point);
    if (!at) continue;
    const angle = satelliteAngle(hidden, axis, step);
    const end = {
      x: Math.round(at.x + reach * Math.cos(angle)),
      y: Math.round(at.y + reach * Math.sin(angle)),
    };
    if (stones.has(pointText(point)))
      disc(context, end, size + hair, stone[1] === 1 ? "#ecc888" : "#8a6a38");
    else line(context, at, end, `${INK}a0`, hair);
    stamp(stone[1], end);
  }
}

export function paintFlat(brush: FlatBrush, viewpoint: Viewpoint, scene: Scene): void {
  const { context, layout } = brush;
  const { cursor, axes } = viewpoint;
  const pointer = scene.pointer && layout.place(scene.pointer) ? scene.pointer : null;
  const tiles = layout.tiles.filter((tile) => isOnScreen(layout, boxOf(layout, tile)));
  // Star points tell how far the edges are.
  const dotted = ![layout.rows.axis, layout.columns.axis].some(scene.topology.wraps);
  for (const tile of tiles) {
    const box = boxOf(layout, tile);
    paintWood(brush, box, layout.tiled && agreeOn(axes.slice(2), tile.through, cursor));
    if (layout.spacing >= 4) paintGrid(brush, tile, dotted);
    if (scene.topology.crystal) paintVeil(brush, box);
    else if (scene.visible && layout.spacing >= 4) paintHidden(brush, tile, scene.visible);
  }
  paintOpenPoints(brush, scene);

  const radius = Math.max(layout.radius, 1.5 * layout.screen.ratio);
  const stamp = stampOf(brush, { radius, shadow: radius > 3, odd: layout.lineWidth % 2 === 1 });
  if (canRoll(layout)) paintCopies(brush, tiles, scene, stamp);
  for (const [key, [point, color]] of scene.stones) {
    const spot = layout.place(point);
    if (!spot) continue;
    context.globalAlpha = opacityAt(scene, key);
    stamp(color, spot);
  }
  context.globalAlpha = 1;
  paintMarks(brush, scene.marks, scene, stamp);
  if (viewpoint.satellites && radius >= 5) paintSatellites(brush, viewpoint, scene);
  for (const tile of layout.numbered ? layout.tiles : []) {
    const lit = pointer && agreeOn(axes.slice(2), tile.through, pointer) ? pointer : null;
    paintEdges(brush, tile, lit);
  }
  if (layout.tiled) paintHeadings(brush, pointer ?? cursor);
}
