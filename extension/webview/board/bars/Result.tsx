// The count, and how the game ended, in bars that leave the position in view.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { call } from "../../bridge";
import { Icon, IconButton, StoneDot } from "../../controls";
import { type Sequel, useSequels } from "../../sequels";
import { endingText, outcomeText, resumptions, term } from "../../wording";
import { Action } from "./Action";
import type { Board } from "../state/useBoard";
import { resultKey } from "../input/useKeys";
import { countText, say } from "../words";

export function Count({ board: { game, send, act } }: { board: Board }): JSX.Element {
  const { working, counting, canMark } = game.status;
  const searching = working === "dead";
  const settled = !searching && working !== "count" && counting;
  const unsure = settled && settled.doubts.length > 0;
  const skip = (): void => send(call("gos/cancel", { game: game.game, what: "dead" }));
  return (
    <div class="bar count" role="group" aria-label={say("count")}>
      <Icon name={unsure ? "warning" : settled ? "law" : "loading"} spin={!settled} />
      <div class="words">
        <h2>
          {settled ? outcomeText(settled.outcome) : say(searching ? "workingDead" : "workingCount")}
        </h2>
        <p class={unsure ? "" : "muted"}>
          {unsure ? term("unsure") : canMark ? say("scoring") : countText(game)}
        </p>
      </div>
      <div class="actions">
        {searching && (
          <Action disabled={!canMark} onClick={skip}>
            {say("skip")}
          </Action>
        )}
        <Action
          primary={!unsure}
          disabled={!canMark || !settled}
          onClick={() => act((seen) => call("gos/acceptScore", seen))}
        >
          {say("accept")}
        </Action>
        {resumptions(game.status).map(([color, label]) => (
          <Action
            key={label}
            disabled={!canMark}
            onClick={() => act((seen) => call("gos/resumePlay", { ...seen, color }))}
          >
            {label}
          </Action>
        ))}
      </div>
    </div>
  );
}

export function Result({ board }: { board: Board }): JSX.Element | null {
  const { game, viewpoint, look, send } = board;
  const { outcome, review } = game.status;
  const offers = useSequels(game);
  const [starting, setStarting] = useState(false);
  // Whoever opens a record has come for the board, and the status bar has the result.
  const ending = game.kind === "folder" && endingText(game.status);
  if (!ending || viewpoint.dismissed === resultKey(board)) return null;
  const analyse = (): Promise<unknown> => call("gos/review", { game: game.game });
  const reviewed = !game.contest || !game.status.mayAnalyse || review?.running || review?.complete;
  const reviewing = reviewed ? [] : { icon: "graph-line", label: term("review"), start: analyse };
  const start = (sequel: Sequel): void => {
    setStarting(true);
    send(sequel.start().finally(() => setStarting(false)));
  };
  return (
    <div class="bar result" role="group" aria-label={say("gameOver")}>
      {outcome?.winner && <StoneDot color={outcome.winner} />}
      <div class="words">
        <h2>{ending}</h2>
        <p class="muted">{countText(game) || say("gameOver")}</p>
      </div>
      <div class="actions">
        {offers?.concat(reviewing).map((sequel, index) => (
          <Action
            key={sequel.icon}
            primary={!index}
            disabled={starting}
            onClick={() => start(sequel)}
          >
            <Icon name={sequel.icon} />
            {sequel.label}
          </Action>
        ))}
        <IconButton
          icon="close"
          label={term("dismiss")}
          onClick={() => look({ dismissed: resultKey(board) })}
        />
      </div>
    </div>
  );
}
