// The canvas of every view but the Matrix. It is drawn only when something changes.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { pointLabel } from "../../../protocol/names";
import { panToShow } from "../geometry/layout";
import { withCamera } from "../geometry/viewpoint";
import { paintCrystal } from "../paint/crystal";
import { paintFlat } from "../paint/flat";
import { paintSolid } from "../paint/solid";
import type { Board } from "../state/useBoard";
import { useTheme, watchSize } from "./useCanvas";
import { isTooSmall, useGestures } from "../input/useGestures";
import { useScene } from "./useScene";
import { boardName } from "../../wording";
import { say } from "../words";

export function Stage({ board }: { board: Board }): JSX.Element {
  const { game, viewpoint, layout, focus, pointer } = board;
  const { width, height, ratio } = layout.screen;
  const stage = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  const scene = useScene(board);
  const gestures = useGestures(board);

  useLayoutEffect(() => watchSize(stage.current!, board.resize), []);

  useLayoutEffect(() => {
    if (!focus.sought || !width) return;
    const pan = panToShow(layout, focus.sought, focus.keyboard ? layout.radius : 0);
    board.attend({ sought: null });
    if (pan) board.look(withCamera(viewpoint, { ...viewpoint.cameras[viewpoint.view], pan }));
  }, [focus.sought, width]);

  useLayoutEffect(() => {
    const element = canvas.current!;
    // A canvas has no elements to find, so this is how a test learns what is drawn where.
    Object.assign(element, { layout, scene });
    const paint = (): void => {
      const context = element.getContext("2d")!;
      context.clearRect(0, 0, width, height);
      // Stones and wood land on whole pixels, so smoothing would only cost time.
      context.imageSmoothingEnabled = false;
      if (!width || !height) return;
      if (layout.kind === "flat") paintFlat({ context, layout, theme }, viewpoint, scene);
      else if (layout.kind === "solid") paintSolid({ context, layout, theme }, viewpoint, scene);
      else paintCrystal({ context, layout, theme }, viewpoint, scene);
    };
    if (element.width === width && element.height === height) {
      // A turn is driven frame by frame already, and would cancel each frame that it asked for.
      if (board.turning.share) return paint();
      const frame = requestAnimationFrame(paint);
      return () => cancelAnimationFrame(frame);
    }
    // Resizing blanks a canvas, which would flicker if it waited for the next frame.
    Object.assign(element, { width, height });
    return paint();
  }, [layout, scene, theme]);

  // These views have no coordinates to read a name from, so the point at hand is given its own.
  const named = focus.preview ?? pointer ?? (focus.marked ? viewpoint.cursor : null);
  const spot = layout.kind !== "flat" && named && layout.place(named);
  return (
    <div
      ref={stage}
      class={`stage${focus.hover ? " on-point" : ""}${isTooSmall(board) ? " too-small" : ""}`}
      tabIndex={0}
      role="application"
      aria-label={say("board", { shape: boardName(game) })}
    >
      <canvas
        ref={canvas}
        style={{ width: `${width / ratio}px`, height: `${height / ratio}px` }}
        {...gestures}
      />
      {spot && (
        <div
          class="point-tip"
          style={{ left: `${spot.x / ratio}px`, top: `${(spot.y - layout.radius) / ratio}px` }}
        >
          {pointLabel(game, named)}
        </div>
      )}
    </div>
  );
}
