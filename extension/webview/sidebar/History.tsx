// The moves of the line on show. Only the rows in sight are in the page.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Row } from "../../protocol/wire";
import { Icon, StoneDot } from "../controls";
import { colorName, rowText } from "../wording";
import { ROW_HEIGHT, rowWindow, scrollToShow } from "./rowWindow";
import { goTo, type SectionProps } from "./section";
import { text } from "./text";

function Details({ row }: { row: Row }): JSX.Element {
  return (
    <>
      <span class="number">{(row.kind === "play" || row.kind === "pass") && row.number}</span>
      {row.player && <StoneDot color={row.player} />}
      {row.player && <span class="visually-hidden">{colorName(row.player)}</span>}
      <span class="clipped point">{rowText(row)}</span>
      {row.captured > 0 && <span class="muted">{text("captured", { count: row.captured })}</span>}
      {row.fallback && <span class="badge">{text("fallback")}</span>}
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
  const [view, setView] = useState({ top: 0, height: 0 });
  const measure = (): void => {
    if (list.current) setView({ top: list.current.scrollTop, height: list.current.clientHeight });
  };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(list.current!);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const element = list.current!;
    element.scrollTop = scrollToShow(depth - 1, element.scrollTop, element.clientHeight);
    measure();
  }, [depth, view.height]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const page = Math.floor(view.height / ROW_HEIGHT);
    const steps: Partial<Record<string, number>> = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -page,
      PageDown: page,
      Home: -rows.length,
      End: rows.length,
    };
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const row = rows[Math.min(depth + step, rows.length) - 1];
    attempt.start(goTo(game, row ?? { node: 0, point: null }));
  };

  const [first, last] = rowWindow(view.top, view.height, rows.length);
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
    >
      {rows.length === 0 && <p class="muted">{text("noMoves")}</p>}
      <div
        style={{ height: `${rows.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}
      >
        {rows.slice(first, last).map((row, offset) => {
          const place = first + offset + 1;
          return (
            <div
              key={row.node}
              id={`row-${place}`}
              class={`entry${place > depth ? " ahead" : ""}`}
              role="option"
              title={row.remark || undefined}
              aria-selected={place === depth}
              aria-posinset={place}
              aria-setsize={rows.length}
              onClick={() => attempt.start(goTo(game, row))}
            >
              <Details row={row} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
