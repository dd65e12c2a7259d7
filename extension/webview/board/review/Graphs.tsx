// Black's win rate and lead along the line on show. A click goes to that move.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import type { Game } from "../../../protocol/game";
import type { Mistake, Review } from "../../../protocol/wire";
import { formatCount, leadText, moveText } from "../../wording";
import { clamp } from "../geometry/points";
import { percent } from "../paint/scene";
import type { Board } from "../state/useBoard";
import { say } from "../words";

/** In points: the lead's scale grows by this much at a time. */
const LEAD_STEP = 10;

/** By depth, in order. */
function byDepth({ rows }: Game, values: Review["leads"]): Map<number, number> {
  const ofNode = new Map(values);
  const nodes = [0, ...rows.map((row) => row.node)];
  return new Map(
    nodes.flatMap((node, depth) => (ofNode.has(node) ? [[depth, ofNode.get(node)!]] : [])),
  );
}

function mistakeText(game: Game, { depth, points, better }: Mistake): string {
  const move = moveText(game, better);
  return say("mistake", { number: game.rows[depth - 1]!.number, points: points.toFixed(1), move });
}

interface PlotProps {
  board: Board;
  name: "rate" | "lead";
  values: Map<number, number>;
  /** From 0, all White's, to 1. */
  height: (value: number) => number;
  text: (value: number) => string;
  /** The value at the top edge. */
  top: string;
  mistakes: readonly Mistake[];
  pointed: number | null;
  onPoint: (depth: number | null) => void;
}

function Plot(props: PlotProps): JSX.Element {
  const { board, name, values, height, mistakes, pointed, onPoint } = props;
  const { game, seek } = board;
  const { depth: now } = game.status;
  const length = Math.max(game.rows.length, 1);
  const [line, area] = useMemo(() => {
    const depths = [...values.keys()];
    const corners = [...values].map(([depth, value]) => `${depth},${1 - height(value)}`).join(" ");
    return [corners, `${depths[0] ?? 0},0.5 ${corners} ${depths.at(-1) ?? 0},0.5`];
  }, [values]);
  const depthAt = (event: MouseEvent): number => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const share = (event.clientX - box.left) / box.width;
    return clamp(Math.round(share * length), 0, game.rows.length);
  };
  const value = values.get(pointed ?? now);
  return (
    <figure class={`graph-${name}`}>
      <figcaption>
        <span class="muted">{say(`graph_${name}`)}</span>
        <b>{value !== undefined && props.text(value)}</b>
      </figcaption>
      <div class="plot" data-top={props.top}>
        <svg
          viewBox={`0 0 ${length} 1`}
          preserveAspectRatio="none"
          role="img"
          aria-label={say(`graph_${name}`)}
          onClick={(event) => seek.to(depthAt(event))}
          onPointerMove={(event) => onPoint(depthAt(event))}
          onPointerLeave={() => onPoint(null)}
        >
          <polygon points={area} />
          <line class="even" x1={0} x2={length} y1={0.5} y2={0.5} />
          <polyline points={line} />
          {pointed !== null && <line class="even" x1={pointed} x2={pointed} y1={0} y2={1} />}
          <line class="now" x1={now} x2={now} y1={0} y2={1} />
        </svg>
        {mistakes.map((mistake) => (
          <button
            key={mistake.depth}
            type="button"
            class="mistake"
            style={{
              left: `${(100 * mistake.depth) / length}%`,
              bottom: percent(height(values.get(mistake.depth) ?? 0)),
            }}
            title={mistakeText(game, mistake)}
            aria-label={mistakeText(game, mistake)}
            onPointerEnter={() => onPoint(mistake.depth)}
            onPointerLeave={() => onPoint(null)}
            onClick={() => seek.to(mistake.depth)}
          />
        ))}
      </div>
    </figure>
  );
}

function progressText({ running, rough, winRates, total }: Review): string {
  const counts = { done: formatCount(winRates.length), total: formatCount(total) };
  if (running) return say("analysing", counts);
  if (winRates.length === total) return rough ? say("rough") : "";
  return say(winRates.length ? "partlyAnalysed" : "notAnalysed", counts);
}

export function Graphs({ board, review }: { board: Board; review: Review }): JSX.Element {
  const { game } = board;
  const { retry } = game.status;
  const [pointed, onPoint] = useState<number | null>(null);
  const { mistakes } = review;
  const rates = useMemo(() => byDepth(game, review.winRates), [game]);
  const leads = useMemo(() => byDepth(game, review.leads), [game]);
  const widest = [...leads.values()].reduce((most, lead) => Math.max(most, Math.abs(lead)), 1);
  const reach = Math.ceil(widest / LEAD_STEP) * LEAD_STEP;
  const depth = pointed ?? game.status.depth;
  // Its text names the better move, which would give away the answer to a retry.
  const mistake = !retry && mistakes.find((each) => each.depth === depth);
  const caption = mistake
    ? mistakeText(game, mistake)
    : progressText(review) || say("moveNumber", { number: game.rows[depth - 1]?.number ?? 0 });
  const shared = { board, pointed, onPoint };
  return (
    <section class="graph">
      <Plot
        {...shared}
        name="rate"
        values={rates}
        height={(rate) => rate}
        text={percent}
        top=""
        mistakes={[]}
      />
      <Plot
        {...shared}
        name="lead"
        values={leads}
        height={(lead) => 0.5 + lead / reach / 2}
        text={leadText}
        top={`±${reach}`}
        mistakes={retry ? [] : mistakes}
      />
      <p class={mistake ? "" : "muted"} title={caption}>
        {caption}
      </p>
    </section>
  );
}
