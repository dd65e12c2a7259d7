// The board panel's own state, with the moves sent to the study in place of a record.

import { useLayoutEffect, useMemo } from "preact/hooks";

import { fromSnapshot, type Game } from "../../protocol/game";
import { ProblemError } from "../../protocol/problems";
import type { Settings } from "../../protocol/settings";
import type { Exercise, Point } from "../../protocol/wire";
import { type Viewpoint, viewpointFor, viewsFor } from "../board/geometry/viewpoint";
import { type Board, useBoard } from "../board/state/useBoard";
import type { Study } from "./useStudy";

/** From here on, a lesson is played in the axis strip, which must stay on the marked stone. */
const STRIP_DIMENSION = 5;
/** In a narrower tab, a puzzle needs the room more than it needs the inspector. */
const ROOMY_WIDTH = 800;

export function isAtEnd({ board }: Exercise): boolean {
  return board.status.depth === board.rows.length;
}

export function takesMove(exercise: Exercise): boolean {
  return isAtEnd(exercise) && (exercise.verdict === "open" || exercise.replaces);
}

function gameOf(exercise: Exercise): Game {
  const game = fromSnapshot(exercise.board);
  const playsAs = takesMove(exercise) ? exercise.player : null;
  const replaces = playsAs !== null && exercise.replaces;
  return { ...game, status: { ...game.status, playsAs, replaces, running: true } };
}

function firstViewpoint(game: Game, { view, focus, kind, inspector, chart }: Exercise): Viewpoint {
  const usual = viewpointFor(game, focus ?? game.status.lastMove, null, window.innerWidth);
  return {
    ...usual,
    ...(view && viewsFor(game).includes(view) && { view }),
    ...(chart && { inspector: window.innerWidth > ROOMY_WIDTH }),
    ...(kind === "lesson" && { inspector }),
  };
}

export function useExerciseBoard(study: Study, exercise: Exercise, settings: Settings): Board {
  const game = useMemo(() => gameOf(exercise), [exercise]);
  const first = useMemo(() => firstViewpoint(game, exercise), []);
  // A reply on another slice must not go unseen.
  const board = useBoard(game, { ...settings, followLastMove: true }, first);
  const { depth } = game.status;
  const to = (wanted: number): void => board.send(study.lookAt(wanted));
  const retry = (): void => board.send(study.act({ act: "retry" }));
  const play = (point: Point | null): void => {
    if (takesMove(exercise)) board.send(study.act({ act: "play", point }));
    else if (!isAtEnd(exercise)) to(game.rows.length);
    else if (["failed", "unjudged"].includes(exercise.verdict)) retry();
  };

  const astray = exercise.replaces && game.shape.length >= STRIP_DIMENSION && !exercise.chart;
  const home = (depth === exercise.start || astray) && !game.crystal ? exercise.focus : null;
  const hinted = exercise.hinted[0];
  useLayoutEffect(() => {
    if (home) board.look({ cursor: home });
  }, [depth, game.status.lastMove?.join()]);
  useLayoutEffect(() => {
    if (hinted && !board.isOnShow(hinted)) board.reveal(hinted);
  }, [exercise.hinted.join(" ")]);
  useLayoutEffect(() => {
    if (exercise.fault) board.attend({ refusal: { error: new ProblemError(exercise.fault) } });
  }, [exercise.fault?.message]);

  return {
    ...board,
    settings,
    exercise: { play, undo: retry },
    seek: { to, by: (steps) => to(depth + steps) },
    act: () => undefined,
  };
}
