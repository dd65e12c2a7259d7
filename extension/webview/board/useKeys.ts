// The keyboard, anywhere in the panel.

import { useState } from "preact/hooks";

import { call, seen } from "../bridge";
import { isComposing } from "../controls";
import { stepped } from "./geometry/points";
import { rotated } from "./geometry/solid";
import { cycledView, type Viewpoint, withCamera } from "./geometry/viewpoint";
import { FITTED, zoomedAbout, zoomStep } from "./geometry/zoom";
import { actionOf, doublePresses, type KeyAction } from "./keys";
import type { Board } from "./useBoard";
import { useListener } from "./useListener";

export function focusBoard(): void {
  document.querySelector<HTMLElement>(".stage, .matrix pre")?.focus({ preventScroll: true });
}

function furtherAxes({ axes }: Viewpoint): number[] {
  return axes.slice(2).sort((one, other) => one - other);
}

/** The axis that Shift with Left and Right moves along. */
export function chosenAxis({ viewpoint, focus }: Board): number | undefined {
  const axes = furtherAxes(viewpoint);
  return axes.at(focus.further % axes.length);
}

export function zoomTo({ layout, viewpoint, look }: Board, zoom: number): void {
  look(withCamera(viewpoint, zoomedAbout(layout.pan, layout.zoom, zoom)));
}

function isReviewing({ game, focus }: Board): boolean {
  const ending = game.rows.at(-1)?.kind;
  return !focus.keyboard && (game.kind === "sgf" || ending === "resign" || ending === "score");
}

function switchVariation({ game, send }: Board, by: number): void {
  const { siblings, node } = game.status;
  const other = siblings[siblings.findIndex(({ row }) => row.node === node) + by];
  if (other) send(call("gos/goto", { game: game.game, node: other.row.node }));
}

function perform(board: Board, action: KeyAction): void {
  const { game, viewpoint, focus, look, attend, send } = board;
  switch (action.name) {
    case "move": {
      const [down, across = down] = viewpoint.axes;
      const axis = { down, across, further: chosenAxis(board) }[action.way];
      look(({ cursor }) => ({ cursor: stepped(cursor, axis, action.by, game.shape) }));
      attend({ keyboard: true, played: false });
      return focusBoard();
    }
    case "chooseAxis":
      return attend({ keyboard: true, further: focus.further + action.by });
    case "activate":
      // A cursor that cannot be seen is shown first, so that no stone lands by surprise.
      if (focus.keyboard || focus.marked) board.activate(viewpoint.cursor);
      return attend({ keyboard: true });
    case "escape":
      if (focus.help) return attend({ help: false });
      if (game.status.phase === "over") look({ dismissed: resultKey(board) });
      return attend({ keyboard: false, marked: false, pinned: null, refusal: null });
    case "help":
      return attend({ help: !focus.help });
    case "step":
      return board.seek.by(action.by);
    case "first":
      return board.seek.to(0);
    case "last":
      return board.seek.to(game.rows.length);
    case "variation":
      return switchVariation(board, action.by);
    case "pass":
      return send(call("gos/pass", seen(game)));
    case "undo":
      return send(call("gos/undo", seen(game)));
    case "zoom":
      return zoomTo(board, zoomStep(board.layout.zoom, action.by));
    case "fit":
      return look(withCamera(viewpoint, FITTED));
    case "turn":
      if (viewpoint.view === "3d") look(rotated(viewpoint, action.right, action.down));
  }
}

/** Names one ending of the game, so that closing its overlay does not close the next one's. */
export function resultKey({ game: { status } }: Board): string {
  return `${status.node} ${status.result}`;
}

/** The control that has the focus needs this key itself. */
function belongsTo(target: Element, { key }: KeyboardEvent): boolean {
  if (target.matches("button")) return key === "Enter" || key === " ";
  return target.matches("input, pre, .comment") && /^(Arrow|Page|Home|End| |Enter)/.test(key);
}

function onKeyDown(listener: (event: KeyboardEvent) => void): () => void {
  window.addEventListener("keydown", listener);
  return () => window.removeEventListener("keydown", listener);
}

export function useKeys(board: Board): void {
  const [isSecondPress] = useState(doublePresses);
  useListener(onKeyDown, (event) => {
    const target = event.target as Element;
    const chord =
      (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    const typing =
      isComposing(event) || target.matches("input:not([type=range]), select, textarea");
    if (chord || typing || event.defaultPrevented) return;

    const { nextViewKey, previousViewKey } = board.settings;
    const viewKeys = [nextViewKey, previousViewKey];
    // The second search lets Caps Lock be on.
    const which = [event.key, event.key.toLowerCase()]
      .map((key) => viewKeys.indexOf(key))
      .find((at) => at >= 0);
    const twice = !event.repeat && isSecondPress(event.key, event.timeStamp);
    if (which !== undefined) {
      const dimension = board.game.shape.length;
      if (twice) board.look(({ view }) => ({ view: cycledView(view, which ? -1 : 1, dimension) }));
      return;
    }

    const action = belongsTo(target, event) ? null : actionOf(event, isReviewing(board));
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || !["activate", "pass", "undo"].includes(action.name))
      perform(board, action);
  });
}
