// Above the Crystal view: which line is which axis, with the coordinates of the point at hand.

import type { JSX } from "preact";

import { Icon } from "../../controls";
import { axisName } from "../geometry/points";
import { axisPen } from "../paint/tints";
import type { Board } from "../state/useBoard";
import { chosenAxis } from "../input/useKeys";
import { say } from "../words";

/** A piece of an axis's line, at the angle that it has on the board. */
function Swatch({ axis, dimension }: { axis: number; dimension: number }): JSX.Element {
  const { color, width, dash } = axisPen(axis, 2);
  return (
    <svg class="swatch" viewBox="-11 -11 22 22" aria-hidden="true">
      <path
        d="M-9.4 0H9.4"
        transform={`rotate(${(180 * axis) / dimension})`}
        stroke={color}
        stroke-width={width}
        stroke-dasharray={dash.join(" ")}
      />
    </svg>
  );
}

export function Legend({ board }: { board: Board }): JSX.Element {
  const { game, viewpoint, focus, pointer, turning, look, attend } = board;
  const dimension = game.shape.length;
  const point = pointer ?? game.status.lastMove;
  const chosen = focus.keyboard ? chosenAxis(board) : undefined;
  return (
    <nav class="navigator legend" aria-label={say("axes")}>
      <ul onPointerLeave={() => attend({ axis: null })}>
        {game.shape.map((side, axis) => (
          <li
            key={axis}
            title={say("axisLines", { axis: axisName(axis) })}
            onPointerEnter={() => attend({ axis })}
          >
            <Swatch axis={axis} dimension={dimension} />
            <span class={`axis-name${axis === chosen ? " chosen" : ""}`}>{axisName(axis)}</span>
            <span class="muted" style={{ width: `${String(side - 1).length}ch` }}>
              {point?.[axis]}
            </span>
          </li>
        ))}
      </ul>
      <div class="actions">
        <button
          type="button"
          class="flat"
          title={say("namesHelp")}
          aria-pressed={viewpoint.names}
          onClick={() => look({ names: !viewpoint.names })}
        >
          <Icon name="tag" />
          {say("names")}
        </button>
        <button
          type="button"
          class="flat"
          title={say("turnHelp", { dimension })}
          aria-pressed={turning.share > 0}
          onClick={turning.toggle}
        >
          <Icon name="sync" />
          {say("turn", { dimension })}
        </button>
      </div>
    </nav>
  );
}
