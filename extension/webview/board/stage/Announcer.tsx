// Tells screen readers each move, and what the cursor is on.

import type { JSX } from "preact";

import { pointLabel } from "../../../protocol/names";
import { axisName, samePoint } from "../geometry/points";
import type { Board } from "../state/useBoard";
import { chosenAxis } from "../input/useKeys";
import { contentsText, positionText, say } from "../words";

function cursorText({ game, viewpoint: { cursor }, subject, group, topology }: Board): string {
  const contents = !topology.isOpen(cursor)
    ? say("closed")
    : contentsText(game, cursor, samePoint(cursor, subject) ? group : null);
  return `${pointLabel(game, cursor)}: ${contents}`;
}

export function Announcer({ board }: { board: Board }): JSX.Element {
  const { keyboard, played } = board.focus;
  const axis = keyboard ? chosenAxis(board) : undefined;
  return (
    <div class="visually-hidden">
      <p class="announce-move" role="status">
        {positionText(board.game)}
      </p>
      <p class="announce-cursor" aria-live="polite" aria-atomic="true">
        {keyboard && !played && cursorText(board)}
      </p>
      <p aria-live="polite">{axis !== undefined && say("sliceOn", { axis: axisName(axis) })}</p>
    </div>
  );
}
