// The tab of the lessons and puzzles.

import "../base.css";
import "../board/styles/frame.css";
import "../board/styles/navigator.css";
import "../board/styles/inspector.css";
import "../board/styles/review.css";
import "../board/styles/footer.css";
import "../board/styles/overlays.css";
import "./contents.css";

import { type JSX, render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import type { AppState } from "../../protocol/messages";
import type { Syllabus } from "../../protocol/wire";
import { connect, keepState, listen, restoreState, useShared } from "../bridge";
import { IconButton } from "../controls";
import { Contents } from "./Contents";
import { ExercisePanel } from "./ExercisePanel";
import { useCurriculum } from "./useCurriculum";
import { useStudy } from "./useStudy";
import { Waiting } from "./Waiting";
import { say } from "./words";

/** Null is the contents. The page goes when its tab is hidden, and comes back with `resume`. */
interface Place {
  syllabus: Syllabus | null;
  resume: boolean;
}

interface PageProps {
  app: AppState;
  turnTo: (syllabus: Syllabus | null) => void;
}

function ContentsPage({ app, turnTo }: PageProps): JSX.Element {
  const { curriculum, error } = useCurriculum(app);
  if (!curriculum) return <Waiting app={app} error={error} />;
  return <Contents curriculum={curriculum} begin={turnTo} />;
}

function StudyPage({ app, turnTo, place }: PageProps & { place: Place }): JSX.Element {
  const study = useStudy("", place.syllabus!, place.resume, place);
  const { exercise } = study;
  useLayoutEffect(() => {
    if (exercise) keepState({ syllabus: exercise.syllabus, resume: true } satisfies Place);
  }, [exercise]);
  return (
    <ExercisePanel study={study} app={app}>
      <IconButton icon="list-unordered" label={say("everything")} onClick={() => turnTo(null)} />
    </ExercisePanel>
  );
}

function App(): JSX.Element | null {
  const { app } = useShared();
  const [place, setPlace] = useState(restoreState() as Place | undefined);
  const turnTo = (syllabus: Syllabus | null): void => {
    keepState({ syllabus, resume: false });
    setPlace({ syllabus, resume: false });
  };
  useLayoutEffect(() => listen((told) => told.type === "learn" && turnTo(told.syllabus)), []);
  if (!app) return null;
  if (!place || app.engine.stage === "failed") return <Waiting app={app} />;
  if (place.syllabus) return <StudyPage app={app} turnTo={turnTo} place={place} />;
  return <ContentsPage app={app} turnTo={turnTo} />;
}

render(<App />, document.getElementById("root")!);
connect();
