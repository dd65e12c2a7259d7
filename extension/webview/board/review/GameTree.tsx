// The record's tree, to walk and to edit. Only what is in view is drawn, so its size costs nothing.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { nodeAt } from "../../../protocol/game";
import { call, current } from "../../bridge";
import { IconButton } from "../../controls";
import { formatCount, term } from "../../wording";
import type { Screen } from "../geometry/layout";
import { clamp } from "../geometry/points";
import { beside, sizeBelow, type Twig } from "../geometry/tree";
import { CELL, paintTree } from "../paint/tree";
import type { Board } from "../state/useBoard";
import { useTheme, watchSize } from "../stage/useCanvas";
import { useTree } from "./useTree";
import { say } from "../words";

/** The scroll position that keeps a cell, and some room around it, in view. */
function scrolledTo(cell: number, scroll: number, length: number): number {
  const room = clamp((length - CELL) / 2, 0, 3 * CELL);
  return clamp(scroll, (cell + 1) * CELL + room - length, cell * CELL - room);
}

export function GameTree({ board }: { board: Board }): JSX.Element {
  const { game, seek, send, act } = board;
  const { node, canEdit, onMainLine } = game.status;
  const layout = useTree(game);
  const theme = useTheme();
  const scroller = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [{ width, height, ratio }, resize] = useState<Screen>({ width: 0, height: 0, ratio: 1 });
  const [doomed, setDoomed] = useState<Twig | null>(null);
  const here = layout?.twigs.get(node);
  const named = { game: game.game };

  const paint = (): void => {
    const context = canvas.current!.getContext("2d")!;
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, width, height);
    if (!layout) return;
    const { scrollLeft: left, scrollTop: top } = scroller.current!;
    const isShown = (twig: Twig): boolean => nodeAt(game, twig.depth) === twig.node;
    const size = { width: width / ratio, height: height / ratio };
    paintTree(context, theme, { layout, current: node, isShown, left, top, ...size });
  };
  useLayoutEffect(() => watchSize(scroller.current!, resize), []);
  useLayoutEffect(() => {
    const element = scroller.current!;
    if (!here) return;
    element.scrollTo(
      scrolledTo(here.depth, element.scrollLeft, width / ratio),
      scrolledTo(here.lane, element.scrollTop, height / ratio),
    );
  }, [here?.depth, here?.lane, width, height]);
  useLayoutEffect(paint, [layout, node, game.rows, theme, width, height]);

  const click = ({ offsetX, offsetY }: MouseEvent): void => {
    const column = layout?.columns[Math.floor(offsetX / CELL)];
    const twig = column?.find(({ lane }) => lane === Math.floor(offsetY / CELL));
    if (twig) send(call("gos/goto", { ...named, node: twig.node }));
  };
  const cross = (by: number): void =>
    act(async () => {
      const from = layout?.twigs.get((current().game ?? game).status.node);
      const to = layout && from && beside(layout, from, by);
      if (to) await call("gos/goto", { ...named, node: to.node });
    });
  const remove = (): void => {
    if (!here?.parent) return;
    // In a file it can be undone. In a folder it cannot, so it is asked about first.
    if (game.kind === "folder" && doomed !== here) return setDoomed(here);
    act(() => call("gos/delete", { ...named, node }));
  };
  const press = (event: KeyboardEvent): void => {
    const action = {
      ArrowLeft: () => seek.by(-1),
      ArrowRight: () => seek.by(1),
      ArrowUp: () => cross(-1),
      ArrowDown: () => cross(1),
      Delete: () => event.repeat || remove(),
      Escape: doomed && (() => setDoomed(null)),
    }[event.key];
    if (!action || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  const wheel = (event: WheelEvent): void => {
    const element = scroller.current!;
    // A tree that is all length would not answer to a mouse's wheel.
    if (element.scrollHeight <= element.clientHeight) element.scrollLeft += event.deltaY;
  };

  return (
    <section class="tree" data-nodes={layout?.twigs.size}>
      {here && doomed === here ? (
        <header>
          <span role="alert">{say("deleteAsk", { count: formatCount(sizeBelow(here)) })}</span>
          <button
            type="button"
            class="flat danger"
            onClick={({ detail }) => detail <= 1 && remove()}
          >
            {say("delete")}
          </button>
          <button type="button" class="flat" onClick={() => setDoomed(null)}>
            {term("cancel")}
          </button>
        </header>
      ) : (
        <header>
          <span class="muted">{say("tree")}</span>
          <IconButton
            icon="fold-up"
            label={say("promote")}
            disabled={onMainLine || !canEdit}
            onClick={() => act(() => call("gos/promote", { ...named, node }))}
          />
          <IconButton
            icon="trash"
            label={say("deleteFrom")}
            disabled={!here?.parent || !canEdit}
            onClick={remove}
          />
        </header>
      )}
      <div class="tree-view">
        <canvas
          ref={canvas}
          width={width}
          height={height}
          style={{ width: `${width / ratio}px`, height: `${height / ratio}px` }}
        />
        <div
          ref={scroller}
          class="twigs keeps-keys"
          tabIndex={0}
          role="group"
          aria-label={say("treeHelp")}
          onScroll={paint}
          onWheel={wheel}
          onKeyDown={press}
        >
          <div
            onClick={click}
            style={{
              width: `${((layout?.columns.length ?? 0) + 0.5) * CELL}px`,
              height: `${(layout?.lanes ?? 0) * CELL}px`,
            }}
          />
        </div>
      </div>
    </section>
  );
}
