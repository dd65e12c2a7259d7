// What came of the latest move, and what can be done next.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Exercise, StudyAct } from "../../protocol/wire";
import { Action } from "../board/bars/Action";
import { pass } from "../board/input/clicks";
import { focusBoard } from "../board/input/focus";
import type { Board } from "../board/state/useBoard";
import { Icon } from "../controls";
import { moveText, term } from "../wording";
import { FIRST_BOARDS, startFirstGame } from "./firstGame";
import { takesMove } from "./useExerciseBoard";
import type { Study } from "./useStudy";
import { read, say } from "./words";

const HEADINGS = {
  solved: ["pass-filled", "correct"],
  failed: ["error", "wrong"],
  shown: ["lightbulb", "answerShown"],
  unjudged: ["question", "unjudged"],
} as const;

interface VerdictProps {
  board: Board;
  study: Study;
  exercise: Exercise;
}

function Hints({ board, exercise: { hinted } }: VerdictProps): JSX.Element | null {
  if (hinted.length === 0) return null;
  return (
    <p class="hints">
      {say(hinted.length > 1 ? "hintSome" : "hintOne")}
      {hinted.map((point) => (
        <button type="button" class="chip" onClick={() => point && board.reveal(point)}>
          {moveText(board.game, point)}
        </button>
      ))}
    </p>
  );
}

function onward({ kind, number, count }: Exercise): string {
  if (kind !== "lesson") return say("nextPuzzle");
  return say(number + 1 < count ? "next" : "nextLesson");
}

function Buttons({ board, study, exercise }: VerdictProps): JSX.Element {
  const { verdict, kind, hasNext } = exercise;
  const act = (name: StudyAct["act"]) => (): void => board.send(study.act({ act: name }));
  if (verdict === "open" || verdict === "failed") {
    // No proved puzzle is solved by a pass, and no guess is one.
    const passable = kind === "lesson" || kind === "file";
    // The last place is kept for what goes on, so that a click too many there does no harm.
    return (
      <>
        {passable && (
          <Action disabled={!takesMove(exercise)} onClick={() => pass(board)}>
            {term("pass")}
          </Action>
        )}
        <Action onClick={act("hint")}>{say("hint")}</Action>
        <Action onClick={act("answer")}>{say("answer")}</Action>
        {kind !== "guess" && (
          <Action primary disabled={verdict === "open"} onClick={act("retry")}>
            {verdict === "open" ? onward(exercise) : say("tryAgain")}
          </Action>
        )}
      </>
    );
  }
  const graduated = kind === "lesson" && !hasNext;
  return (
    <>
      {verdict !== "solved" && <Action onClick={act("restart")}>{say("tryAgain")}</Action>}
      {hasNext && (
        <Action primary onClick={act("next")}>
          {onward(exercise)}
        </Action>
      )}
      {graduated &&
        (["firstCrystal", "firstGame"] as const).map((name) => (
          <Action
            primary={name === "firstGame"}
            onClick={() => board.send(startFirstGame(FIRST_BOARDS[name]))}
          >
            {say(name)}
          </Action>
        ))}
    </>
  );
}

export function Verdict(props: VerdictProps): JSX.Element {
  const { verdict, kind, feedback } = props.exercise;
  const [icon, heading] = verdict === "open" ? [] : HEADINGS[verdict];
  const actions = useRef<HTMLDivElement>(null);
  // So that Enter goes on, for whoever plays with the keys.
  useLayoutEffect(() => {
    if (!document.hasFocus()) return;
    const goOn = actions.current?.querySelector<HTMLElement>(".primary:enabled");
    if (
      goOn &&
      (props.board.focus.keyboard || document.activeElement?.matches(".knot:focus-visible"))
    )
      goOn.focus();
    else if (document.activeElement === document.body) focusBoard();
  }, [verdict]);
  return (
    <div class={`bar verdict ${verdict}`}>
      {icon && <Icon name={icon} />}
      <div class="words" role="status">
        {heading && <h2>{say(kind === "guess" ? "guessedAll" : heading)}</h2>}
        <p>{read(feedback)}</p>
        <Hints {...props} />
      </div>
      <div class="actions" ref={actions} key={verdict}>
        <Buttons {...props} />
      </div>
    </div>
  );
}
