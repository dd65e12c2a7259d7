// Above 2-D: which axes are displayed, and which slice of the others.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { Icon, IconButton } from "../../controls";
import { formatCount } from "../../wording";
import { axisName, boundsOfShape, clamp, range, sidesOf, withCoordinate } from "../geometry/points";
import {
  HAS_BLACK,
  HAS_WHITE,
  nextOccupied,
  occupiedSlices,
  sliceNumber,
  stonesAlong,
} from "../geometry/slices";
import { stepped } from "../geometry/topology";
import { navigatedAxes, shownAxes, withAxisAt } from "../geometry/viewpoint";
import type { Board } from "../state/useBoard";
import { chosenAxis } from "../input/useKeys";
import { say } from "../words";

const SLOTS = [
  { icon: "arrow-down", label: "axisDown" },
  { icon: "arrow-right", label: "axisAcross" },
  { icon: "split-horizontal", label: "axisBoardsAcross" },
  { icon: "split-vertical", label: "axisBoardsDown" },
] as const;
const LAYERS = { icon: "layers", label: "axisLayers" } as const;
/** With more cells than this in all, they are ticks without numbers. */
const MOST_NUMBERED = 30;

function AxisChoice({ board: { viewpoint, look } }: { board: Board }): JSX.Element {
  return (
    <div class="axis-choice">
      {shownAxes(viewpoint)
        .slice(0, SLOTS.length)
        .map((axis, slot) => {
          const { icon, label } = slot === 2 && viewpoint.view === "3d" ? LAYERS : SLOTS[slot]!;
          return (
            <label key={slot} title={say(label)}>
              <Icon name={icon} />
              <select
                aria-label={say(label)}
                value={axis}
                onChange={({ currentTarget }) =>
                  look({ axes: withAxisAt(viewpoint.axes, slot, currentTarget.selectedIndex) })
                }
              >
                {range(viewpoint.axes.length).map((each) => (
                  <option key={each} value={each}>
                    {axisName(each)}
                  </option>
                ))}
              </select>
            </label>
          );
        })}
    </div>
  );
}

interface TrackProps {
  board: Board;
  axis: number;
  colors: readonly number[];
  numbered: boolean;
}

function Track({ board, axis, colors, numbered }: TrackProps): JSX.Element {
  const value = board.viewpoint.cursor[axis]!;
  const [first, last] = (board.crop ?? boundsOfShape(board.game.shape)).map(
    (corner) => corner[axis]!,
  ) as [number, number];
  const count = last - first + 1;
  const moveTo = (to: number): void => {
    const at = clamp(to, first, last);
    if (at !== value) board.look(({ cursor }) => ({ cursor: withCoordinate(cursor, axis, at) }));
  };
  const slide = (event: PointerEvent): void => {
    const track = event.currentTarget as HTMLElement;
    if (event.type === "pointerdown") track.setPointerCapture(event.pointerId);
    if (!track.hasPointerCapture(event.pointerId)) return;
    const { left, width } = track.getBoundingClientRect();
    moveTo(first + Math.floor(((event.clientX - left) / width) * count));
  };
  const press = (event: KeyboardEvent): void => {
    const next = (by: number): number => {
      const at = stepped(board.topology, board.viewpoint.cursor, axis, by)[axis]!;
      return at < first || at > last ? value : at;
    };
    const [before, after] = [next(-1), next(1)];
    const to = {
      ArrowLeft: before,
      ArrowDown: before,
      ArrowRight: after,
      ArrowUp: after,
      Home: first,
      End: last,
    }[event.key];
    if (to === undefined || event.shiftKey) return;
    event.preventDefault();
    moveTo(to);
  };
  const chosen = board.focus.keyboard && chosenAxis(board) === axis;
  return (
    <div class={`slice${numbered ? "" : " ticked"}`}>
      <span class={`axis-name${chosen ? " chosen" : ""}`}>{axisName(axis)}</span>
      <div
        class={`track${numbered ? " numbered" : ""}`}
        style={{ "--notch": `${numbered ? 19 : clamp(Math.floor(110 / count), 6, 12)}px` }}
        role="slider"
        tabIndex={0}
        data-axis={axis}
        aria-label={say("sliceOn", { axis: axisName(axis) })}
        aria-valuemin={first}
        aria-valuemax={last}
        aria-valuenow={value}
        onPointerDown={slide}
        onPointerMove={slide}
        onKeyDown={press}
      >
        {[...colors.entries()].slice(first, last + 1).map(([at, held]) => (
          <span
            key={at}
            data-at={at}
            class={`notch${at === value ? " current" : ""}${held & HAS_BLACK ? " has-black" : ""}${held & HAS_WHITE ? " has-white" : ""}`}
          >
            {numbered && at}
          </span>
        ))}
      </div>
      {!numbered && <span class="slice-value">{value}</span>}
    </div>
  );
}

function OccupiedJumps({ board, axes }: { board: Board; axes: readonly number[] }): JSX.Element {
  const { game, viewpoint, look } = board;
  const slices = useMemo(
    () => occupiedSlices(game.stones.values(), axes, game.shape),
    [game, axes.join()],
  );
  const here = sliceNumber(viewpoint.cursor, axes, game.shape);
  const count = slices.numbers.length;
  const rank = slices.numbers.indexOf(here) + 1;
  const jump = (direction: 1 | -1): { disabled: boolean; onClick: () => void } => ({
    disabled: count === (rank ? 1 : 0),
    onClick: () => look({ cursor: nextOccupied(slices, here, direction) ?? viewpoint.cursor }),
  });
  return (
    <div
      class={`jumps${count ? "" : " unseen"}`}
      title={say("occupiedSlices", { count: formatCount(count) })}
    >
      <IconButton icon="chevron-left" label={say("previousSlice")} {...jump(-1)} />
      <span class="stone-dot black" />
      <span class="muted">
        {rank ? `${formatCount(rank)}/${formatCount(count)}` : formatCount(count)}
      </span>
      <IconButton icon="chevron-right" label={say("nextSlice")} {...jump(1)} />
    </div>
  );
}

export function Navigator({ board }: { board: Board }): JSX.Element {
  const { game, viewpoint, look } = board;
  // An Overview that holds the whole board still has a current slice, which the tracks move.
  const sliced = navigatedAxes(viewpoint);
  const axes = sliced.length ? sliced : navigatedAxes({ ...viewpoint, view: "2d" });
  const colors = useMemo(
    () => stonesAlong(game.stones.values(), axes, viewpoint.cursor, game.shape),
    [game, viewpoint.cursor, axes.join()],
  );
  const sides = board.crop ? sidesOf(board.crop) : game.shape;
  const notches = axes.reduce((sum, axis) => sum + sides[axis]!, 0);
  return (
    <nav class="navigator" aria-label={say("navigator")}>
      <AxisChoice board={board} />
      {axes.map((axis) => (
        <Track
          key={axis}
          board={board}
          axis={axis}
          colors={colors[axis]!}
          numbered={notches <= MOST_NUMBERED}
        />
      ))}
      {viewpoint.view === "3d" && (
        <button
          type="button"
          class="flat"
          title={say("isolateHelp")}
          aria-pressed={viewpoint.isolate}
          onClick={() => look({ isolate: !viewpoint.isolate })}
        >
          <Icon name="layers-active" />
          {say("isolate")}
        </button>
      )}
      <OccupiedJumps board={board} axes={axes} />
    </nav>
  );
}
