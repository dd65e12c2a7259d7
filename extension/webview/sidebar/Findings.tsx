// What a review of the game found: its mistakes, the costliest first.

import type { JSX } from "preact";

import type { Review } from "../../protocol/wire";
import { call } from "../bridge";
import { StoneDot } from "../controls";
import { formatCount, rowLabel } from "../wording";
import { Button } from "./fields";
import { goTo, type SectionProps } from "./section";
import { text } from "./text";

type FindingsProps = SectionProps & { review: Review };

/** The better moves are left to the board: here they would give away the answers of a retry. */
function Mistakes({ game, attempt, review }: FindingsProps): JSX.Element {
  const found = review.mistakes.flatMap((mistake) => {
    const row = game.rows.find(({ node }) => node === mistake.node);
    return row ? [{ ...mistake, row }] : [];
  });
  return (
    <>
      <h2 class="row">
        <span class="grow">{text("mistakes")}</span>
        <span class="muted">{text("pointsLost")}</span>
      </h2>
      <ul class="list mistakes" aria-label={text("mistakes")}>
        {found.map(({ row, points }) => (
          <li key={row.node}>
            <button
              type="button"
              class="entry"
              aria-current={row.node === game.status.node}
              onClick={() => attempt.start(goTo(game, row))}
            >
              <span class="number">{row.number}</span>
              {row.player && <StoneDot color={row.player} />}
              <span class="point grow">{rowLabel(game, row)}</span>
              <span class="figure loss">−{points.toFixed(1)}</span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

export function Findings(props: FindingsProps): JSX.Element {
  const { game, attempt, review } = props;
  const done = review.winRates.length;
  const counts = { done: formatCount(done), total: formatCount(review.total) };
  if (review.running) {
    return (
      <div class="stack tight">
        <span class="muted">{text("analysing", counts)}</span>
        <progress value={done} max={review.total} aria-label={text("analyse")} />
      </div>
    );
  }
  const ref = { game: game.game };
  const retry = (): void =>
    attempt.start(call("host/tellBoard", { ...ref, command: { name: "retryMistakes" } }));
  const erred = review.mistakes.length > 0;
  return (
    <>
      {!review.complete && (
        <p class="muted">{text(done ? "partlyAnalysed" : "notAnalysed", counts)}</p>
      )}
      {review.complete && !erred && <p class="muted">{text("noMistakes")}</p>}
      {erred && <Mistakes {...props} />}
      <div class="buttons">
        {erred && (
          <Button icon="debug-restart" onClick={retry}>
            {text("retryMistakes")}
          </Button>
        )}
        {game.kind === "sgf" && done > 0 && (
          <Button icon="save" onClick={() => attempt.start(call("gos/keepAnalysis", ref))}>
            {text("keepAnalysis")}
          </Button>
        )}
      </div>
    </>
  );
}
