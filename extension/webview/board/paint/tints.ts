// How each axis of a crystal is drawn. Four colours are as many as can be told apart on wood, so
// they come round again with another stroke. Axes whose lines lie at like angles differ in colour.

import { type At, type Context, line } from "./brush";

const TINTS = ["#b8231a", "#1250c4", "#0f7a33", "#2e2013"];
/** Solid, dashed and dotted. `dash` is in widths, and is drawn with round ends. */
const STROKES = [
  { dash: [], weight: 1 },
  { dash: [3.4, 2.6], weight: 1 },
  { dash: [0, 1.75], weight: 1.3 },
];

export interface AxisPen {
  color: string;
  width: number;
  dash: number[];
}

export function axisPen(axis: number, usual: number): AxisPen {
  const { dash, weight } = STROKES[Math.floor(axis / TINTS.length)]!;
  const width = usual * weight;
  return { color: TINTS[axis % TINTS.length]!, width, dash: dash.map((part) => part * width) };
}

export function penLine(context: Context, from: At, to: At, { color, width, dash }: AxisPen): void {
  const cap = context.lineCap;
  context.lineCap = "round";
  context.setLineDash(dash);
  line(context, from, to, color, width);
  context.setLineDash([]);
  context.lineCap = cap;
}
