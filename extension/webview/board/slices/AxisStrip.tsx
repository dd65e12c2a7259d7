// One line an axis through a point: all of its neighbours at once, in any dimension.

import type { JSX } from "preact";

import { pointText } from "../../../protocol/game";
import { pointLabel } from "../../../protocol/names";
import type { Point } from "../../../protocol/wire";
import { StoneDot } from "../../controls";
import { axisName, samePoint } from "../geometry/points";
import { satelliteAngle } from "../geometry/slices";
import { lineThrough } from "../geometry/topology";
import { hiddenAxes } from "../geometry/viewpoint";
import type { Board } from "../state/useBoard";
import { clickPoint } from "../input/useGestures";
import { chosenAxis } from "../input/useKeys";
import { contentsText, say } from "../words";

/** A longer line is cut down to this many points around the centre. */
const MOST_CELLS = 9;

function Cell({
  board,
  point,
  role,
}: {
  board: Board;
  point: Point;
  role: "centre" | "adjacent" | false;
}): JSX.Element {
  const { game, attend } = board;
  const color = game.stones.get(pointText(point))?.[1];
  const open = board.topology.isOpen(point);
  const styles = [
    "cell",
    role,
    !color && (open ? "empty" : "closed"),
    board.group?.liberties.some((each) => samePoint(each, point)) && "liberty",
  ];
  const click = (event: MouseEvent): void => clickPoint(board, point, event);
  return (
    <button
      type="button"
      class={styles.filter(Boolean).join(" ")}
      // The keys reach every point through the cursor, so these would only lengthen the tab order.
      tabIndex={-1}
      title={`${pointLabel(game, point)} · ${open ? contentsText(game, point, null) : say("closed")}`}
      onClick={click}
      onContextMenu={click}
      onPointerEnter={() => attend({ hover: color ? null : point, overBoard: false })}
      onPointerLeave={() => attend({ hover: null })}
    >
      {color && <StoneDot color={color} />}
    </button>
  );
}

/** Which way a step up this axis points on the board's small stones. */
function Bearing({ board: { viewpoint }, axis }: { board: Board; axis: number }): JSX.Element {
  const hidden = hiddenAxes(viewpoint);
  const drawn = viewpoint.satellites && ["2d", "overview"].includes(viewpoint.view);
  if (!drawn || !hidden.includes(axis)) return <span class="bearing" />;
  const transform = `rotate(${satelliteAngle(hidden, axis, 1)}rad)`;
  return (
    <i class="bearing codicon codicon-arrow-small-right" style={{ transform }} aria-hidden="true" />
  );
}

export function AxisStrip({ board, centre }: { board: Board; centre: Point }): JSX.Element {
  const { shape, status } = board.game;
  const roomy = shape.length <= 6 && Math.max(...shape) <= 7;
  const chosen = board.focus.keyboard ? chosenAxis(board) : undefined;
  const neighbours = board.topology.neighbours(centre);
  const cell = (point: Point, index: number): JSX.Element => {
    const adjacent = neighbours.some((each) => samePoint(each, point)) && "adjacent";
    const role = samePoint(point, centre) ? "centre" : adjacent;
    return <Cell key={index} board={board} point={point} role={role} />;
  };
  return (
    <div
      class={`strip${roomy ? " roomy" : ""}`}
      data-ghost={status.playsAs ?? 0}
      role="group"
      aria-label={say("strip")}
    >
      {shape.map((side, axis) => {
        const points = lineThrough(board.topology, centre, axis, MOST_CELLS);
        const reaches = (edge: number): boolean =>
          !board.topology.wraps(axis) && points.some((point) => point[axis] === edge);
        const ends = `${reaches(0) ? " starts" : ""}${reaches(side - 1) ? " ends" : ""}`;
        return (
          <div key={axis} class="strip-line">
            <span class={`axis-name${axis === chosen ? " chosen" : ""}`}>{axisName(axis)}</span>
            <span class="slice-value">{centre[axis]}</span>
            <div class={`cells${ends}`}>{points.map(cell)}</div>
            <Bearing board={board} axis={axis} />
          </div>
        );
      })}
    </div>
  );
}
