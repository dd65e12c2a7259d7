// An exercise on the real board: the question above it, and the answer to each move below.

import "./exercise.css";

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import type { AppState } from "../../protocol/messages";
import type { Exercise } from "../../protocol/wire";
import { Announcer } from "../board/stage/Announcer";
import { focusBoard, useFocusReturn } from "../board/input/focus";
import { Inspector } from "../board/slices/Inspector";
import { Legend } from "../board/slices/Legend";
import { MatrixView } from "../board/stage/MatrixView";
import { Navigator } from "../board/slices/Navigator";
import { KeyHelp, Refusal } from "../board/stage/Overlays";
import { useStoneSound } from "../board/stage/sound";
import { Stage } from "../board/stage/Stage";
import { Readout } from "../board/bars/StatusBar";
import { useKeys } from "../board/input/useKeys";
import { ZoomBar } from "../board/bars/ZoomBar";
import { IconButton, StoneDot } from "../controls";
import { FightMap } from "./FightMap";
import { Heading } from "./Heading";
import { isAtEnd, useExerciseBoard } from "./useExerciseBoard";
import type { Study } from "./useStudy";
import { Verdict } from "./Verdict";
import { Waiting } from "./Waiting";
import { read, say } from "./words";

/** From here on no view shows a whole fight at a size that can be read. */
const MAP_DIMENSION = 5;

interface PanelProps {
  study: Study;
  app: AppState;
  /** The way out, for the toolbar. */
  children: ComponentChildren;
}

export function ExercisePanel(props: PanelProps): JSX.Element {
  const { exercise, error } = props.study;
  if (!exercise || error) return <Waiting {...props} error={error} />;
  return <Contents key={exercise.id} {...props} exercise={exercise} />;
}

function Contents(props: PanelProps & { exercise: Exercise }): JSX.Element {
  const { study, exercise, children } = props;
  const { settings } = props.app;
  const board = useExerciseBoard(study, exercise, settings);
  const { game, viewpoint, seek } = board;
  const [mapped, setMapped] = useState(game.shape.length >= MAP_DIMENSION);
  const chart = mapped ? exercise.chart : null;
  const view = chart ? "map" : viewpoint.view;
  const focusReturn = useFocusReturn();
  // For the keys that cycle the views, the Map stands like the Overview: between last and first.
  const look: typeof board.look = (change) => {
    const from = view === "map" ? "overview" : view;
    const to = typeof change === "function" && change({ ...viewpoint, view: from }).view;
    if (to) setMapped([from, to].sort().join() === "2d,matrix");
    board.look(to ? { view: to } : change);
  };
  useKeys(exercise.chart ? { ...board, look } : board);
  useStoneSound(game, settings.sound);
  useLayoutEffect(() => {
    board.attend({ hover: null, axis: null });
    board.turning.settle();
    if (document.hasFocus() && document.activeElement === document.body) focusBoard();
  }, [view]);
  return (
    <div
      class="panel exercise"
      data-view={view}
      data-exercise={exercise.id}
      data-verdict={isAtEnd(exercise) ? exercise.verdict : "moving"}
      {...focusReturn}
    >
      <Heading {...{ board, study, exercise, view, setMapped }}>{children}</Heading>
      <div class="question" role="status">
        <StoneDot color={exercise.player} />
        <p>{read(exercise.prompt)}</p>
      </div>
      {view === "crystal" ? (
        <Legend board={board} />
      ) : (
        !chart && game.shape.length > 2 && <Navigator board={board} />
      )}
      <div class="middle">
        <main>
          {chart ? (
            <FightMap board={board} chart={chart} />
          ) : view === "matrix" ? (
            <MatrixView board={board} />
          ) : (
            <Stage board={board} />
          )}
          <Refusal board={board} />
        </main>
        {viewpoint.inspector && <Inspector board={board} />}
        <KeyHelp board={board} />
      </div>
      <footer>
        <div class="bottom-bar">
          <div class="actions">
            <IconButton
              icon="debug-restart"
              label={say("startAgain")}
              disabled={game.rows.length === exercise.start}
              onClick={() => board.send(study.act({ act: "restart" }))}
            />
            <IconButton
              icon="chevron-left"
              label={say("moveBack")}
              disabled={game.status.depth === exercise.start}
              onClick={() => seek.by(-1)}
            />
            <IconButton
              icon="chevron-right"
              label={say("moveOn")}
              disabled={isAtEnd(exercise)}
              onClick={() => seek.by(1)}
            />
          </div>
          <Readout board={board} />
          {!chart && view !== "matrix" && <ZoomBar board={board} />}
        </div>
        <Verdict board={board} study={study} exercise={exercise} />
      </footer>
      <Announcer board={board} />
    </div>
  );
}
