// A study in the engine, and the pace at which its replies are put on the board.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { problemOf } from "../../protocol/problems";
import type { Exercise, StudyAct, Syllabus } from "../../protocol/wire";
import { call } from "../bridge";

/** The engine has the reply at once. These let a person see one stone land before the next. */
const REPLY_MS = 300;
const LINE_MS = 800;

type Action = Omit<StudyAct, "game">;

export interface Study {
  exercise: Exercise | undefined;
  /** Why there is none. */
  error: unknown;
  /** One that comes while another is on its way was meant for a position that has gone. */
  act: (action: Action) => Promise<void>;
  lookAt: (depth: number) => Promise<void>;
  begin: (syllabus: Syllabus) => Promise<void>;
}

/** It begins whenever `occasion` changes, with what is under way in the engine if `resume`. */
export function useStudy(
  game: string,
  syllabus: Syllabus,
  resume: boolean,
  occasion: unknown,
): Study {
  const [exercise, setExercise] = useState<Exercise>();
  const [error, setError] = useState<unknown>();
  const [pause, setPause] = useState<number | null>(null);
  const latest = useRef({ syllabus, acting: false, request: 0 }).current;

  const ask = (action: Action): Promise<Exercise> =>
    call("gos/studyAct", { game, ...action }).catch(async (refusal: unknown) => {
      // The engine has been restarted, or the file read again. The exercise starts over.
      if (problemOf(refusal).code !== "not_open") throw refusal;
      const again = await call("gos/study", { game, syllabus: latest.syllabus });
      const moved =
        action.act === "play" && again.board.rows.length !== exercise?.board.rows.length;
      return moved ? again : call("gos/studyAct", { game, ...action });
    });
  const take = async (asked: Promise<Exercise>, then: number | null = null): Promise<void> => {
    const request = ++latest.request;
    const given = await asked;
    if (request !== latest.request) return;
    latest.syllabus = given.syllabus;
    setExercise(given);
    setError(undefined);
    setPause(given.board.status.depth < given.board.rows.length ? then : null);
  };
  const look = (depth: number, then?: number): Promise<void> =>
    latest.acting ? Promise.resolve() : take(ask({ act: "look", depth }), then);
  const act = async (action: Action): Promise<void> => {
    if (latest.acting) return;
    latest.acting = true;
    const pace = action.act === "answer" ? LINE_MS : REPLY_MS;
    await take(ask(action), pace).finally(() => (latest.acting = false));
  };

  useLayoutEffect(() => {
    take(call("gos/study", { game, syllabus, resume })).catch(setError);
  }, [occasion]);

  useEffect(() => {
    if (pause === null || !exercise) return;
    // If this fails, the next thing that the player does will say why.
    const goOn = (): void => void look(exercise.board.status.depth + 1, LINE_MS).catch(() => {});
    const timer = setTimeout(goOn, pause);
    return () => clearTimeout(timer);
  }, [exercise, pause]);

  const begin = (wanted: Syllabus): Promise<void> =>
    take(call("gos/study", { game, syllabus: wanted }));
  return { exercise, error, act, lookAt: (depth) => look(depth), begin };
}
