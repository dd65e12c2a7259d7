// How a game is being looked at. It is plain data, kept while the panel is hidden or reloading.

import type { Game } from "../../../protocol/game";
import type { ViewName } from "../../../protocol/messages";
import type { Point } from "../../../protocol/wire";
import type { Tool } from "../state/tools";
import { range } from "./points";
import { type Camera, FITTED } from "./zoom";

const VERSION = 2;

export interface Viewpoint {
  version: typeof VERSION;
  /** The host reads this to reopen the panel after a reload. */
  game: string;
  index: number;
  shape: Point;
  view: ViewName;
  /** Every axis once. A view shows the first two, three or four, and slices the rest. */
  axes: readonly number[];
  /** The slice on show is the one through this point. */
  cursor: Point;
  /** The last move that the cursor has had its chance to follow. */
  followed: string;
  /** And the last hint. */
  hinted: string;
  cameras: Record<ViewName, Camera>;
  /** For each axis that wraps, the coordinate that flat boards begin with. Without it, 0. */
  roll?: Point;
  yaw: number;
  pitch: number;
  /** In 3D, only the cursor's layer can be clicked. */
  isolate: boolean;
  /** Show the stones that touch the slice from outside it. */
  satellites: boolean;
  /** Write a crystal's names on its points. */
  names: boolean;
  inspector: boolean;
  tree: boolean;
  /** Null while the tools are put away. */
  tool: Tool | null;
  /** Show all of the board, whatever part of it the record or a crystal takes up. */
  whole: boolean;
  /** The result whose bar was closed. */
  dismissed: string;
}

/** No two points of a small cube line up at these angles. */
export const HOME_ANGLES = { yaw: -0.42, pitch: 0.36 };

/** Boards up to 7^4 and 3^7 are shown whole, in the Matrix and the Overview. */
const MOST_POINTS = 2500;

export function isShownWhole(shape: Point): boolean {
  return shape.reduce((points, side) => points * side, 1) <= MOST_POINTS;
}

type Subject = Pick<Game, "game" | "index" | "shape" | "crystal"> &
  Partial<Pick<Game, "kind" | "rows">>;

export function identity({ game, index, shape }: Omit<Subject, "crystal">): string {
  return JSON.stringify([game, index, shape]);
}

/** The view that shows the whole board, if one does at a size that can be played on. */
function firstView({ shape, crystal }: Subject): ViewName {
  if (crystal) return "crystal";
  if (shape.length < 3) return "2d";
  if (isShownWhole(shape)) return "overview";
  return shape.length === 3 ? "3d" : "2d";
}

/** The two longest axes make the boards, and the others count the layers. */
function firstAxes(shape: Point): number[] {
  const axes = range(shape.length);
  const longest = [...axes].sort((one, other) => shape[other]! - shape[one]!).slice(0, 2);
  return axes.sort((one, other) => Number(longest.includes(other)) - Number(longest.includes(one)));
}

/** The kept viewpoint if it is this game's, or else a new one at `start` or the centre. */
export function viewpointFor(
  subject: Subject,
  start: Point | null,
  kept: unknown,
  width = Infinity,
): Viewpoint {
  const old = kept as Viewpoint | null | undefined;
  const ours = old?.version === VERSION && identity(old) === identity(subject);
  if (ours && viewsFor(subject).includes(old.view)) return old;
  const { game, index, shape, crystal, kind, rows } = subject;
  return {
    version: VERSION,
    game,
    index,
    shape,
    view: firstView(subject),
    axes: firstAxes(shape),
    cursor: start ?? shape.map((side) => Math.floor(side / 2)),
    followed: "",
    hinted: "",
    cameras: { crystal: FITTED, "2d": FITTED, "3d": FITTED, matrix: FITTED, overview: FITTED },
    ...HOME_ANGLES,
    isolate: false,
    satellites: true,
    names: false,
    // A board that is on show whole needs the room more than it needs the inspector.
    inspector: shape.length > 2 && !crystal && width > (isShownWhole(shape) ? 800 : 440),
    tree: kind === "sgf" && width > 700,
    tool: kind === "sgf" && rows?.length === 0 ? "play" : null,
    whole: false,
    dismissed: "",
  };
}

export function viewsFor({ shape, crystal }: Subject): ViewName[] {
  const views: ViewName[] =
    shape.length >= 3 ? ["2d", "3d", "matrix", "overview"] : ["2d", "matrix"];
  return crystal ? ["crystal", ...views] : views;
}

/** The Overview is outside the cycle: it stands between the last view and the first. */
export function cycledView(view: ViewName, direction: 1 | -1, subject: Subject): ViewName {
  const cycle: ViewName[] = viewsFor(subject).filter((each) => each !== "overview");
  const from = view === "overview" && direction === -1 ? 0 : cycle.indexOf(view);
  return cycle.at((from + direction) % cycle.length)!;
}

function shownCount({ view, shape }: Viewpoint): number {
  const overview = isShownWhole(shape) ? shape.length : 4;
  return { crystal: shape.length, "2d": 2, matrix: 2, "3d": 3, overview }[view];
}

export function shownAxes(viewpoint: Viewpoint): number[] {
  return viewpoint.axes.slice(0, shownCount(viewpoint));
}

export function hiddenAxes(viewpoint: Viewpoint): number[] {
  return viewpoint.axes.slice(shownCount(viewpoint));
}

/** The axes that the navigator moves along. In 3D they include the one that picks the layer. */
export function navigatedAxes(viewpoint: Viewpoint): number[] {
  const axes = viewpoint.view === "3d" ? viewpoint.axes.slice(2) : hiddenAxes(viewpoint);
  return axes.sort((one, other) => one - other);
}

/** Puts `axis` in a slot. The axis that was there takes its old place. */
export function withAxisAt(axes: readonly number[], slot: number, axis: number): number[] {
  return axes.map((old, index) => (index === slot ? axis : old === axis ? axes[slot]! : old));
}

/** The whole board on the screen, and rolled back to where it began. */
export function fitted(viewpoint: Viewpoint): Pick<Viewpoint, "cameras" | "roll"> {
  return { ...withCamera(viewpoint, FITTED), roll: undefined };
}

export function withCamera(viewpoint: Viewpoint, camera: Camera): Pick<Viewpoint, "cameras"> {
  return { cameras: { ...viewpoint.cameras, [viewpoint.view]: camera } };
}
