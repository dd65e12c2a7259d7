// The marks on points, which look the same in every view.

import { pointText } from "../../../protocol/game";
import type { Color, Point } from "../../../protocol/wire";
import { nearestDrawn } from "../geometry/layout";
import { boundsOf, samePoint } from "../geometry/points";
import type { Mark, Scene } from "./scene";
import { type At, type Brush, disc, line, ring, stroke, trace, write } from "./brush";
import type { Stamp } from "./stones";
import { BLUE, GREEN, INK, RED, VEIL_OPACITY } from "./theme";

const DEAD_OPACITY = 0.4;
/** Under a mark on an empty point, where the lines would cross it out. */
const BARE_WOOD = "#e6bf7a";
const ARROW = "#b4231a";
const COVERING = ["label", "triangle", "square", "circle", "cross"];
const GRADES = {
  best: GREEN,
  good: GREEN,
  better: "#8a8f00",
  played: RED,
  alike: "#d97706",
  worse: RED,
};

/** Of whatever stands at the point with this key. */
export function opacityAt({ visible, dead }: Scene, key: string): number {
  return visible?.has(key) === false ? VEIL_OPACITY : dead.has(key) ? DEAD_OPACITY : 1;
}

const solid = (color: number): string => (color > 0 ? "#111" : "#fff");

/** Text that fits a stone. It is left out where it would be too small to read. */
function label(brush: Brush, text: string, at: At, color: string): void {
  const size = brush.layout.radius * Math.min(0.95, 2.4 / text.length);
  if (size >= 5) write(brush, text, at, { size, color, bold: true });
}

function square({ context }: Brush, at: At, half: number): void {
  context.beginPath();
  context.rect(at.x - half, at.y - half, 2 * half, 2 * half);
}

function brackets({ context }: Brush, at: At, half: number, width: number): void {
  context.beginPath();
  for (const right of [-half, half]) {
    for (const down of [-half, half]) {
      trace(context, [
        { x: at.x + right * 0.5, y: at.y + down },
        { x: at.x + right, y: at.y + down },
        { x: at.x + right, y: at.y + down * 0.5 },
      ]);
    }
  }
  stroke(context, BLUE, width);
}

/** The corners of each figure's strokes, in radii. */
const FIGURES = {
  triangle: [
    [
      [0, -0.68],
      [0.59, 0.34],
      [-0.59, 0.34],
    ],
  ],
  square: [
    [
      [-0.48, -0.48],
      [0.48, -0.48],
      [0.48, 0.48],
      [-0.48, 0.48],
    ],
  ],
  cross: [
    [
      [-0.46, -0.46],
      [0.46, 0.46],
    ],
    [
      [0.46, -0.46],
      [-0.46, 0.46],
    ],
  ],
} as const;

function figure({ context, layout }: Brush, kind: keyof typeof FIGURES | "circle", at: At): void {
  const { radius } = layout;
  context.beginPath();
  if (kind === "circle") return context.arc(at.x, at.y, radius * 0.6, 0, 2 * Math.PI);
  for (const corners of FIGURES[kind]) {
    trace(
      context,
      corners.map(([x, y]) => ({ x: at.x + x * radius, y: at.y + y * radius })),
    );
    context.closePath();
  }
}

/** An annotator's text is never left out, and may be wider than its point. */
function annotation(brush: Brush, text: string, at: At, color: string, bare: boolean): void {
  const { context, layout } = brush;
  const fitted = layout.radius * Math.min(1.25, 2.5 / [...text].length);
  const size = Math.max(fitted, Math.min(9 * layout.screen.ratio, layout.radius * 1.25));
  const style = { size, bold: true };
  write(brush, "", at, { ...style, color });
  const half = context.measureText(text).width / 2 + size / 6;
  const wide = half > layout.radius * 1.1;
  if (bare || wide) {
    const high = wide ? size * 0.7 : layout.radius * 0.8;
    context.beginPath();
    context.roundRect(
      at.x - Math.max(half, high),
      at.y - high,
      2 * Math.max(half, high),
      2 * high,
      high,
    );
    context.fillStyle = wide ? "#f6e2b6" : BARE_WOOD;
    context.fill();
  }
  write(brush, text, at, { ...style, color: wide ? "#111" : color });
}

type Connection = Mark & { kind: "arrow" | "line" };

/** With an end off the slice, a dashed ring stands at the other. */
function connection(brush: Brush, mark: Connection, width: number, scene: Scene): void {
  const { context, layout } = brush;
  const [from, aim] = [layout.place(mark.point), layout.place(mark.to)];
  if (!from || !aim) {
    const end = from ?? aim;
    context.setLineDash([2 * width, 2 * width]);
    if (end) ring(context, end, layout.radius * 0.8, ARROW, width);
    return context.setLineDash([]);
  }
  // One that is shorter over a wrapped edge goes out at one side, and comes in at the other.
  const [out, back] = [
    nearestDrawn(layout, mark.to, from)!,
    nearestDrawn(layout, mark.point, aim)!,
  ];
  const crosses = (one: At, other: At): boolean => one.x !== other.x || one.y !== other.y;
  if (crosses(out, aim) || !crosses(back, from)) shaft(brush, mark, [from, out], width, scene);
  if (crosses(back, from)) shaft(brush, mark, [back, aim], width, scene);
}

function shaft(
  { context, layout }: Brush,
  mark: Connection,
  [from, aim]: [At, At],
  width: number,
  { marks }: Scene,
): void {
  const angle = Math.atan2(aim.y - from.y, aim.x - from.x);
  // A mark at its end would cover the head.
  const covered = marks.some(
    ({ kind, point }) => COVERING.includes(kind) && samePoint(point, mark.to),
  );
  const short = covered ? layout.radius : 0;
  const to = { x: aim.x - short * Math.cos(angle), y: aim.y - short * Math.sin(angle) };
  const back = (turn: number, length: number): At => ({
    x: to.x - length * Math.cos(angle + turn),
    y: to.y - length * Math.sin(angle + turn),
  });
  const head = Math.max(layout.radius * 0.8, 5 * width);
  context.lineCap = context.lineJoin = "round";
  for (const [color, thickness] of [
    ["#fff9", 1.2 * width + 2 * layout.screen.ratio],
    [ARROW, 1.2 * width],
  ] as const) {
    line(context, from, to, color, thickness);
    if (mark.kind !== "arrow") continue;
    context.beginPath();
    trace(context, [back(0.45, head), to, back(-0.45, head)]);
    stroke(context, color, thickness);
  }
  context.lineCap = "butt";
  context.lineJoin = "miter";
}

/** Only where the region is a rectangle on the screen: on a crystal, or within one flat board. */
function frame({ context, layout }: Brush, points: readonly Point[], width: number): void {
  const { spacing } = layout;
  const spots = points.flatMap((point) => layout.place(point) ?? []);
  const [[left = 0, top = 0], [right = 0, bottom = 0]] = boundsOf(spots.map(({ x, y }) => [x, y]));
  const [wide, high] = [right - left + spacing, bottom - top + spacing];
  const filled = Math.round((wide * high) / spacing ** 2) === spots.length;
  if (layout.kind === "solid" || (layout.kind === "flat" && !filled)) return;
  context.beginPath();
  context.roundRect(left - spacing / 2, top - spacing / 2, wide, high, spacing / 4);
  context.setLineDash([3 * width, 2 * width]);
  stroke(context, BLUE, width);
  context.setLineDash([]);
}

/** The win rate, over the lead where there is room for both. */
function hint(brush: Brush, mark: Mark & { kind: "hint" }, at: At, width: number): void {
  const { context, layout } = brush;
  const { radius } = layout;
  const color = mark.best ? "#fff" : "#08366f";
  disc(context, at, radius, mark.best ? BLUE : "#cfe3fb");
  ring(context, at, radius - width / 3, mark.best ? "#fff" : BLUE, width * 0.7);
  if (!mark.lead || radius < 13 * layout.screen.ratio) return label(brush, mark.text, at, color);
  write(
    brush,
    mark.text,
    { x: at.x, y: at.y - radius * 0.26 },
    { size: radius * 0.64, color, bold: true },
  );
  write(brush, mark.lead, { x: at.x, y: at.y + radius * 0.38 }, { size: radius * 0.54, color });
}

function paintMark(brush: Brush, mark: Mark, at: At, scene: Scene, stamp: Stamp): void {
  const { context, layout } = brush;
  const { radius } = layout;
  const width = Math.max(1, Math.min(radius / 7, 3 * layout.screen.ratio));
  const under = (): Color | undefined => scene.stones.get(pointText(mark.point))?.[1];
  const against = (): string => solid(-(under() ?? -1));
  const translucent = (color: Color, opacity: number): void => {
    context.globalAlpha = opacity;
    stamp(color, at);
    context.globalAlpha = 1;
  };
  switch (mark.kind) {
    case "last":
      return ring(context, at, radius * 0.48, against(), width);
    case "number":
      if (mark.last) ring(context, at, radius * 0.8, RED, width);
      return label(brush, mark.text, at, against());
    case "ko":
      square(brush, at, radius * 0.5);
      return stroke(context, INK, width);
    case "ghost":
      return translucent(mark.color, mark.color === 1 ? 0.5 : 0.7);
    case "replaced":
      disc(context, at, radius, "#e2b870a8");
      context.setLineDash([radius / 3, radius / 4]);
      ring(context, at, radius - width / 2, RED, width);
      return context.setLineDash([]);
    case "cursor":
      return brackets(brush, at, radius * 1.04, width);
    case "member":
      return ring(context, at, radius - width / 3, "#17b26a", width * 1.1);
    case "liberty":
      disc(context, at, radius * 0.16 + width * 1.5, "#fff");
      return disc(context, at, radius * 0.16 + width, GREEN);
    case "adjacent":
      disc(context, at, radius * 0.9, `${BLUE}38`);
      return ring(context, at, radius * 0.9, BLUE, width);
    case "better":
      disc(context, at, radius * 0.85, GREEN);
      return label(brush, "!", at, "#fff");
    case "doubt":
      disc(context, at, radius * 0.6, RED);
      return label(brush, "?", at, "#fff");
    case "branch":
      translucent(mark.color, 0.6);
      return label(brush, mark.text, at, solid(-mark.color));
    case "hint":
      return hint(brush, mark, at, width);
    case "sequel":
      translucent(mark.color, 0.88);
      if (mark.text === "1") ring(context, at, radius - width / 3, BLUE, width);
      return label(brush, mark.text, at, solid(-mark.color));
    case "tried":
      translucent(mark.color, 0.8);
      if (mark.grade) ring(context, at, radius - width / 3, GRADES[mark.grade], width * 1.5);
      return label(brush, mark.text, at, solid(-mark.color));
    case "blunder":
      figure(brush, "cross", at);
      return stroke(context, RED, width * 1.3);
    case "region":
      return under() ? undefined : disc(context, at, radius * 0.3, `${BLUE}a0`);
    case "frame":
      return frame(brush, mark.points, width);
    case "triangle":
    case "square":
    case "circle":
    case "cross":
      if (!under()) disc(context, at, radius * 0.72, `${BARE_WOOD}d8`);
      figure(brush, mark.kind, at);
      return stroke(context, against(), width * 0.9);
    case "selected":
      // Off a grid, squares would overlap.
      if (brush.layout.kind !== "flat" && !under())
        return disc(context, at, radius * 0.7, `${BLUE}66`);
      square(brush, at, radius * 0.9);
      context.fillStyle = `${BLUE}55`;
      return context.fill();
    case "label":
      return annotation(brush, mark.text, at, against(), !under());
    case "arrow":
    case "line":
      return connection(brush, mark, width, scene);
    case "owner":
      square(brush, at, radius * (0.12 + 0.3 * Math.abs(mark.share)));
      context.fillStyle = solid(mark.share);
      context.fill();
      return stroke(context, "#0005", layout.screen.ratio / 2);
  }
}

/** On the copies of their points. Those that span several points are drawn only once. */
export function paintCopiedMarks(brush: Brush, scene: Scene, stamp: Stamp): void {
  for (const mark of scene.marks) {
    if ("to" in mark || mark.kind === "frame") continue;
    for (const spot of brush.layout.copiesOf?.(mark.point) ?? [])
      paintMark(brush, mark, spot, scene, stamp);
  }
}

/** Leaves out those that are off the slice. */
export function paintMarks(brush: Brush, marks: readonly Mark[], scene: Scene, stamp: Stamp): void {
  for (const mark of marks) {
    const spot = brush.layout.place(mark.point) ?? ("to" in mark && brush.layout.place(mark.to));
    if (spot) paintMark(brush, mark, spot, scene, stamp);
  }
}
