// The keyboard, anywhere in the panel.

import { useState } from "preact/hooks";

import { call, current } from "../../bridge";
import { isComposing } from "../../controls";
import { activate, addLine, pass, undo } from "./clicks";
import { focusBoard } from "./focus";
import { towards } from "../geometry/crystal";
import { rollAfterStep } from "../geometry/flat";
import { isWithin } from "../geometry/points";
import { rotated } from "../geometry/solid";
import { stepped } from "../geometry/topology";
import { cycledView, fitted, type Viewpoint, withCamera } from "../geometry/viewpoint";
import { zoomedAbout, zoomStep } from "../geometry/zoom";
import { actionOf, doublePresses, type KeyAction } from "./keys";
import type { Board } from "../state/useBoard";
import { useListener } from "../state/useListener";

function furtherAxes({ axes, view }: Viewpoint): number[] {
  return axes.slice(view === "crystal" ? 0 : 2).sort((one, other) => one - other);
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
  return !focus.keyboard && !game.status.retry && (game.kind === "sgf" || !game.status.running);
}

function switchVariation({ game, act }: Board, by: number): void {
  act(async () => {
    const { siblings, node } = (current().game ?? game).status;
    const other = siblings[siblings.findIndex(({ row }) => row.node === node) + by];
    if (other) await call("gos/goto", { game: game.game, node: other.row.node });
  });
}

function moved(
  board: Board,
  viewpoint: Viewpoint,
  { way, by }: KeyAction & { name: "move" },
): Pick<Viewpoint, "cursor" | "roll"> {
  const { layout, topology, crop } = board;
  const { cursor } = viewpoint;
  const [down, across = down] = viewpoint.axes;
  const axis = { down, across, further: chosenAxis(board) }[way];
  if (layout.kind === "crystal") {
    if (way === "further") return { cursor: topology.step(cursor, axis!, by) ?? cursor };
    return { cursor: towards(layout.sheet, cursor, way === "down" ? [0, by] : [by, 0]) };
  }
  const next = stepped(topology, cursor, axis, by);
  if (crop && !isWithin(next, crop)) return { cursor };
  const drawn = layout.kind === "flat" && viewpoint.view !== "matrix";
  return { cursor: next, ...(drawn && { roll: rollAfterStep(layout, viewpoint, axis, by) }) };
}

function perform(board: Board, action: KeyAction): void {
  const { game, viewpoint, focus, look, attend, turning } = board;
  switch (action.name) {
    case "move":
      look((old) => moved(board, old, action));
      attend({ keyboard: true, played: false, sought: moved(board, viewpoint, action).cursor });
      return focusBoard();
    case "chooseAxis":
      return attend({ keyboard: true, further: focus.further + action.by });
    case "activate":
      if (turning.share) return turning.settle();
      // A cursor that cannot be seen is shown first, so that no stone lands by surprise.
      if (focus.keyboard || focus.marked) activate(board, viewpoint.cursor);
      return attend({ keyboard: true, sought: viewpoint.cursor });
    case "escape":
      if (focus.help) return attend({ help: false });
      if (turning.share) return turning.settle();
      if (focus.choosing || focus.anchor) return attend({ choosing: false, anchor: null });
      if (board.tool) look({ tool: "play" });
      if (game.status.phase === "over") look({ dismissed: resultKey(board) });
      return attend({ keyboard: false, marked: false, pinned: null, refusal: null });
    case "help":
      return attend({ help: !focus.help });
    case "step":
      return board.seek.by(action.by);
    case "first":
      return board.seek.to(game.status.start);
    case "last":
      return board.seek.to(game.rows.length);
    case "variation":
      return switchVariation(board, action.by);
    case "pass":
      return pass(board);
    case "undo":
      return undo(board);
    case "addLine":
      return void addLine(board, board.pointer);
    case "zoom":
      return zoomTo(board, zoomStep(board.layout.zoom, action.by));
    case "fit":
      return look(fitted(viewpoint));
    case "turn":
      if (viewpoint.view === "3d") look(rotated(viewpoint, action.right, action.down));
      if (viewpoint.view === "crystal") turning.toggle();
  }
}

/** Names one ending of the game, so that closing its bar does not close the next one's. */
export function resultKey({ game: { status } }: Board): string {
  return `${status.depth} ${status.result}`;
}

/** The control that has the focus needs this key itself. */
function belongsTo(target: Element, { key }: KeyboardEvent): boolean {
  if (target.matches("button")) return key === "Enter" || key === " ";
  return target.matches("input, .comment") && /^(Arrow|Page|Home|End)/.test(key);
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
      if (twice) board.look(({ view }) => ({ view: cycledView(view, which ? -1 : 1, board.game) }));
      return;
    }

    const action = belongsTo(target, event) ? null : actionOf(event, isReviewing(board));
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || !["activate", "pass", "undo", "addLine"].includes(action.name))
      perform(board, action);
  });
}
