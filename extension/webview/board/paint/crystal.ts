// Draws the Crystal view: rhombi inlaid in a wooden board, which rise from it as the view turns.

import { pointText } from "../../../protocol/game";
import type { Color } from "../../../protocol/wire";
import type { CrystalLayout } from "../geometry/crystal";
import type { Face } from "../geometry/topology";
import type { Viewpoint } from "../geometry/viewpoint";
import { pointsOf, type Scene } from "./scene";
import { type Brush, disc, line, stroke, trace, write } from "./brush";
import { opacityAt, paintMarks } from "./marks";
import { stampOf } from "./stones";
import { EDGE, INK, VEIL_OPACITY } from "./theme";
import { axisPen, penLine } from "./tints";
import { wood } from "./wood";

type CrystalBrush = Brush<CrystalLayout>;

/** From the upper left, as on the stones. */
const LIGHT = [-0.42, -0.62, 0.66] as const;

/** The marks under which a point keeps its name. */
const SEEN_THROUGH = ["cursor", "ghost", "frame"];

function outline({ context, layout }: CrystalBrush, indices: readonly number[], drop = 0): void {
  const corners = indices.map((index) => layout.spots[index]!);
  context.beginPath();
  trace(
    context,
    corners.map(({ x, y }) => ({ x, y: y + drop })),
  );
  context.closePath();
}

/** The crystal's own outline, grown by a margin with round corners. */
function paintSlab(brush: CrystalBrush, grain: CanvasPattern | string): void {
  const { context, layout, theme } = brush;
  const { margin, spacing, screen, sheet } = layout;
  const slab = (fill: CanvasPattern | string, grown: number, drop: number): void => {
    outline(brush, sheet.rim, drop);
    context.fillStyle = context.strokeStyle = fill;
    context.lineWidth = 2 * grown;
    context.stroke();
    context.fill();
  };
  // It draws in under the sheet, which is all that is left once the view has turned.
  const grown = margin * (1 - layout.lift);
  context.globalAlpha = (1 - layout.lift) ** 2;
  if (theme.highContrast) slab(theme.foreground, grown + screen.ratio, 0);
  else slab(EDGE, grown, Math.min(spacing / 9, 5 * screen.ratio));
  slab(grain, grown, 0);
  context.globalAlpha = 1;
}

/** From -1, in shadow, to 1. Flat, each kind of rhombus has a tone, as in marquetry. */
function brightness({ vectors, lift, sheet }: CrystalLayout, { corners, axes }: Face): number {
  const dimension = sheet.topology.shape.length;
  const inlay = 0.2 * Math.cos((2 * Math.PI * (axes[0] + axes[1])) / dimension + 0.9) + 0.1;
  const [origin, one, , other] = corners.map((index) => vectors[index]!);
  const [u, v] = [one!, other!].map((end) => end.map((at, way) => at - origin![way]!));
  const normal = [0, 1, 2].map((way) => {
    const [next, last] = [(way + 1) % 3, (way + 2) % 3];
    return u![next]! * v![last]! - u![last]! * v![next]!;
  });
  const facing = normal.reduce((sum, at, way) => sum + at * LIGHT[way]!, 0);
  const lit = (facing * Math.sign(normal[2]!)) / (Math.hypot(...normal) || 1);
  return inlay * (1 - lift) + (lit - 0.55) * 0.95 * lift;
}

function paintFace(brush: CrystalBrush, face: Face, grain: CanvasPattern | string): void {
  const { context, layout, theme } = brush;
  outline(brush, face.corners);
  if (layout.lift > 0) {
    context.fillStyle = grain;
    context.fill();
  } else if (theme.highContrast) return;
  const tone = brightness(layout, face);
  context.fillStyle = tone > 0 ? `rgb(255 244 214 / ${tone})` : `rgb(96 52 8 / ${-0.7 * tone})`;
  context.fill();
}

export function paintCrystal(brush: CrystalBrush, viewpoint: Viewpoint, scene: Scene): void {
  const { context, layout, theme } = brush;
  const { spots, spacing, radius, screen, lift } = layout;
  const { crystal, faces, topology } = layout.sheet;
  const keys = crystal.points.map(pointText);
  const colors = keys.map((key): Color | undefined => scene.stones.get(key)?.[1]);
  const veiled = keys.map((key) => scene.visible?.has(key) === false);
  const written = pointsOf(scene.marks.filter(({ kind }) => !SEEN_THROUGH.includes(kind)));
  // Beside a count, a point's dot would pass for Black's territory.
  const dotted = lift > 0 || !scene.marks.some(({ kind }) => kind === "owner");
  const pointer = scene.pointer && topology.indexOf(scene.pointer);
  const width = Math.max(1.2 * screen.ratio, Math.min(spacing / 22, 3 * screen.ratio));
  const grain = wood(brush, spots[0]!.x, spots[0]!.y);
  const stamp = stampOf(brush, { radius, shadow: radius > 3, odd: false });

  const paintLine = ([from, to, axis]: (typeof crystal.lines)[number]): void => {
    const [one, other, color] = [spots[from]!, spots[to]!, colors[from]];
    const lit = scene.axis === axis || from === pointer || to === pointer;
    const faint = veiled[from] || veiled[to] || (scene.axis !== null && !lit);
    context.globalAlpha = faint ? VEIL_OPACITY : 1;
    // A bond shows that two stones are one group, which nearness alone does not.
    if (color && color === colors[to] && scene.axis === null && !scene.dead.has(keys[from]!)) {
      if (color === -1) line(context, one, other, "#0005", radius * 0.5 + screen.ratio);
      line(context, one, other, color === 1 ? "#1b1c1e" : "#efeee8", radius * 0.5);
    } else {
      const pen = axisPen(axis, lit ? 2 * width : width);
      // So little shows between two stones that a gap in the line would hide that they touch.
      penLine(context, one, other, color && colors[to] ? { ...pen, dash: [] } : pen);
    }
    context.globalAlpha = 1;
  };
  const paintPoint = (index: number): void => {
    const [spot, color] = [spots[index]!, colors[index]];
    context.globalAlpha = opacityAt(scene, keys[index]!);
    const named = viewpoint.names && radius >= 7 && !written.has(keys[index]!);
    if (color) stamp(color, spot);
    else if (named) {
      disc(context, spot, radius * 0.74, "#f6e2b6");
      stroke(context, theme.highContrast ? "#000" : `${INK}70`, screen.ratio);
    } else if (dotted) disc(context, spot, width * 1.7, INK);
    if (named) {
      const name = crystal.names[index]!;
      const size = radius * Math.min(0.78, 2 / name.length);
      write(brush, name, spot, { size, color: color === 1 ? "#e8e4da" : INK });
    }
    context.globalAlpha = 1;
  };

  context.lineJoin = context.lineCap = "round";
  if (lift < 1) paintSlab(brush, grain);
  // Far things first. Each line and point waits for the nearest rhombus that it belongs to.
  const depthOf = (indices: readonly number[]): number =>
    indices.reduce((sum, index) => sum + spots[index]!.depth, 0) / indices.length;
  const depths = faces.map(({ corners }) => depthOf(corners));
  const nearest = (...ends: number[]): number =>
    faces.reduce(
      (least, { corners }, at) =>
        ends.every((end) => corners.includes(end)) ? Math.min(least, depths[at]!) : least,
      depthOf(ends),
    );
  const parts = [
    ...faces.map((face, at) => ({
      depth: depths[at]!,
      paint: () => paintFace(brush, face, grain),
    })),
    ...crystal.lines.map((each) => ({
      depth: lift && nearest(each[0], each[1]),
      paint: () => paintLine(each),
    })),
    ...spots.map((_, index) => ({
      depth: lift && nearest(index) - radius / screen.height,
      paint: () => paintPoint(index),
    })),
  ];
  if (lift > 0) parts.sort((one, other) => other.depth - one.depth);
  for (const { paint } of parts) paint();
  context.lineJoin = "miter";
  context.lineCap = "butt";
  if (lift < 0.1) paintMarks(brush, scene.marks, scene, stamp);
}
