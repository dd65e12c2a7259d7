// A puzzle's fight as a flat graph, for boards whose slices cannot all be seen at once.

import type { JSX } from "preact";

import { pointText } from "../../protocol/game";
import { pointLabel } from "../../protocol/names";
import type { Chart, Knot, Point } from "../../protocol/wire";
import { range, samePoint } from "../board/geometry/points";
import type { Board } from "../board/state/useBoard";
import { clickPoint } from "../board/input/useGestures";
import { contentsText } from "../board/words";
import { say } from "./words";

/** In the chart's units, where a line is about 1 long. */
const RADIUS = 0.21;
const MARGIN = 0.6;
const LEAST_WIDTH = 5;
const MOST_ENDS = 5;

/** The middle of the widest gap between a knot's lines, where there is room to draw. */
function freeAngle({ knots, lines }: Chart, index: number): number {
  const [x, y] = knots[index]!.place;
  const angles = lines
    .filter((line) => line.includes(index))
    .map(([one, other]) => knots[one + other - index]!.place)
    .map(([toX, toY]) => Math.atan2(toY - y, toX - x))
    .sort((one, other) => one - other);
  const gaps = angles.map((angle, at) => (angles[at + 1] ?? angles[0]! + 2 * Math.PI) - angle);
  const widest = Math.max(...gaps);
  return gaps.length ? angles[gaps.indexOf(widest)]! + widest / 2 : 0;
}

function Outside({ knot, angle, wall }: { knot: Knot; angle: number; wall: number }): JSX.Element {
  const ends = Math.min(knot.outside, MOST_ENDS);
  const count = ends + Number(knot.walled);
  const at = (place: number, reach: number): [number, number] => {
    const turned = angle + (place - (count - 1) / 2) * 0.42;
    return [reach * Math.cos(turned), reach * Math.sin(turned)];
  };
  const [x, y] = at(ends, RADIUS + 0.1);
  return (
    <>
      {range(count).map((place) => (
        <path d={`M0 0L${at(place, RADIUS + (place < ends ? 0.17 : 0.1)).join(" ")}`} />
      ))}
      {knot.walled && <circle class={wall > 0 ? "black" : "white"} cx={x} cy={y} r={0.06} />}
    </>
  );
}

function Spot({ board, knot }: { board: Board; knot: Knot }): JSX.Element {
  const { game, group, pointer, subject, attend } = board;
  const { point, size } = knot;
  const color = game.stones.get(pointText(point))?.[1];
  const marked = (kind: string): boolean =>
    game.status.marks.some((mark) => mark.kind === kind && samePoint(mark.point, point));
  const among = (points?: readonly Point[]): boolean =>
    samePoint(pointer, subject) && Boolean(points?.some((each) => samePoint(each, point)));
  const shown = color ?? (samePoint(pointer, point) && game.status.playsAs);
  const label = `${pointLabel(game, point)}: ${contentsText(game, point, null)}`;
  const press = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!color && !event.repeat) board.exercise?.play(point);
  };
  const click = (event: MouseEvent): void => clickPoint(board, point, event);
  const notice = (): void => attend({ hover: point, overBoard: true, keyboard: false });
  const leave = (): void => attend({ hover: null, overBoard: false });
  return (
    <g
      class={`knot ${color ? (color > 0 ? "on-black" : "on-white") : "empty"}`}
      role="button"
      tabindex={0}
      aria-label={label}
      data-point={pointText(point)}
      {...{ onClick: click, onContextMenu: click, onKeyDown: press }}
      {...{ onPointerEnter: notice, onFocus: notice, onPointerLeave: leave, onBlur: leave }}
    >
      <circle class="reach" r={RADIUS * 1.2} />
      {!color && <circle class={marked("selected") ? "open" : "shut"} r={RADIUS * 0.7} />}
      {shown && (
        <circle class={`${shown > 0 ? "black" : "white"}${color ? "" : " ghost"}`} r={RADIUS} />
      )}
      {(among(group?.liberties) || among(group?.stones)) && (
        <circle class="lit" r={RADIUS * 1.15} />
      )}
      {marked("triangle") && color && <path class="mark" d="M0-.17L.147.085H-.147Z" />}
      {marked("square") && <path class="mark" d="M-.1-.1H.1V.1H-.1Z" />}
      {marked("circle") && <circle class="mark" r={RADIUS * 0.85} />}
      {color && samePoint(game.status.lastMove, point) && <circle class="mark" r={RADIUS / 2} />}
      {color && size > 1 && (
        <text transform={marked("triangle") ? "translate(0 .025) scale(.0075)" : "scale(.012)"}>
          {size}
        </text>
      )}
    </g>
  );
}

export function FightMap({ board, chart }: { board: Board; chart: Chart }): JSX.Element {
  const { knots, lines, wall } = chart;
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const all = knots.map(({ place }) => place[axis]!);
    const [least, most] = [Math.min(...all), Math.max(...all)];
    const span = Math.max(most - least + 2 * MARGIN, axis ? 0 : LEAST_WIDTH);
    return [(least + most - span) / 2, span];
  }) as [[number, number], [number, number]];
  return (
    <figure class="fight-map">
      <svg viewBox={`${left} ${top} ${width} ${height}`} role="group" aria-label={say("map")}>
        <radialGradient id="black-stone" cx="35%" cy="30%" r="65%">
          <stop stop-color="#666" />
          <stop offset="1" stop-color="#111" />
        </radialGradient>
        <radialGradient id="white-stone" cx="35%" cy="30%" r="90%">
          <stop stop-color="#fff" />
          <stop offset="1" stop-color="#d4d4d0" />
        </radialGradient>
        <rect class="wood" x={left} y={top} width={width} height={height} rx={0.06} />
        {lines.map((line) => (
          <path
            class={line.some((end) => samePoint(knots[end]!.point, board.pointer)) ? "pointed" : ""}
            d={`M${line.map((end) => knots[end]!.place.join(" ")).join("L")}`}
          />
        ))}
        {knots.map((knot, index) => (
          <g key={index} transform={`translate(${knot.place.join(" ")})`}>
            <Outside knot={knot} angle={freeAngle(chart, index)} wall={wall} />
            <Spot board={board} knot={knot} />
          </g>
        ))}
      </svg>
      <figcaption class="muted">{say("mapHelp")}</figcaption>
    </figure>
  );
}
