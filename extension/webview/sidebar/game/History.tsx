// The moves of the line on show. Only the rows in sight are in the page.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Game } from "../../../protocol/game";
import type { Row } from "../../../protocol/wire";
import { Icon, StoneDot } from "../../controls";
import { colorName, rowLabel } from "../../wording";
import { PointText } from "./PointText";
import { rowHeight, rowWindow, scrollToShow } from "./rowWindow";
import { goTo, preview, type SectionProps } from "./section";
import { text } from "../text";

function Details({ game, row }: { game: Game; row: Row }): JSX.Element {
  return (
    <>
      <span class="number">{(row.kind === "play" || row.kind === "pass") && row.number}</span>
      {row.player && <StoneDot color={row.player} />}
      {row.player && <span class="visually-hidden">{colorName(row.player)}</span>}
      <PointText label={rowLabel(game, row)} />
      {row.captured > 0 && (
        <span class="clipped muted">{text("captured", { count: row.captured })}</span>
      )}
      {row.fallback && <span class="clipped badge">{text("fallback")}</span>}
      <span class="clipped grow muted">{row.remark || row.comment.slice(0, 200)}</span>
      {row.alternatives > 0 && (
        <span title={text("hasVariations")}>
          <Icon name="git-branch" />
        </span>
      )}
    </>
  );
}

export function History({ game, attempt }: SectionProps): JSX.Element {
  const { rows } = game;
  const { depth } = game.status;
  const list = useRef<HTMLDivElement>(null);
  const [view, setView] = useState({ top: 0, height: 0, width: 0 });
  const measure = (): void => {
    if (!list.current) return;
    const { scrollTop: top, clientHeight: height, clientWidth: width } = list.current;
    setView({ top, height, width });
  };
  const each = useMemo(() => {
    const labels = rows.filter(({ kind }) => kind === "play").map((row) => rowLabel(game, row));
    return rowHeight(labels, view.width);
  }, [rows, view.width]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(list.current!);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const element = list.current!;
    element.scrollTop = scrollToShow(depth - 1, element.scrollTop, element.clientHeight, each);
    measure();
  }, [depth, view.height, each]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const page = Math.floor(view.height / each);
    const steps: Partial<Record<string, number>> = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -page,
      PageDown: page,
      Home: game.status.start - depth,
      End: rows.length,
    };
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const row = rows[Math.min(depth + step, rows.length) - 1];
    attempt.start(goTo(game, row ?? { node: 0, point: null }));
  };

  const [first, last] = rowWindow(view.top, view.height, rows.length, each);
  return (
    <div
      ref={list}
      class="history"
      role="listbox"
      tabIndex={0}
      aria-label={text("history")}
      aria-activedescendant={depth ? `row-${depth}` : undefined}
      onScroll={measure}
      onKeyDown={onKeyDown}
      onPointerLeave={() => preview(game, null)}
    >
      {rows.length === 0 && <p class="muted">{text("noMoves")}</p>}
      <div style={{ height: `${rows.length * each}px`, paddingTop: `${first * each}px` }}>
        {rows.slice(first, last).map((row, offset) => {
          const place = first + offset + 1;
          return (
            <div
              key={row.node}
              id={`row-${place}`}
              class={`entry${place > depth ? " ahead" : ""}`}
              style={{ height: `${each}px` }}
              role="option"
              title={row.remark || undefined}
              aria-selected={place === depth}
              aria-posinset={place}
              aria-setsize={rows.length}
              onPointerEnter={() => preview(game, row.point)}
              onClick={() => attempt.start(goTo(game, row))}
            >
              <Details game={game} row={row} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
