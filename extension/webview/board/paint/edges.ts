// The writing around flat boards: their coordinates, and the Overview's headings.

import { columnLetter } from "../../../protocol/names";
import type { Point } from "../../../protocol/wire";
import {
  boxOf,
  coordinateAt,
  type FlatLayout,
  type Lines,
  placesOf,
  type Tile,
} from "../geometry/flat";
import { agreeOn, along, axisName } from "../geometry/points";
import { type At, type Brush, write } from "./brush";
import { BLUE, INK } from "./theme";

const RULER_WOOD = "#efd29a";
const COPIED_INK = `${INK}70`;

/** A 2-D board has the letters and numbers of `Q16` on all sides. Others count from 0. */
export function paintEdges(brush: Brush<FlatLayout>, tile: Tile, lit: Point | null): void {
  const { context, layout } = brush;
  const { spacing, rows, columns, screen, margin, inset } = layout;
  const [down, across] = [rows.axis, columns.axis];
  const {
    x,
    y,
    through: { length: dimension },
  } = tile;
  const size = Math.min(Math.max(spacing * 0.33, 8 * screen.ratio), 15 * screen.ratio, margin / 2);
  const offset = ({ fringe }: Lines): number => fringe * spacing + (spacing / 2 + margin) / 2;
  const left = inset[0] ? inset[0] / 2 : x - offset(columns);
  const top = inset[1] ? inset[1] / 2 : y - offset(rows);
  const right = x + (columns.count - 1) * spacing + offset(columns);
  const bottom = y + (rows.count - 1) * spacing + offset(rows);
  const [boardX, boardY, width, height] = boxOf(layout, tile);
  context.fillStyle = RULER_WOOD;
  context.fillRect(0, boardY, inset[0], height);
  context.fillRect(boardX, 0, width, inset[1]);
  const put = (text: string | number, at: At, style: { color: string; bold: boolean }): void =>
    write(brush, String(text), at, { size, ...style });
  const styleOf = (lines: Lines, shown: number): Parameters<typeof put>[2] => {
    const bold = lit !== null && along(lit, lines.axis) === coordinateAt(lines, shown);
    const copied = (shown < 0 || shown >= lines.count) && !brush.theme.highContrast;
    return { bold, color: bold ? BLUE : copied ? COPIED_INK : INK };
  };

  const flat = dimension === 2;
  for (const shown of across === undefined ? [] : placesOf(columns)) {
    const column = coordinateAt(columns, shown);
    const [at, style] = [x + shown * spacing, styleOf(columns, shown)];
    if (at < inset[0]) continue;
    put(flat ? columnLetter(column) : column, { x: at, y: top }, style);
    if (flat) put(columnLetter(column), { x: at, y: bottom }, style);
  }
  for (const shown of down === undefined ? [] : placesOf(rows)) {
    const row = coordinateAt(rows, shown);
    const [at, style] = [y + shown * spacing, styleOf(rows, shown)];
    if (at < inset[1]) continue;
    put(flat ? rows.side - row : row, { x: left, y: at }, style);
    if (flat) put(rows.side - row, { x: right, y: at }, style);
  }
  if (dimension > 2) {
    put(axisName(across!), { x: right, y: top }, { bold: true, color: INK });
    put(axisName(down!), { x: left, y: bottom }, { bold: true, color: INK });
  }
}

/** The headings of a grid of boards stay on the screen when the boards slide under them. */
export function paintHeadings(brush: Brush<FlatLayout>, lit: Point): void {
  const { context, layout, theme } = brush;
  const { inset, screen, flowing, tilesAcross, tilesDown } = layout;
  const { ratio } = screen;
  context.clearRect(0, 0, inset[0] - 4 * ratio, screen.height);
  context.clearRect(0, 0, screen.width, inset[1] - 4 * ratio);
  for (const tile of layout.tiles) {
    const [x, y, width, height] = boxOf(layout, tile);
    const put = (axes: number[], at: At, align: CanvasTextAlign, named: boolean): void => {
      const values = axes.map((axis) => tile.through[axis]!);
      const digits = values.join(values.some((value) => value > 9) ? "," : "");
      const bold = agreeOn(axes, tile.through, lit);
      const text = named ? `${axes.map(axisName).join("")}:${digits}` : digits;
      const size = Math.min(11 * ratio, height * 0.7, (width * 1.7) / digits.length);
      write(brush, text, at, { size, color: bold ? theme.foreground : theme.muted, bold, align });
    };
    if (flowing || tile.row === 0) {
      const above = (flowing ? y : Math.max(y, inset[1])) - 12 * ratio;
      const roomy = width > (18 + 16 * tilesAcross.length) * ratio;
      // Where there is no room for the axes' names, the first heading alone has them.
      if (roomy || tile.column > 0)
        put(tilesAcross, { x: x + width / 2, y: above }, "center", roomy);
      else put(tilesAcross, { x: x + width, y: above }, "right", true);
    }
    if (!flowing && tile.column === 0) {
      put(tilesDown, { x: Math.max(x, inset[0]) - 7 * ratio, y: y + height / 2 }, "right", true);
    }
  }
}
