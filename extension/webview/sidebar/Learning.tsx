// The sidebar's ways into lessons, puzzles, problems and guessing.

import type { JSX } from "preact";

import type { Game } from "../../protocol/game";
import type { AppState } from "../../protocol/messages";
import type { Syllabus, Veiling } from "../../protocol/wire";
import { call } from "../bridge";
import { Notice, useAttempt } from "./forms/attempt";
import { Button } from "./forms/fields";
import { useCurriculum } from "../learn/useCurriculum";
import { read, say } from "../learn/words";

export function LearnEntry({ app }: { app: AppState }): JSX.Element {
  const { lessons = [], daily } = useCurriculum(app).curriculum ?? {};
  const next = lessons.findIndex(({ done, steps }) => done < steps);
  const begun = lessons.some(({ done }) => done > 0);
  const show = (syllabus: Syllabus | null) => (): void => void call("host/learn", { syllabus });
  const lesson = lessons[next];
  return (
    <div class="stack" role="group" aria-label={say("learn")}>
      {(lesson || !begun) && (
        <Button icon="mortar-board" onClick={show({ subject: "course" })}>
          <span class="clipped">
            {lesson && begun
              ? say("goOnWith", { number: next + 1, title: read(lesson.title) })
              : say("startCourse")}
          </span>
        </Button>
      )}
      <div class="buttons">
        <Button icon="list-unordered" onClick={show(null)}>
          {say("puzzles")}
        </Button>
        <Button
          icon={daily?.state === "solved" ? "pass-filled" : "calendar"}
          onClick={show({ subject: "daily" })}
        >
          {say("dailyShort")}
        </Button>
      </div>
    </div>
  );
}

async function setVeil({ game }: Game, activity: Veiling["activity"]): Promise<void> {
  await call("gos/veil", { game, activity });
  await call("host/tellBoard", { game, command: { name: "focus" } });
}

export function StudyButtons({ game }: { game: Game }): JSX.Element | null {
  const { start, notice } = useAttempt();
  if (game.status.running || !game.rows.some(({ kind }) => kind === "play")) return null;
  const setUp = game.kind === "sgf" && game.handicap < 2 && game.rows[0]?.kind === "setup";
  return (
    <>
      <div class="buttons">
        <Button icon="question" onClick={() => start(setVeil(game, "guessing"))}>
          {say("guessMoves")}
        </Button>
        {setUp && (
          <Button icon="mortar-board" onClick={() => start(setVeil(game, "solving"))}>
            {say("tryProblem")}
          </Button>
        )}
      </div>
      {notice}
    </>
  );
}

/** In place of the game's page, whose list of moves would give the answer away. */
export function VeiledPage({ game }: { game: Game }): JSX.Element {
  const { start, notice } = useAttempt();
  const unveil = <Button onClick={() => start(setVeil(game, null))}>{say("showRecord")}</Button>;
  return (
    <div class="stack">
      <Notice kind="info" actions={unveil}>
        {say(game.status.activity === "guessing" ? "veiled_guess" : "veiled_problem")}
      </Notice>
      {notice}
    </div>
  );
}
