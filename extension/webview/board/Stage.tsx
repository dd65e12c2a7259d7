// The canvas of the 2D view, the 3D view and the Overview. It is drawn only when something changes.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { pointText, shapeText } from "../../protocol/game";
import { panToShow } from "./geometry/layout";
import { samePoint } from "./geometry/points";
import { withCamera } from "./geometry/viewpoint";
import { paintFlat } from "./paint/flat";
import { paintSolid } from "./paint/solid";
import { readTheme, watchTheme } from "./paint/theme";
import { attentionMarks, gameMarks, type Scene } from "./scene";
import type { Board } from "./useBoard";
import { isTooSmall, useGestures } from "./useGestures";
import { say } from "./words";

function useScene(board: Board): Scene {
  const { game, settings, viewpoint, focus, pointer, subject } = board;
  const lasting = useMemo(
    () => gameMarks(game, settings.moveNumbers),
    [game, settings.moveNumbers],
  );
  const lit = samePoint(subject, pointer) || samePoint(subject, focus.pinned);
  // A stone that was just played is under the pointer, but was not pointed at.
  const justPlayed = samePoint(subject, game.status.lastMove) && focus.played && !focus.pinned;
  const group = lit && !justPlayed ? board.group : null;
  const cursor = focus.keyboard || focus.marked ? viewpoint.cursor : null;
  const lightAdjacent = viewpoint.view === "overview" && !justPlayed;
  return useMemo(
    () => ({
      stones: game.stones,
      dead: new Set(game.status.counting?.dead.map(pointText)),
      marks: [...lasting, ...attentionMarks(game, { pointer, group, cursor, lightAdjacent })],
      pointer,
    }),
    [lasting, pointer, group, cursor, lightAdjacent],
  );
}

function watchSize(element: HTMLElement, resize: Board["resize"]): () => void {
  let density: MediaQueryList | undefined;
  const measure = (): void => {
    const ratio = window.devicePixelRatio;
    const { width, height } = element.getBoundingClientRect();
    resize({ width: Math.floor(width * ratio), height: Math.floor(height * ratio), ratio });
    // Moving the window to another monitor changes the ratio and nothing else.
    density?.removeEventListener("change", measure);
    density = matchMedia(`(resolution: ${ratio}dppx)`);
    density.addEventListener("change", measure);
  };
  const observer = new ResizeObserver(measure);
  observer.observe(element);
  measure();
  return () => {
    observer.disconnect();
    density?.removeEventListener("change", measure);
  };
}

export function Stage({ board }: { board: Board }): JSX.Element {
  const { game, viewpoint, layout, focus, pointer } = board;
  const { width, height, ratio } = layout.screen;
  const stage = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [theme, setTheme] = useState(readTheme);
  const scene = useScene(board);
  const gestures = useGestures(board);

  useLayoutEffect(() => watchSize(stage.current!, board.resize), []);
  useLayoutEffect(() => watchTheme(() => setTheme(readTheme())), []);

  useLayoutEffect(() => {
    const pan = width ? panToShow(layout, viewpoint.cursor) : null;
    if (pan) board.look(withCamera(viewpoint, { ...viewpoint.cameras[viewpoint.view], pan }));
  }, [viewpoint.cursor]);

  useLayoutEffect(() => {
    const element = canvas.current!;
    // A canvas has no elements to find, so this is how a test learns where a point is drawn.
    Object.assign(element, { layout });
    const paint = (): void => {
      const context = element.getContext("2d")!;
      context.clearRect(0, 0, width, height);
      // Stones and wood land on whole pixels, so smoothing would only cost time.
      context.imageSmoothingEnabled = false;
      if (!width || !height) return;
      if (layout.kind === "flat") paintFlat({ context, layout, theme }, viewpoint, scene);
      else paintSolid({ context, layout, theme }, viewpoint, scene);
    };
    if (element.width === width && element.height === height) {
      const frame = requestAnimationFrame(paint);
      return () => cancelAnimationFrame(frame);
    }
    // Resizing blanks a canvas, which would flicker if it waited for the next frame.
    Object.assign(element, { width, height });
    return paint();
  }, [layout, scene, theme]);

  const spot = viewpoint.view === "3d" && pointer && layout.place(pointer);
  return (
    <div
      ref={stage}
      class={`stage${focus.hover ? " on-point" : ""}${isTooSmall(board) ? " too-small" : ""}`}
      tabIndex={0}
      role="application"
      aria-label={say("board", { shape: shapeText(game.shape) })}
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
          {pointText(pointer)}
        </div>
      )}
    </div>
  );
}
