// The mouse, the wheel and fingers on the drawn board.

import { useLayoutEffect, useRef } from "preact/hooks";

import type { Point } from "../../../protocol/wire";
import { activate, addLine, isSpanning } from "./clicks";
import { canRoll, rollAfterDrag } from "../geometry/flat";
import { clamp, samePoint } from "../geometry/points";
import { rotated } from "../geometry/solid";
import { withCamera } from "../geometry/viewpoint";
import { MAX_ZOOM, MIN_ZOOM, type Pair, zoomedAbout, zoomStep } from "../geometry/zoom";
import type { Board } from "../state/useBoard";

/** In CSS pixels: how far a click may slip, and the least spacing at which one can be aimed. */
const SLIP = 4;
const FINGER_SLIP = 10;
const LEAST_SPACING = 7;
/** Where a click takes an Overview that is too small to aim at. */
const AIMING_ZOOM = 50;
/** A mouse's notch is at least this much. A touchpad's pinch adds up to it. */
const WHEEL_STEP = 24;

interface Press {
  start: Pair;
  from: Board;
  dragged: boolean;
  /** The point from which a drag draws an arrow or a region, and does not pan. */
  origin: Point | null;
}

export interface Gestures {
  onPointerDown(event: PointerEvent): void;
  onPointerMove(event: PointerEvent): void;
  onPointerUp(event: PointerEvent): void;
  onPointerCancel(event: PointerEvent): void;
  onPointerLeave(): void;
  onClick(event: MouseEvent): void;
  onContextMenu(event: MouseEvent): void;
  onWheel(event: WheelEvent): void;
}

// Safari says that every click is a mouse's.
let byFinger = false;
window.addEventListener("pointerdown", (event) => (byFinger = event.pointerType === "touch"), true);

/** A click on a point, on the board or in the axis strip. */
export function clickPoint(board: Board, point: Point, event: MouseEvent): void {
  const places = !board.hasStone(point) && board.topology.isOpen(point);
  const aiming = byFinger && places && (board.tool ?? "play") === "play" && !isSpanning(board);
  const plays = samePoint(point, board.focus.aimed);
  board.attend({ aimed: aiming && !plays ? point : null });
  if (aiming && !plays) return board.attend({ hover: null, keyboard: false, played: false });
  if (event.type === "contextmenu") event.preventDefault();
  const onlyCursor = event.type === "contextmenu" || event.shiftKey;
  if (onlyCursor) board.reveal(point);
  else if ((event.detail <= 1 || aiming) && !(event.altKey && addLine(board, point)))
    activate(board, point);
  const onBoard = event.currentTarget instanceof HTMLCanvasElement;
  // The strip re-centres, so the cell under the pointer is another point now.
  board.attend({
    keyboard: false,
    ...(onBoard ? { clicked: point, sought: null } : { hover: null }),
  });
}

export function isTooSmall({ viewpoint, layout }: Board): boolean {
  return viewpoint.view === "overview" && layout.spacing < LEAST_SPACING * layout.screen.ratio;
}

export function useGestures(board: Board): Gestures {
  const { layout, viewpoint, focus, look, attend } = board;
  const { width, height, ratio } = layout.screen;
  const press = useRef<Press | null>(null);
  const fingers = useRef(new Map<number, Pair>());
  const pinch = useRef<{ gap: number; from: Board } | null>(null);
  const wheeled = useRef(0);
  const resting = useRef<Pair | null>(null);

  const placeOf = (event: MouseEvent): Pair => {
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const fromCentre = ([x, y]: Pair): Pair => [x - width / ratio / 2, y - height / ratio / 2];
  const pointAt = ([x, y]: Pair): Point | null =>
    layout.pick(x * ratio, y * ratio, board.hasStone, board.topology.isOpen);
  const zoom = (from: Board, to: number, at: Pair): void =>
    look(withCamera(viewpoint, zoomedAbout(from.layout.pan, from.layout.zoom, to, fromCentre(at))));
  const pan = ({ layout: old }: Board, right: number, down: number): void => {
    const camera = viewpoint.cameras[viewpoint.view];
    look(withCamera(viewpoint, { ...camera, pan: [old.pan[0] + right, old.pan[1] + down] }));
  };
  const hover = (point: Point | null): void => {
    if (samePoint(point, focus.hover)) return;
    attend({ hover: point, overBoard: true, played: false, ...(point && { keyboard: false }) });
  };

  const leave = (): void => {
    resting.current = null;
    hover(null);
  };

  // A change of slice or zoom puts another point under a pointer that has not moved.
  useLayoutEffect(() => {
    if (resting.current && !focus.keyboard) hover(pointAt(resting.current));
  }, [layout]);

  const pinched = (): void => {
    const [one, other] = [...fingers.current.values()] as [Pair, Pair];
    const gap = Math.max(1, Math.hypot(one[0] - other[0], one[1] - other[1]));
    const { from, gap: first } = (pinch.current ??= { gap, from: board });
    const least = Math.min(MIN_ZOOM, from.layout.zoom);
    const to = clamp((from.layout.zoom * gap) / first, least, MAX_ZOOM);
    zoom(from, to, [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2]);
  };

  const release = (event: PointerEvent): void => {
    fingers.current.delete(event.pointerId);
    // The finger that is left after a pinch neither drags nor clicks.
    if (pinch.current) fingers.current.clear();
    pinch.current = null;
  };

  return {
    onPointerDown(event) {
      if (event.button === 2) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      fingers.current.set(event.pointerId, placeOf(event));
      const [start, dragged] = [placeOf(event), fingers.current.size > 1];
      const draws =
        isSpanning(board) && viewpoint.view !== "3d" && !event.button && !event.shiftKey;
      press.current = {
        start,
        from: board,
        dragged,
        origin: draws && !dragged ? pointAt(start) : null,
      };
    },
    onPointerMove(event) {
      // A press can end unseen, as when Ctrl+click on macOS turns into a context menu.
      if (event.buttons === 0) release(event);
      const held = press.current;
      if (!held || !fingers.current.has(event.pointerId)) {
        resting.current = placeOf(event);
        return hover(pointAt(resting.current));
      }
      const [x, y] = placeOf(event);
      fingers.current.set(event.pointerId, [x, y]);
      if (fingers.current.size > 1) return pinched();
      const [right, down] = [x - held.start[0], y - held.start[1]];
      held.dragged ||= Math.hypot(right, down) > (byFinger ? FINGER_SLIP : SLIP);
      if (!held.dragged) return;
      if (held.origin) {
        if (focus.anchor !== held.origin) attend({ anchor: held.origin });
        return hover(pointAt([x, y]));
      }
      leave();
      const { layout: old, viewpoint: before } = held.from;
      const plain = !event.shiftKey && event.buttons === 1;
      if (plain && old.kind === "solid") look(rotated(before, right, down));
      else if (plain && old.kind === "flat" && canRoll(old) && !old.overflows)
        look({ roll: rollAfterDrag(old, before, [right, down]) });
      else pan(held.from, right, down);
    },
    onPointerUp: release,
    onPointerCancel: release,
    onPointerLeave: leave,
    onClick(event) {
      const point = pointAt(placeOf(event));
      const { dragged, origin } = press.current ?? {};
      // A drag that stays on its point is the first of two clicks.
      if (dragged && origin && point && !samePoint(point, origin)) activate(board, point);
      if (dragged) return;
      if (!point) attend({ aimed: null });
      if (!point) return board.turning.settle();
      if (isTooSmall(board)) {
        look({ cursor: point });
        zoom(board, AIMING_ZOOM, placeOf(event));
      } else clickPoint(board, point, event);
    },
    onContextMenu(event) {
      const point = pointAt(placeOf(event));
      event.preventDefault();
      if (point) clickPoint(board, point, event);
    },
    onWheel(event) {
      event.preventDefault();
      if (event.ctrlKey || event.metaKey || viewpoint.view === "3d") {
        if (wheeled.current * event.deltaY < 0) wheeled.current = 0;
        wheeled.current += event.deltaY;
        if (Math.abs(wheeled.current) < WHEEL_STEP) return;
        zoom(board, zoomStep(layout.zoom, wheeled.current < 0 ? 1 : -1), placeOf(event));
        wheeled.current = 0;
      } else if (viewpoint.cameras[viewpoint.view].zoom !== "fit") {
        pan(board, -event.deltaX, -event.deltaY);
      }
    },
  };
}
