// Draws the part of the game tree that is scrolled into view.

import type { TreeLayout, Twig } from "../geometry/tree";
import { type At, type Context, disc, ring, stroke, trace } from "./brush";
import type { Theme } from "./theme";

/** In CSS pixels. */
export const CELL = 28;
const RADIUS = 10.5;
const NOTE = "#e8a317";
const SIGNS: Partial<Record<Twig["kind"], string>> = { pass: "–", resign: "×" };

export interface TreeScene {
  layout: TreeLayout;
  current: number;
  /** Whether a node lies on the line on show. */
  isShown: (twig: Twig) => boolean;
  /** The part in view. */
  left: number;
  top: number;
  width: number;
  height: number;
}

function paintTwig(context: Context, theme: Theme, twig: Twig, at: At): void {
  const { player, kind, number, noted } = twig;
  if (player) {
    disc(context, at, RADIUS, player === 1 ? "#17181a" : "#f6f5f0");
    stroke(context, "#8a8a8a", 1);
    context.fillStyle = player === 1 ? "#fff" : "#111";
    context.fillText(SIGNS[kind] ?? String(number), at.x, at.y + 3.3, 2 * RADIUS - 3);
  } else {
    const half = kind === "note" && twig.parent ? 4 : 7;
    context.beginPath();
    trace(context, [
      { x: at.x - half, y: at.y },
      { x: at.x, y: at.y - half },
      { x: at.x + half, y: at.y },
      { x: at.x, y: at.y + half },
    ]);
    context.fillStyle = theme.muted;
    context.fill();
  }
  if (noted) disc(context, { x: at.x + RADIUS * 0.8, y: at.y - RADIUS * 0.8 }, 3, NOTE);
}

export function paintTree(context: Context, theme: Theme, scene: TreeScene): void {
  const { layout, left, top, width, height } = scene;
  const place = (depth: number, lane: number): At => ({
    x: (depth + 0.5) * CELL - left,
    y: (lane + 0.5) * CELL - top,
  });
  const [firstLane, lastLane] = [top / CELL - 1, (top + height) / CELL + 1];
  const near = layout.columns
    .slice(Math.floor(left / CELL), Math.ceil((left + width) / CELL) + 1)
    .flatMap((column) =>
      column.filter(({ lane, parent }) => lane >= firstLane && (parent?.lane ?? 0) <= lastLane),
    );

  for (const shown of [false, true]) {
    context.beginPath();
    for (const twig of near) {
      const { parent, depth, lane } = twig;
      if (!parent || scene.isShown(twig) !== shown) continue;
      const bend = place(depth - 1, Math.max(lane - 1, parent.lane));
      trace(context, [place(depth - 1, parent.lane), bend, place(depth, lane)]);
    }
    stroke(context, shown ? theme.accent : theme.muted, shown ? 2 : 1);
  }
  context.font = `9.5px ${theme.font}`;
  context.textAlign = "center";
  for (const twig of near) {
    if (twig.lane > lastLane) continue;
    const at = place(twig.depth, twig.lane);
    paintTwig(context, theme, twig, at);
    if (twig.node === scene.current) ring(context, at, RADIUS + 2, theme.accent, 2.5);
  }
}
