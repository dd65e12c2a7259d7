import type { ComponentChildren, JSX } from "preact";

import type { AppState } from "../../protocol/messages";
import { problemText } from "../../protocol/problems";
import { say } from "../board/words";
import { Icon } from "../controls";
import { errorText } from "../wording";

/** Until there is something to show, or why there is not. `children` are the way out of a fault. */
export function Waiting(props: {
  app: AppState;
  error?: unknown;
  children?: ComponentChildren;
}): JSX.Element {
  const { engine, language } = props.app;
  const failed = engine.stage === "failed" && engine.problem;
  const fault = failed
    ? problemText(failed, language)
    : Boolean(props.error) && errorText(props.error);
  return (
    <p class="waiting muted" role={fault ? "alert" : "status"}>
      <Icon name={fault ? "warning" : "loading"} spin={!fault} />
      {fault || say("opening")}
      {fault && props.children}
    </p>
  );
}
