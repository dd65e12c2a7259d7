// How a game is being looked at. It is plain data, kept while the panel is hidden or reloading.

import type { Game } from "../../../protocol/game";
import type { ViewName } from "../../../protocol/messages";
import type { Point } from "../../../protocol/wire";
import { range } from "./points";
import { type Camera, FITTED } from "./zoom";

const VERSION = 1;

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
  cameras: Record<ViewName, Camera>;
  yaw: number;
  pitch: number;
  /** In 3D, only the cursor's layer can be clicked. */
  isolate: boolean;
  /** Show the stones that touch the slice from outside it. */
  satellites: boolean;
  inspector: boolean;
  /** The result whose overlay was closed. */
  dismissed: string;
}

/** No two points of a small cube line up at these angles. */
export const HOME_ANGLES = { yaw: -0.42, pitch: 0.36 };

type Subject = Pick<Game, "game" | "index" | "shape">;

export function identity({ game, index, shape }: Subject): string {
  return JSON.stringify([game, index, shape]);
}

/** The kept viewpoint if it is this game's, or else a new one at `start` or the centre. */
export function viewpointFor(
  subject: Subject,
  start: Point | null,
  kept: unknown,
  roomy = true,
): Viewpoint {
  const old = kept as Viewpoint | null | undefined;
  if (old?.version === VERSION && identity(old) === identity(subject)) return old;
  const { game, index, shape } = subject;
  return {
    version: VERSION,
    game,
    index,
    shape,
    view: "2d",
    axes: range(shape.length),
    cursor: start ?? shape.map((side) => Math.floor(side / 2)),
    followed: "",
    cameras: { "2d": FITTED, "3d": FITTED, matrix: FITTED, overview: FITTED },
    ...HOME_ANGLES,
    isolate: false,
    satellites: true,
    inspector: roomy && shape.length > 2,
    dismissed: "",
  };
}

export function viewsFor(dimension: number): ViewName[] {
  return dimension >= 3 ? ["2d", "3d", "matrix", "overview"] : ["2d", "matrix"];
}

/** The Overview is outside the cycle: it stands between Matrix and 2D. */
export function cycledView(view: ViewName, direction: 1 | -1, dimension: number): ViewName {
  const cycle: ViewName[] = viewsFor(dimension).filter((each) => each !== "overview");
  const from = view === "overview" && direction === -1 ? 0 : cycle.indexOf(view);
  return cycle.at((from + direction) % cycle.length)!;
}

const SHOWN: Record<ViewName, number> = { "2d": 2, matrix: 2, "3d": 3, overview: 4 };

export function shownAxes({ axes, view }: Viewpoint): number[] {
  return axes.slice(0, SHOWN[view]);
}

export function hiddenAxes({ axes, view }: Viewpoint): number[] {
  return axes.slice(SHOWN[view]);
}

/** The axes that the navigator moves along. In 3D they include the one that picks the layer. */
export function navigatedAxes({ axes, view }: Viewpoint): number[] {
  return axes.slice(view === "overview" ? 4 : 2).sort((one, other) => one - other);
}

/** Puts `axis` in a slot. The axis that was there takes its old place. */
export function withAxisAt(axes: readonly number[], slot: number, axis: number): number[] {
  return axes.map((old, index) => (index === slot ? axis : old === axis ? axes[slot]! : old));
}

export function withCamera(viewpoint: Viewpoint, camera: Camera): Pick<Viewpoint, "cameras"> {
  return { cameras: { ...viewpoint.cameras, [viewpoint.view]: camera } };
}
