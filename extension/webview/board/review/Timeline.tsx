// Stepping through the record, with the current comment.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { call } from "../../bridge";
import { Icon, IconButton } from "../../controls";
import { formatCount } from "../../wording";
import type { Board } from "../state/useBoard";
import { say } from "../words";

/** It keeps its height for the whole line, so that the board holds still from move to move. */
export function Comment({ board: { game } }: { board: Board }): JSX.Element | null {
  const { rows, status } = game;
  const commented = useMemo(() => rows.some((row) => row.comment || row.remark), [rows]);
  if (!commented && !status.comment) return null;
  return (
    <div key={status.node} class="comment" role="note" tabIndex={0} aria-label={say("comment")}>
      <Icon name="comment" />
      <p>{status.comment || rows[status.depth - 1]?.remark}</p>
    </div>
  );
}

export function Timeline({
  board: { game, seek, send, viewpoint, look },
}: {
  board: Board;
}): JSX.Element {
  const { rows, status } = game;
  const [atStart, atEnd] = [status.depth === 0, status.depth === rows.length];
  const [number, total] = [rows[status.depth - 1]?.number ?? 0, rows.at(-1)?.number ?? 0];
  return (
    <div class="timeline">
      <IconButton
        icon="debug-reverse-continue"
        label={say("first")}
        disabled={status.depth <= status.start}
        onClick={() => seek.to(status.start)}
      />
      <IconButton
        icon="chevron-left"
        label={say("back")}
        disabled={atStart}
        onClick={() => seek.by(-1)}
      />
      <IconButton
        icon="chevron-right"
        label={say("forward")}
        disabled={atEnd}
        onClick={() => seek.by(1)}
      />
      <IconButton
        icon="debug-continue"
        label={say("last")}
        disabled={atEnd}
        onClick={() => seek.to(rows.length)}
      />
      <input
        type="range"
        min={0}
        max={rows.length}
        value={status.depth}
        disabled={rows.length === 0}
        style={{ "--played": `${(100 * status.depth) / Math.max(rows.length, 1)}%` }}
        aria-label={say("timeline")}
        aria-valuetext={say("moveOf", { number, total })}
        onInput={({ currentTarget }) => seek.to(currentTarget.valueAsNumber)}
      />
      <span class="move-count muted" style={{ minWidth: `${2 * formatCount(total).length + 1}ch` }}>
        {`${formatCount(number)}/${formatCount(total)}`}
      </span>
      <IconButton
        icon="type-hierarchy-sub"
        label={say("showTree")}
        pressed={viewpoint.tree}
        onClick={() => look({ tree: !viewpoint.tree })}
      />
      {!status.onMainLine && (
        <button
          type="button"
          class="chip"
          title={say("toMainLine")}
          onClick={() => send(call("gos/gotoEnd", { game: game.game }))}
        >
          <Icon name="git-branch" />
          {say("variation")}
        </button>
      )}
    </div>
  );
}
