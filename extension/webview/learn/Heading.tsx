// An exercise's toolbar: the views, its name, and the way to its neighbours.

import type { ComponentChildren, JSX } from "preact";

import type { ViewName } from "../../protocol/messages";
import type { Color, Exercise } from "../../protocol/wire";
import { viewsFor } from "../board/geometry/viewpoint";
import type { Board } from "../board/state/useBoard";
import { say as sayOfBoard } from "../board/words";
import { IconButton } from "../controls";
import { boardName, colorName } from "../wording";
import type { Study } from "./useStudy";
import { read, say } from "./words";

interface HeadingProps {
  board: Board;
  study: Study;
  exercise: Exercise;
  view: ViewName | "map";
  setMapped: (mapped: boolean) => void;
  children: ComponentChildren;
}

function Tabs({ board, exercise, view, setMapped }: HeadingProps): JSX.Element | null {
  const drawn = viewsFor(board.game).filter((each) => each !== "matrix" || view === "matrix");
  const views = exercise.chart ? (["map", ...drawn] as const) : drawn;
  if (views.length < 2) return null;
  const show = (wanted: ViewName | "map"): void => {
    setMapped(wanted === "map");
    if (wanted !== "map") board.look({ view: wanted });
  };
  return (
    <div class="tabs" role="tablist" aria-label={sayOfBoard("views")}>
      {views.map((each) => (
        <button
          key={each}
          type="button"
          role="tab"
          data-view={each}
          aria-selected={each === view}
          onClick={() => show(each)}
        >
          {each === "map" ? say("map") : sayOfBoard(each)}
        </button>
      ))}
    </div>
  );
}

function detailOf({ kind, number, count, difficulty }: Exercise): string {
  if (difficulty) return say("difficulty", { grade: difficulty });
  if (kind === "lesson") return say("step", { number: number + 1, count });
  return kind === "guess" ? say("guessing") : "";
}

function Choice({ board, study, exercise }: HeadingProps): JSX.Element | null {
  const { kind, syllabus, number, count, player } = exercise;
  if (kind === "guess") {
    return (
      <select
        aria-label={say("guessSide")}
        value={player}
        onChange={({ currentTarget: { value } }) =>
          board.send(study.begin({ ...syllabus, player: Number(value) as Color }))
        }
      >
        <option value={1}>{colorName(1)}</option>
        <option value={-1}>{colorName(-1)}</option>
      </select>
    );
  }
  if (kind !== "file" || count < 2) return null;
  return (
    <select
      aria-label={say("problemNumber")}
      value={number}
      onChange={({ currentTarget: { selectedIndex } }) =>
        board.send(study.begin({ ...syllabus, number: selectedIndex }))
      }
    >
      {Array.from({ length: count }, (_, each) => (
        <option key={each} value={each}>{`${each + 1} / ${count}`}</option>
      ))}
    </select>
  );
}

export function Heading(props: HeadingProps): JSX.Element {
  const { board, study, exercise, children } = props;
  const { game, viewpoint, focus } = board;
  const details = [boardName(game), detailOf(exercise)].filter(Boolean);
  const turn = (act: "back" | "next") => (): void => board.send(study.act({ act }));
  return (
    <header class="toolbar">
      <h1 class="title">
        {read(exercise.title)} <span class="muted">{details.join(" · ")}</span>
      </h1>
      <Tabs {...props} />
      <div class="actions">
        <Choice {...props} />
        {(exercise.hasPrevious || exercise.hasNext) && (
          <>
            <IconButton
              icon="arrow-left"
              label={say("previous")}
              disabled={!exercise.hasPrevious}
              onClick={turn("back")}
            />
            <IconButton
              icon="arrow-right"
              label={say("skip")}
              disabled={!exercise.hasNext}
              onClick={turn("next")}
            />
            <span class="separator" />
          </>
        )}
        <IconButton
          icon="inspect"
          label={sayOfBoard("inspector")}
          pressed={viewpoint.inspector}
          onClick={() => board.look({ inspector: !viewpoint.inspector })}
        />
        <IconButton
          icon="record-keys"
          label={sayOfBoard("keys")}
          onClick={() => board.attend({ help: !focus.help })}
        />
        {children}
      </div>
    </header>
  );
}
