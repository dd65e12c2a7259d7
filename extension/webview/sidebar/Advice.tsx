// What the built-in search has to say: hints, the territory, and a review of the game.

import type { JSX } from "preact";

import { pointText } from "../../protocol/game";
import type { Point, Review } from "../../protocol/wire";
import { call } from "../bridge";
import { StoneDot } from "../controls";
import { colorName, rowText, term } from "../wording";
import { Button } from "./fields";
import { goTo, reveal, type SectionProps } from "./section";
import { text } from "./text";

const percent = (share: number): string => `${Math.round(share * 100)}%`;
const moveText = (point: Point | null): string => (point ? pointText(point) : term("pass"));

function Findings({ game, attempt, review }: SectionProps & { review: Review }): JSX.Element {
  const done = review.winRates.length;
  if (review.running) {
    return (
      <div class="stack tight">
        <span class="muted">{text("analysing", { done, total: review.total })}</span>
        <progress value={done} max={review.total} aria-label={text("analyse")} />
      </div>
    );
  }
  const found = review.mistakes.flatMap((mistake) => {
    const row = game.rows.find(({ node }) => node === mistake.node);
    return row ? [{ ...mistake, row }] : [];
  });
  if (found.length === 0) return <p class="muted">{done === review.total && text("noMistakes")}</p>;
  return (
    <>
      <h2>{text("mistakes")}</h2>
      <ul class="list" aria-label={text("mistakes")}>
        {found.map(({ row, loss, better }) => (
          <li key={row.node}>
            <button type="button" class="entry" onClick={() => attempt.start(goTo(game, row))}>
              <span class="number">{row.number}</span>
              {row.player && <StoneDot color={row.player} />}
              <span>{rowText(row)}</span>
              <span class="clipped grow muted">{text("better", { point: moveText(better) })}</span>
              <span class="loss">−{percent(loss)}</span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

export function Advice(props: SectionProps): JSX.Element {
  const { game, attempt } = props;
  const { hints, estimate, review, working, phase } = game.status;
  const ref = { game: game.game };
  const toggle = (method: "gos/hint" | "gos/estimate" | "gos/review", on: boolean) => () => {
    const what = method === "gos/review" ? "review" : "advice";
    attempt.start(on ? call("gos/cancel", { ...ref, what }) : call(method, ref));
  };
  const hinting = working === "hint" || hints.length > 0;
  const estimating = working === "estimate" || estimate !== null;
  const analysing = review?.running ?? false;
  const lead = estimate?.lead ?? null;
  return (
    <>
      <div class="buttons">
        {phase === "playing" && (
          <>
            <Button
              icon="lightbulb"
              busy={working === "hint"}
              pressed={hinting}
              onClick={toggle("gos/hint", hinting)}
            >
              {text("hint")}
            </Button>
            <Button
              icon="pie-chart"
              busy={working === "estimate"}
              pressed={estimating}
              onClick={toggle("gos/estimate", estimating)}
            >
              {text("estimate")}
            </Button>
          </>
        )}
        <Button
          icon="graph-line"
          busy={analysing}
          disabled={game.rows.length === 0}
          onClick={toggle("gos/review", analysing)}
        >
          {analysing ? term("cancel") : text("analyse")}
        </Button>
      </div>
      {hints.length > 0 && (
        <ul class="list" aria-label={text("hint")}>
          {hints.map(({ point, winRate }, rank) => (
            <li key={rank}>
              <button
                type="button"
                class="entry"
                onClick={() => attempt.start(reveal(game, point))}
              >
                <span class="number">{rank + 1}</span>
                <span class="clipped grow">{moveText(point)}</span>
                {winRate !== null && <span class="muted">{percent(winRate)}</span>}
              </button>
            </li>
          ))}
        </ul>
      )}
      {lead !== null && (
        <p>{text("leads", { color: colorName(lead < 0 ? -1 : 1), margin: Math.abs(lead) })}</p>
      )}
      {review && <Findings {...props} review={review} />}
    </>
  );
}
