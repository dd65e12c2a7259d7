// The lessons and the puzzles, with how far the player has come.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { shapeText } from "../../protocol/game";
import { ProblemError } from "../../protocol/problems";
import type { Curriculum, LessonEntry, PuzzleEntry, Syllabus } from "../../protocol/wire";
import { Action } from "../board/bars/Action";
import { Icon } from "../controls";
import { errorText } from "../wording";
import { FIRST_BOARDS, startFirstGame } from "./firstGame";
import { read, say } from "./words";

const GOALS = ["capture", "escape", "connect", "live", "kill"] as const;
const BOARDS = ["flat", "solid", "higher", "crystal"] as const;
const GRADES = [1, 2, 3, 4, 5];

interface ContentsProps {
  curriculum: Curriculum;
  begin: (syllabus: Syllabus) => void;
}

function Lessons({ curriculum: { lessons }, begin }: ContentsProps): JSX.Element {
  const [error, setError] = useState<unknown>();
  const next = lessons.find(({ done, steps }) => done < steps);
  const leaving = lessons.findIndex(({ dimension }) => dimension !== 2);
  const row = (lesson: LessonEntry): JSX.Element => (
    <li key={lesson.id}>
      <button
        type="button"
        class="lesson"
        aria-current={lesson === next}
        onClick={() => begin({ subject: "course", name: lesson.id })}
      >
        <span class="number muted">{lessons.indexOf(lesson) + 1}</span>
        <span class="name">{read(lesson.title)}</span>
        <span class="muted" title={say("stepsDone", { done: lesson.done, steps: lesson.steps })}>
          {lesson.done === lesson.steps && <Icon name="pass-filled" />}
          {` ${lesson.done}/${lesson.steps}`}
        </span>
      </button>
    </li>
  );
  return (
    <section>
      <h2>{say("lessons")}</h2>
      <h3>{say("theGame")}</h3>
      <ol>{lessons.slice(0, leaving).map(row)}</ol>
      <h3>{say("theDimensions")}</h3>
      <ol>{lessons.slice(leaving).map(row)}</ol>
      <div class="choices">
        {(["firstGame", "firstCrystal"] as const).map((name) => (
          <span title={say(`${name}Help`)}>
            <Action onClick={() => void startFirstGame(FIRST_BOARDS[name]).catch(setError)}>
              {say(name)}
            </Action>
          </span>
        ))}
      </div>
      {Boolean(error) && <p role="alert">{errorText(error)}</p>}
    </section>
  );
}

function Puzzles({ curriculum: { puzzles, daily }, begin }: ContentsProps): JSX.Element {
  const [difficulty, setDifficulty] = useState<number | null>(null);
  const graded = puzzles.filter((each) => !difficulty || each.difficulty === difficulty);
  const counted = (among: readonly PuzzleEntry[], state: PuzzleEntry["state"]): number =>
    among.filter((each) => each.state === state).length;
  const [due, missed] = [counted(puzzles, "due"), counted(puzzles, "missed")];
  const cell = (goal: PuzzleEntry["goal"], boards: PuzzleEntry["boards"]): JSX.Element => {
    const some = graded.filter((each) => each.goal === goal && each.boards === boards);
    const [solved, count] = [counted(some, "solved"), some.length];
    return (
      <td key={boards}>
        <button
          type="button"
          disabled={count === 0}
          aria-label={`${say(goal)}, ${say(boards)}: ${say("solvedOf", { solved, count })}`}
          style={{ "--done": `${count && (100 * solved) / count}%` }}
          onClick={() => begin({ subject: "puzzles", goal, boards, difficulty })}
        >
          {count ? `${solved}/${count}` : "–"}
        </button>
      </td>
    );
  };
  return (
    <section>
      <h2>{say("puzzles")}</h2>
      <button type="button" class="daily" onClick={() => begin({ subject: "daily" })}>
        <Icon name={daily.state === "solved" ? "pass-filled" : "calendar"} />
        <span>
          <strong>{say("daily")}</strong>
          <span class="muted">
            {[
              say(daily.goal),
              shapeText(daily.shape) + (daily.boards === "crystal" ? " ◇" : ""),
              say("difficulty", { grade: daily.difficulty }),
            ].join(" · ")}
          </span>
        </span>
      </button>
      <div class="choices">
        <Action primary onClick={() => begin({ subject: "puzzles", difficulty })}>
          {say("nextPuzzle")}
        </Action>
        <select
          aria-label={say("chooseDifficulty")}
          value={difficulty ?? 0}
          onChange={({ currentTarget }) => setDifficulty(currentTarget.selectedIndex || null)}
        >
          <option value={0}>{say("anyDifficulty")}</option>
          {GRADES.map((grade) => (
            <option value={grade}>{say("difficulty", { grade })}</option>
          ))}
        </select>
      </div>
      <table>
        <tr>
          <td />
          {BOARDS.map((boards) => (
            <th scope="col">{say(boards)}</th>
          ))}
        </tr>
        {GOALS.map((goal) => (
          <tr key={goal}>
            <th scope="row">{say(goal)}</th>
            {BOARDS.map((boards) => cell(goal, boards))}
          </tr>
        ))}
      </table>
      <p class="muted tally">
        {[
          say("solvedOf", { solved: counted(puzzles, "solved"), count: puzzles.length }),
          due > 0 && say("dueNow", { count: due }),
          missed > 0 && say("comingBack", { count: missed }),
        ]
          .filter(Boolean)
          .join(" · ")}
      </p>
    </section>
  );
}

export function Contents(props: ContentsProps): JSX.Element {
  const { fault } = props.curriculum;
  return (
    <div class="contents">
      <header>
        <h1>{say("learn")}</h1>
        <p class="muted">{say("pitch")}</p>
        {fault && <p role="alert">{errorText(new ProblemError(fault))}</p>}
      </header>
      <Lessons {...props} />
      <Puzzles {...props} />
    </div>
  );
}
