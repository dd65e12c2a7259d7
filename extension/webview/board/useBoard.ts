// The state of one game's panel, and what the player can do to it.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import { type Game, pointText } from "../../protocol/game";
import type { Settings } from "../../protocol/settings";
import type { GroupFacts, Point } from "../../protocol/wire";
import { call, keepState, restoreState, seen } from "../bridge";
import { isStale } from "../wording";
import { type FlatLayout, flatLayout } from "./geometry/flat";
import type { Screen } from "./geometry/layout";
import { agreeOn, samePoint } from "./geometry/points";
import { type SolidLayout, solidLayout } from "./geometry/solid";
import { hiddenAxes, shownAxes, type Viewpoint, viewpointFor } from "./geometry/viewpoint";
import { branchesOf } from "./scene";
import { useGroup } from "./useGroup";
import { type Seek, useSeek } from "./useSeek";

/** What the player is attending to. None of it outlives the page. */
export interface Focus {
  hover: Point | null;
  /** The hover is over the drawn board, and not over the inspector. */
  overBoard: boolean;
  /** The cursor stands for the pointer while the keys are in use. */
  keyboard: boolean;
  /** The cursor was put somewhere on purpose, so it is drawn. */
  marked: boolean;
  /** The pointer has not moved since it played. */
  played: boolean;
  /** A stone whose group stays on show. */
  pinned: Point | null;
  /** Which of the further axes Shift and the arrows move along. */
  further: number;
  help: boolean;
  refusal: { error: unknown } | null;
}

export interface Board {
  game: Game;
  settings: Settings;
  viewpoint: Viewpoint;
  focus: Focus;
  layout: FlatLayout | SolidLayout;
  pointer: Point | null;
  /** The stone being pointed at, else the pinned one, else the one at the cursor. */
  subject: Point | null;
  group: GroupFacts | null;
  seek: Seek;
  hasStone: (point: Point) => boolean;
  isOnShow: (point: Point) => boolean;
  look: (change: Change<Viewpoint>) => void;
  attend: (change: Change<Focus>) => void;
  resize: (screen: Screen) => void;
  /** Shows the reason if the request is refused. */
  send: (request: Promise<unknown>) => void;
  reveal: (point: Point) => void;
  /** What a click on a point does. */
  activate: (point: Point) => void;
  exportSvg: () => void;
}

type Change<State> = Partial<State> | ((old: State) => Partial<State>);

function useMerged<State>(initial: () => State): [State, (change: Change<State>) => void] {
  const [state, setState] = useState(initial);
  const merge = (change: Change<State>): void =>
    setState((old) => ({ ...old, ...(typeof change === "function" ? change(old) : change) }));
  return [state, merge];
}

const AT_REST: Focus = {
  hover: null,
  overBoard: false,
  keyboard: false,
  marked: false,
  played: false,
  pinned: null,
  further: 0,
  help: false,
  refusal: null,
};

/** A smaller panel starts without the inspector, which would leave too little for the board. */
function isRoomy(): boolean {
  return window.innerWidth > 560 || window.innerHeight > 620;
}

export function useBoard(game: Game, settings: Settings): Board {
  const { status } = game;
  const [viewpoint, look] = useMerged(() =>
    viewpointFor(game, status.lastMove, restoreState(), isRoomy()),
  );
  const [focus, attend] = useMerged(() => AT_REST);
  const [screen, resize] = useState<Screen>({ width: 0, height: 0, ratio: 1 });
  useLayoutEffect(() => keepState(viewpoint), [viewpoint]);

  const layout = useMemo(
    () => (viewpoint.view === "3d" ? solidLayout : flatLayout)(viewpoint, screen),
    [viewpoint, screen],
  );
  const hasStone = (point: Point): boolean => game.stones.has(pointText(point));
  const isOnShow = (point: Point): boolean =>
    agreeOn(hiddenAxes(viewpoint), point, viewpoint.cursor);
  const pointer = focus.keyboard ? viewpoint.cursor : focus.hover;
  const subject =
    [pointer, focus.pinned, viewpoint.cursor].find((at) => at && hasStone(at)) ?? null;
  const group = useGroup(game, subject);

  const report = (error: unknown): void => {
    if (!isStale(error)) attend({ refusal: { error } });
  };
  const send = (request: Promise<unknown>): void => void request.catch(report);
  const seek = useSeek(report);

  const reveal = (point: Point): void => {
    look({ cursor: [...point] });
    attend({ marked: true });
  };

  const activate = (point: Point): void => {
    look({ cursor: point });
    const branch = branchesOf(game).find(({ row }) => samePoint(row.point, point));
    if (branch) send(call("gos/goto", { game: game.game, node: branch.row.node }));
    else if (status.phase === "scoring") {
      if (hasStone(point)) send(call("gos/toggleDead", { ...seen(game), point }));
    } else if (hasStone(point)) attend({ pinned: samePoint(focus.pinned, point) ? null : point });
    else {
      attend({ played: true });
      send(call("gos/play", { ...seen(game), point }));
    }
  };

  const exportSvg = (): void => {
    const view = {
      axes: shownAxes(viewpoint),
      focus: viewpoint.cursor,
      numbers: settings.moveNumbers,
    };
    send(call("host/export", { game: game.game, format: "svg", ...view }));
  };

  const move = `${status.node} ${status.lastMove?.join()}`;
  useLayoutEffect(() => {
    const pinned = focus.pinned && hasStone(focus.pinned) ? focus.pinned : null;
    attend({ refusal: null, marked: false, pinned });
    if (viewpoint.followed === move) return;
    const cursor = settings.followLastMove ? status.lastMove : null;
    look({ followed: move, ...(cursor && { cursor }) });
  }, [move]);

  const bestHint = status.hints[0]?.point ?? null;
  useLayoutEffect(() => {
    if (bestHint && !isOnShow(bestHint)) look({ cursor: bestHint });
  }, [bestHint?.join()]);

  return {
    ...{ game, settings, viewpoint, focus, layout, pointer, subject, group, seek },
    ...{ hasStone, isOnShow, look, attend, resize, send, reveal, activate, exportSvg },
  };
}
