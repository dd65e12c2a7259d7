// Black's win rate along the line on show. A click goes to that move.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { type Game, pointText } from "../../protocol/game";
import type { Mistake, Review } from "../../protocol/wire";
import { clamp } from "./geometry/points";
import { percent } from "./scene";
import type { Board } from "./useBoard";
import { say } from "./words";

interface Curve {
  /** By depth, in order. */
  rates: Map<number, number>;
  mistakes: Map<number, Mistake>;
}

function curveOf({ rows }: Game, review: Review): Curve {
  const rateOf = new Map(review.winRates);
  const mistakeOf = new Map(review.mistakes.map((mistake) => [mistake.node, mistake]));
  const curve: Curve = { rates: new Map(), mistakes: new Map() };
  [0, ...rows.map((row) => row.node)].forEach((node, depth) => {
    const [rate, mistake] = [rateOf.get(node), mistakeOf.get(node)];
    if (rate !== undefined) curve.rates.set(depth, rate);
    if (mistake) curve.mistakes.set(depth, mistake);
  });
  return curve;
}

export function WinRateGraph({ board, review }: { board: Board; review: Review }): JSX.Element {
  const { game, seek } = board;
  const [pointed, setPointed] = useState<number | null>(null);
  const { rates, mistakes } = useMemo(() => curveOf(game, review), [game]);
  const length = Math.max(game.rows.length, 1);
  const line = useMemo(
    () => [...rates].map(([depth, rate]) => `${depth},${1 - rate}`).join(" "),
    [rates],
  );
  const depths = [...rates.keys()];
  const area = `${depths[0] ?? 0},1 ${line} ${depths.at(-1) ?? 0},1`;
  const left = (depth: number): string => `${(100 * depth) / length}%`;
  const numberAt = (depth: number): number => game.rows[depth - 1]?.number ?? 0;

  const depthAt = (event: MouseEvent): number => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    return clamp(
      Math.round(((event.clientX - box.left) / box.width) * length),
      0,
      game.rows.length,
    );
  };
  const mistakeText = (depth: number, { loss, better }: Mistake): string =>
    say("mistake", { number: numberAt(depth), loss: percent(loss) }) +
    (better ? ` · ${say("better", { point: pointText(better) })}` : "");
  const caption = (depth: number): string => {
    const [rate, mistake] = [rates.get(depth), mistakes.get(depth)];
    if (mistake) return mistakeText(depth, mistake);
    return rate === undefined
      ? ""
      : say("rateAt", { number: numberAt(depth), rate: percent(rate) });
  };

  return (
    <figure class="graph">
      <figcaption>
        <span class="muted">
          {review.running
            ? say("analysing", { done: review.winRates.length, total: review.total })
            : say("graph")}
        </span>
        <span>{caption(pointed ?? game.status.depth)}</span>
      </figcaption>
      <div class="plot">
        <svg
          viewBox={`0 0 ${length} 1`}
          preserveAspectRatio="none"
          role="img"
          aria-label={say("graph")}
          onClick={(event) => seek.to(depthAt(event))}
          onPointerMove={(event) => setPointed(depthAt(event))}
          onPointerLeave={() => setPointed(null)}
        >
          <polygon points={area} />
          <line class="even" x1={0} x2={length} y1={0.5} y2={0.5} />
          <polyline points={line} />
          {pointed !== null && <line class="even" x1={pointed} x2={pointed} y1={0} y2={1} />}
          <line class="now" x1={game.status.depth} x2={game.status.depth} y1={0} y2={1} />
        </svg>
        {[...mistakes].map(([depth, mistake]) => (
          <button
            key={depth}
            type="button"
            class="mistake"
            style={{ left: left(depth), bottom: percent(rates.get(depth) ?? 0.5) }}
            title={mistakeText(depth, mistake)}
            aria-label={mistakeText(depth, mistake)}
            onClick={() => seek.to(depth)}
          />
        ))}
      </div>
    </figure>
  );
}
