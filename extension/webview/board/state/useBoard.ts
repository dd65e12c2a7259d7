// The state of one game's panel, and what the player can do to it.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import { type Game, pointText } from "../../../protocol/game";
import type { Settings } from "../../../protocol/settings";
import type { GroupFacts, Point } from "../../../protocol/wire";
import { call } from "../../bridge";
import { type CrystalLayout, crystalLayout, sheetOf } from "../geometry/crystal";
import { type FlatLayout, flatLayout } from "../geometry/flat";
import type { Screen } from "../geometry/layout";
import { agreeOn, type Bounds, boundsOf, samePoint, within } from "../geometry/points";
import { type SolidLayout, solidLayout } from "../geometry/solid";
import { nearestOpen, type Topology, topologyOf } from "../geometry/topology";
import { hiddenAxes, shownAxes, type Viewpoint, viewpointFor } from "../geometry/viewpoint";
import type { Tool } from "./tools";
import { type Act, useActs } from "./useActs";
import { useGroup } from "./useGroup";
import { type Seek, useSeek } from "./useSeek";
import { type Turning, useTurning } from "./useTurning";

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
  /** The point at which a finger's first tap shows a stone, for a second to play. */
  aimed: Point | null;
  /** The point last clicked. The board must not shift under the pointer to show it. */
  clicked: Point | null;
  /** A point that the drawn board has yet to bring onto the screen. */
  sought: Point | null;
  /** The axis that is pointed at in a crystal's legend. */
  axis: number | null;
  /** The hint or the move that is pointed at in a list. */
  preview: Point | null;
  /** The corners of a region are being clicked. */
  choosing: boolean;
  /** The first of two points: an arrow's start, or a region's corner. */
  anchor: Point | null;
  /** What the label tool writes. */
  text: string;
  /** A stone whose group stays on show. */
  pinned: Point | null;
  /** Which of the further axes Shift and the arrows move along. */
  further: number;
  help: boolean;
  refusal: { error: unknown; keptUntil?: number } | null;
}

export interface Board {
  game: Game;
  settings: Settings;
  viewpoint: Viewpoint;
  focus: Focus;
  topology: Topology;
  layout: FlatLayout | SolidLayout | CrystalLayout;
  turning: Turning;
  /** By key, the only points that the record wants seen. Null for all. */
  visible: ReadonlySet<string> | null;
  /** The part of the board on show: around those points, or around a crystal. Null for all. */
  crop: Bounds | null;
  tool: Tool | null;
  /** Takes the moves in place of a record, in a lesson or a puzzle. Null is a pass. */
  exercise?: { play: (point: Point | null) => void; undo: () => void };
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
  /** The same for a request that is meant for the position on show. */
  act: (request: Parameters<Act>[0]) => void;
  reveal: (point: Point) => void;
  exportSvg: () => void;
}

type Change<State> = Partial<State> | ((old: State) => Partial<State>);

function useMerged<State>(initial: () => State): [State, (change: Change<State>) => void] {
  const [state, setState] = useState(initial);
  const merge = (change: Change<State>): void =>
    setState((old) => ({ ...old, ...(typeof change === "function" ? change(old) : change) }));
  return [state, merge];
}

/** A refusal stays at least this long, or the next of some quick clicks would hide it. */
const READING_MS = 1500;

const AT_REST: Focus = {
  hover: null,
  overBoard: false,
  keyboard: false,
  marked: false,
  played: false,
  aimed: null,
  clicked: null,
  sought: null,
  axis: null,
  preview: null,
  choosing: false,
  anchor: null,
  text: "",
  pinned: null,
  further: 0,
  help: false,
  refusal: null,
};

export function useBoard(game: Game, settings: Settings, kept: unknown): Board {
  const { status } = game;
  const [viewpoint, look] = useMerged(() =>
    viewpointFor(game, status.lastMove, kept, window.innerWidth),
  );
  const [focus, attend] = useMerged(() => AT_REST);
  const [screen, resize] = useState<Screen>({ width: 0, height: 0, ratio: 1 });

  const topology = useMemo(
    () => topologyOf(game.shape, game.crystal, game.wrap),
    [game.crystal, game.wrap.join()],
  );
  const sheet = useMemo(() => game.crystal && sheetOf(topology, game.crystal), [topology]);
  const turning = useTurning();
  const asked = viewpoint.whole || !status.visible?.length ? null : status.visible;
  const wanted = asked ?? (viewpoint.whole ? null : game.crystal?.points);
  const [visible, crop] = useMemo(
    () => [asked && new Set(asked.map(pointText)), wanted ? boundsOf(wanted) : null] as const,
    [asked?.join(" ") ?? wanted],
  );
  const layout = useMemo(() => {
    if (sheet && viewpoint.view === "crystal")
      return crystalLayout(sheet, viewpoint, screen, turning.share);
    if (viewpoint.view === "3d") return solidLayout(viewpoint, screen, crop);
    return flatLayout(viewpoint, screen, crop, topology.wraps);
  }, [viewpoint, screen, topology, turning.share, crop]);
  const hasStone = (point: Point): boolean => game.stones.has(pointText(point));
  const isOnShow = (point: Point): boolean =>
    agreeOn(hiddenAxes(viewpoint), point, viewpoint.cursor);
  const pointer = focus.keyboard ? viewpoint.cursor : (focus.hover ?? focus.aimed);
  const subject =
    [pointer, focus.pinned, viewpoint.cursor].find((at) => at && hasStone(at)) ?? null;
  const group = useGroup(game, subject);

  const report = (error: unknown): void =>
    attend({ refusal: { error, keptUntil: Date.now() + READING_MS } });
  const send = (request: Promise<unknown>): void => {
    // A refusal outlasts the computer's move, and goes when the player does something else.
    if (focus.refusal && Date.now() > (focus.refusal.keptUntil ?? 0)) attend({ refusal: null });
    request.catch(report);
  };
  const inOrder = useActs(game);
  const act: Board["act"] = (request) => send(inOrder(request));
  const seek = useSeek(report);

  const reveal = (point: Point): void => {
    look({ cursor: point });
    attend({ marked: true, sought: point });
  };

  const tool = status.canEdit ? viewpoint.tool : null;

  const exportSvg = (): void => {
    const slice = { axes: shownAxes(viewpoint).slice(0, 4), focus: viewpoint.cursor };
    const view = { ...(viewpoint.view !== "crystal" && slice), numbers: settings.moveNumbers };
    send(call("host/export", { game: game.game, format: "svg", ...view }));
  };

  // By depth, since a node's number does not outlive the engine.
  const move = `${status.depth} ${status.lastMove?.join()}`;
  useLayoutEffect(() => {
    const pinned = focus.pinned && hasStone(focus.pinned) ? focus.pinned : null;
    attend({ marked: false, pinned, preview: null, aimed: null });
    if (viewpoint.followed === move) return;
    const cursor = settings.followLastMove ? status.lastMove : null;
    look({ followed: move, ...(cursor && { cursor }) });
    if (cursor && !samePoint(cursor, focus.clicked)) attend({ sought: cursor });
  }, [move]);

  // Live analysis changes its mind too often to be followed from slice to slice.
  const bestHint = (!status.analysingLive && status.hints[0]?.point) || null;
  const hinted = bestHint ? `${move} ${bestHint.join()}` : "";
  useLayoutEffect(() => {
    if (viewpoint.hinted === hinted) return;
    look({ hinted, ...(bestHint && !isOnShow(bestHint) && { cursor: bestHint }) });
  }, [hinted]);

  const answer = status.retry && status.better;
  useLayoutEffect(() => void (answer && reveal(answer)), [answer?.join()]);

  // The other views can take the cursor to a closed point, which this one has no place for.
  useLayoutEffect(() => {
    if (viewpoint.view === "crystal" && !topology.isOpen(viewpoint.cursor))
      look(({ cursor }) => ({ cursor: nearestOpen(topology, cursor) }));
  }, [viewpoint.view, viewpoint.cursor]);

  useLayoutEffect(() => {
    const cursor = crop && viewpoint.view !== "crystal" && within(viewpoint.cursor, crop);
    if (cursor && !samePoint(cursor, viewpoint.cursor)) look({ cursor });
  }, [viewpoint.view, viewpoint.cursor, crop]);

  return {
    ...{ visible, crop, tool },
    ...{ game, settings, viewpoint, focus, topology, layout, turning, pointer, subject, group },
    ...{ seek, hasStone, isOnShow, look, attend, resize, send, act, reveal, exportSvg },
  };
}
