// What a review of the game found: its mistakes, the costliest first.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Mistake, Review } from "../../../protocol/wire";
import { call, hostIs } from "../../bridge";
import { StoneDot } from "../../controls";
import { formatCount, isPerson, rowLabel } from "../../wording";
import { Button, Fold } from "../forms/fields";
import { PointText } from "./PointText";
import { goTo, type SectionProps } from "./section";
import { text } from "../text";

type FindingsProps = SectionProps & { review: Review };

/** The better moves are left to the board: here they would give away the answers of a retry. */
function MistakeList(props: SectionProps & { title: string; of: readonly Mistake[] }): JSX.Element {
  const { game, attempt } = props;
  const found = props.of.map(({ depth, points }) => ({ row: game.rows[depth - 1]!, points }));
  return (
    <ul class="list mistakes" aria-label={props.title}>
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
            <PointText grow label={rowLabel(game, row)} />
            <span class="figure loss">−{points.toFixed(1)}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

/** Those of a computer that faces a person are folded away, since a weak one fills the list. */
function Mistakes(props: FindingsProps): JSX.Element {
  const { black, white } = props.game.status;
  const [open, setOpen] = useState(false);
  const computer = isPerson(black) === isPerson(white) ? null : isPerson(black) ? -1 : 1;
  const own = props.review.mistakes.filter(({ player }) => player !== computer);
  const its = props.review.mistakes.filter(({ player }) => player === computer);
  const title = text(computer ? "ownMistakes" : "mistakes");
  return (
    <>
      <h2 class="row">
        <span class="grow">{title}</span>
        <span class="muted">{text("pointsLost")}</span>
      </h2>
      {own.length > 0 && <MistakeList {...props} title={title} of={own} />}
      {own.length === 0 && props.review.complete && <p class="muted">{text("noMistakes")}</p>}
      {its.length > 0 && (
        <Fold title={text("itsMistakes")} open={open} onToggle={setOpen}>
          <MistakeList {...props} title={text("itsMistakes")} of={its} />
        </Fold>
      )}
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
        <span class="muted">
          {done < review.total
            ? text("analysing", counts)
            : text("lookingAgain", { left: review.left })}
        </span>
        <progress value={done} max={done + review.left} aria-label={text("analyse")} />
      </div>
    );
  }
  const ref = { game: game.game };
  const retry = (): void => attempt.start(call("host/retryMistakes", ref));
  const owner = !hostIs("guest");
  const erred = review.mistakes.length > 0;
  const unfinished =
    done === review.total ? "unconfirmed" : done ? "partlyAnalysed" : "notAnalysed";
  const judge = review.analyst === "KataGo" ? "judgedByKataGo" : "judgedByGos";
  const save = (format: "sgf" | "html") => (): void =>
    attempt.start(call("host/export", { ...ref, format, review: true }));
  return (
    <>
      {!review.complete && <p class="muted">{text(unfinished, counts)}</p>}
      {done > 0 && <p class="hint">{text(review.rough ? "rough" : judge)}</p>}
      {review.complete && !erred && !review.rough && <p class="muted">{text("noMistakes")}</p>}
      {erred && <Mistakes {...props} />}
      <div class="buttons">
        {erred && owner && (
          <Button icon="debug-restart" onClick={retry}>
            {text("retryMistakes")}
          </Button>
        )}
        {review.complete && owner && (
          <>
            <Button icon="zoom-in" onClick={() => attempt.start(call("gos/reviewDeeper", ref))}>
              {text("deeper")}
            </Button>
            <Button icon="export" onClick={save("sgf")}>
              {text("reviewAsSgf")}
            </Button>
            <Button icon="file-pdf" onClick={save("html")}>
              {text("reviewAsPage")}
            </Button>
          </>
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
