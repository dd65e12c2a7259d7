// What the analyst has to say: hints, the territory, and a review of the game.

import type { JSX } from "preact";

import { problemText } from "../../../protocol/problems";
import { call, language } from "../../bridge";
import { IconButton } from "../../controls";
import { colorName, formatCount, leadText, moveText, term } from "../../wording";
import { Notice, useAttempt } from "../forms/attempt";
import { Button } from "../forms/fields";
import { GetKataGo } from "../players/KataGo";
import { Findings } from "./Findings";
import { PointText } from "./PointText";
import { preview, reveal, type SectionProps } from "./section";
import { text } from "../text";

const percent = (share: number): string => `${Math.round(share * 100)}%`;

function Hints({ game, attempt }: SectionProps): JSX.Element {
  const { hints, toMove, canEdit } = game.status;
  return (
    <>
      <h2 class="row">
        <span class="grow">{text("bestMoves", { color: colorName(toMove) })}</span>
        {hints[0]?.winRate !== null && <span class="muted">{text("hintFigures")}</span>}
      </h2>
      <ul class="list" aria-label={text("hint")}>
        {hints.map(({ point, winRate, lead, line }, rank) => (
          <li
            key={rank}
            onPointerEnter={() => preview(game, point)}
            onPointerLeave={() => preview(game, null)}
          >
            <button
              type="button"
              class="entry"
              title={line.map((move) => moveText(game, move)).join("  ")}
              onClick={() => attempt.start(reveal(game, point))}
            >
              <span class="number">{rank + 1}</span>
              <PointText grow label={moveText(game, point)} />
              {winRate !== null && <span class="figure">{percent(winRate)}</span>}
              {lead !== null && <span class="figure wide muted">{leadText(lead * toMove)}</span>}
            </button>
            {line.length > 0 && canEdit && (
              <IconButton
                icon="git-branch"
                label={text("addLine")}
                onClick={() => attempt.start(call("gos/addLine", { game: game.game, line }))}
              />
            )}
          </li>
        ))}
      </ul>
    </>
  );
}

export function Advice(props: SectionProps): JSX.Element {
  const { game } = props;
  const attempt = useAttempt([game.status.place, game.status.depth, game.status.analyst]);
  const { hints, estimate, review, working, phase, adviceFault, analyst } = game.status;
  const { contest } = game;
  const { mayAnalyse } = game.status;
  const ref = { game: game.game };
  const toggle = (method: "gos/hint" | "gos/estimate" | "gos/review", on: boolean) => () => {
    const what = method === "gos/review" ? "review" : "advice";
    attempt.start(on ? call("gos/cancel", { ...ref, what }) : call(method, ref));
  };
  const hinting = working === "hint" || hints.length > 0;
  const estimating = working === "estimate" || estimate !== null;
  const analysing = review?.running ?? false;
  const fault = adviceFault && problemText(adviceFault, language(), game);
  const lead = estimate?.lead ?? null;
  return (
    <>
      <div class="buttons">
        {mayAnalyse && phase === "playing" && (
          <Button
            icon="lightbulb"
            busy={working === "hint"}
            pressed={hinting}
            onClick={toggle("gos/hint", hinting)}
          >
            {text("hint")}
          </Button>
        )}
        {mayAnalyse && phase === "playing" && (
          <Button
            icon="pie-chart"
            busy={working === "estimate"}
            pressed={estimating}
            onClick={toggle("gos/estimate", estimating)}
          >
            {text("estimate")}
          </Button>
        )}
        {mayAnalyse && contest && (
          <Button
            icon="graph-line"
            busy={analysing}
            disabled={game.rows.length === 0}
            onClick={toggle("gos/review", analysing)}
          >
            {analysing
              ? term("cancel")
              : phase === "over" && game.kind === "folder"
                ? term("review")
                : text("analyse")}
          </Button>
        )}
      </div>
      {attempt.notice ?? (fault && <Notice kind="error">{fault}</Notice>)}
      {!contest && <p class="hint">{text(estimate ? "enclosed" : "exploring")}</p>}
      {analyst === "KataGo" && !review && <p class="hint">{text("byKataGo")}</p>}
      {hints.length > 0 && <Hints {...props} />}
      {lead !== null && (
        <p>
          {text("leads", {
            color: colorName(lead < 0 ? -1 : 1),
            margin: formatCount(Math.abs(lead)),
          })}
        </p>
      )}
      {review && <Findings {...props} review={review} />}
      {game.status.lacksKatago && (review || !game.status.running) && (
        <GetKataGo onGot={toggle("gos/review", false)} />
      )}
    </>
  );
}
