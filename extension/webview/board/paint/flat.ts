// Draws the 2D view and the Overview.

import { pointText } from "../../../protocol/game";
import type { Point } from "../../../protocol/wire";
import type { FlatLayout, Tile } from "../geometry/flat";
import { agreeOn, along, axisName, columnLetter, range, starPoints } from "../geometry/points";
import { satelliteAngle, satellitesOf } from "../geometry/slices";
import { hiddenAxes, type Viewpoint } from "../geometry/viewpoint";
import type { Scene } from "../scene";
import { type At, type Brush, disc, line, stroke, write } from "./brush";
import { DEAD_OPACITY, paintMark } from "./marks";
import { stampOf } from "./stones";
import { BLUE, INK } from "./theme";
import { wood } from "./wood";

type FlatBrush = Brush<FlatLayout>;
type Box = [x: number, y: number, width: number, height: number];

function boxOf({ margin, spacing, rows, columns }: FlatLayout, tile: Tile): Box {
  const length = (side: number): number => Math.round((side - 1) * spacing + 2 * margin);
  return [Math.round(tile.x - margin), Math.round(tile.y - margin), length(columns), length(rows)];
}

function isOnScreen({ screen }: FlatLayout, [x, y, width, height]: Box): boolean {
  return x < screen.width && y < screen.height && x + width > 0 && y + height > 0;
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
    context.fillStyle = "#a5742f";
    context.fill();
  }
  outline(0);
  context.fillStyle = wood(brush, x - y * Number(layout.tiled), y);
  context.fill();
  if (theme.highContrast) stroke(context, theme.foreground, ratio);
  if (isCurrent) {
    outline(2 * ratio);
    stroke(context, theme.accent, 2 * ratio);
  }
}

function paintGrid({ context, layout, theme }: FlatBrush, tile: Tile): void {
  const { spacing, rows, columns, lineWidth } = layout;
  const [x, y] = [tile.x - lineWidth / 2, tile.y - lineWidth / 2];
  const [width, height] = [(columns - 1) * spacing + lineWidth, (rows - 1) * spacing + lineWidth];
  const faint = spacing < 12 * layout.screen.ratio;
  const ink = theme.highContrast ? "#000" : faint ? "#a37e43" : "#5e431c";
  context.fillStyle = ink;
  for (const row of range(rows)) context.fillRect(x, y + row * spacing, width, lineWidth);
  for (const column of range(columns)) context.fillRect(x + column * spacing, y, lineWidth, height);
  if (!layout.tiled && !faint && rows > 1 && columns > 1) {
    const rim = Math.ceil(lineWidth / 2);
    context.beginPath();
    context.rect(x - rim / 2, y - rim / 2, width + rim, height + rim);
    stroke(context, ink, rim);
  }
  const dots = rows * columns === 1 ? [[0, 0] as const] : starPoints(rows, columns);
  for (const [row, column] of dots) {
    const at = { x: tile.x + column * spacing, y: tile.y + row * spacing };
    disc(context, at, Math.max(lineWidth * 1.3, Math.min(spacing * 0.095, lineWidth * 4.5)), ink);
  }
}

/** Coordinates stand above and to the left. A 2-D board has `D4` below and to the right. */
function paintEdges(brush: FlatBrush, dimension: number, pointer: Point | null): void {
  const { spacing, rows, columns, down, across, screen, tiles } = brush.layout;
  const { x, y } = tiles[0]!;
  const size = Math.min(
    Math.max(spacing * 0.33, 8 * screen.ratio),
    15 * screen.ratio,
    spacing * 0.6,
  );
  const offset = spacing * 0.84;
  const put = (text: string | number, at: At, lit = false): void =>
    write(brush, String(text), at, { size, color: lit ? BLUE : INK, bold: lit });
  for (const column of across === undefined ? [] : range(columns)) {
    const lit = pointer !== null && along(pointer, across) === column;
    const at = x + column * spacing;
    put(column, { x: at, y: y - offset }, lit);
    if (dimension === 2)
      put(columnLetter(column), { x: at, y: y + (rows - 1) * spacing + offset }, lit);
  }
  for (const row of down === undefined ? [] : range(rows)) {
    const lit = pointer !== null && along(pointer, down) === row;
    const at = y + row * spacing;
    put(row, { x: x - offset, y: at }, lit);
    if (dimension === 2) put(rows - row, { x: x + (columns - 1) * spacing + offset, y: at }, lit);
  }
  if (dimension > 2) {
    const style = { size, color: INK, bold: true };
    write(
      brush,
      axisName(across!),
      { x: x + (columns - 1) * spacing + offset, y: y - offset },
      style,
    );
    write(brush, axisName(down!), { x: x - offset, y: y + (rows - 1) * spacing + offset }, style);
  }
}

/** The headings of a grid of boards stay on the screen when the boards slide under them. */
function paintHeadings(brush: FlatBrush, viewpoint: Viewpoint, lit: Point): void {
  const { context, layout, theme } = brush;
  const { inset, screen, wrapped } = layout;
  const { ratio } = screen;
  const [, , across, down] = viewpoint.axes;
  context.clearRect(0, 0, inset[0] - 4 * ratio, screen.height);
  context.clearRect(0, 0, screen.width, inset[1] - 4 * ratio);
  for (const tile of layout.tiles) {
    const [x, y, width, height] = boxOf(layout, tile);
    const put = (axis: number, at: At, align: CanvasTextAlign, named: boolean): void => {
      const value = tile.through[axis]!;
      const bold = value === lit[axis];
      const text = named || value === 0 ? `${axisName(axis)}:${value}` : String(value);
      const size = Math.min(11 * ratio, height * 0.7);
      write(brush, text, at, { size, color: bold ? theme.foreground : theme.muted, bold, align });
    };
    if (wrapped || tile.row === 0) {
      const above = (wrapped ? y : Math.max(y, inset[1])) - 12 * ratio;
      put(across!, { x: x + width / 2, y: above }, "center", width > 34 * ratio);
    }
    if (down !== undefined && tile.column === 0) {
      put(down, { x: Math.max(x, inset[0]) - 7 * ratio, y: y + height / 2 }, "right", true);
    }
  }
}

/** Small stones on stalks, each leaving its point in the direction that stands for its axis. */
function paintSatellites(brush: FlatBrush, viewpoint: Viewpoint, { stones }: Scene): void {
  const { context, layout } = brush;
  const hidden = hiddenAxes(viewpoint);
  const size = layout.radius * (hidden.length <= 2 ? 0.27 : hidden.length <= 4 ? 0.22 : 0.16);
  const reach = layout.radius * (hidden.length <= 2 ? 1.05 : 0.92);
  const hair = Math.max(0.75, layout.radius / 28);
  const stamp = stampOf(brush, { radius: size, shadow: false, odd: false });
  for (const { point, stone, axis, step } of satellitesOf(
    stones.values(),
    hidden,
    viewpoint.cursor,
  )) {
    const at = layout.place(point)!;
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
  for (const tile of layout.tiles) {
    const box = boxOf(layout, tile);
    if (!isOnScreen(layout, box)) continue;
    paintWood(brush, box, layout.tiled && agreeOn(axes.slice(2), tile.through, cursor));
    if (layout.spacing >= 4) paintGrid(brush, tile);
  }

  const radius = Math.max(layout.radius, 1.5 * layout.screen.ratio);
  const stamp = stampOf(brush, { radius, shadow: radius > 3, odd: layout.lineWidth % 2 === 1 });
  for (const [key, [point, color]] of scene.stones) {
    const spot = layout.place(point);
    if (!spot) continue;
    context.globalAlpha = scene.dead.has(key) ? DEAD_OPACITY : 1;
    stamp(color, spot);
  }
  context.globalAlpha = 1;
  for (const mark of scene.marks) {
    const spot = layout.place(mark.point);
    if (spot) paintMark(brush, mark, spot, scene, stamp);
  }
  if (viewpoint.satellites && radius >= 5) paintSatellites(brush, viewpoint, scene);
  if (layout.tiled) paintHeadings(brush, viewpoint, pointer ?? cursor);
  else paintEdges(brush, axes.length, pointer);
}
