// Whose turn it is and what can be done about it, so that the game goes on without the sidebar.

import type { JSX } from "preact";

import type { Game } from "../../protocol/game";
import { problemText } from "../../protocol/problems";
import { call, language, seen } from "../bridge";
import { Icon, StoneDot } from "../controls";
import { colorName, playerName, term } from "../wording";
import { samePoint } from "./geometry/points";
import type { Board } from "./useBoard";
import { contentsText, hintText, pointName, say, turnText } from "./words";

const WORKING = {
  hint: "workingHint",
  estimate: "workingEstimate",
  dead: "workingDead",
  count: "workingDead",
} as const;

function detailText({ status, rows }: Game): string {
  const row = rows[status.depth - 1];
  const lead = status.estimate?.lead;
  if (status.working) return say(WORKING[status.working]);
  if (status.phase === "scoring") return say("scoring");
  if (status.hints[0]) return say("hint", { move: hintText(status.hints[0]) });
  if (lead)
    return say("lead", { color: colorName(lead > 0 ? 1 : -1), margin: Math.abs(lead).toFixed(1) });
  return row?.kind === "pass" && row.player ? say("passed", { color: colorName(row.player) }) : "";
}

/** The point being pointed at, and its group, with what lies off the slice counted. */
function Readout({ board }: { board: Board }): JSX.Element {
  const { game, pointer, subject } = board;
  if (!pointer) return <span class="readout" />;
  const group = samePoint(pointer, subject) ? board.group : null;
  const away = group?.liberties.filter((point) => !board.isOnShow(point)).length;
  return (
    <span class="readout muted">
      <span class="coordinates">{pointName(pointer, game.shape)}</span>
      {board.hasStone(pointer) && ` ${contentsText(game, pointer, group)}`}
      {away ? ` (${say("offSlice", { count: away })})` : ""}
    </span>
  );
}

function Actions({ board: { game, send } }: { board: Board }): JSX.Element {
  const { status } = game;
  const action = (
    label: string,
    request: () => Promise<unknown>,
    enabled = true,
    style = "",
  ): JSX.Element => (
    <button
      type="button"
      class={style}
      disabled={!enabled}
      // The second click of a double click would pass for the other player too.
      onClick={(event) => event.detail <= 1 && send(request())}
    >
      {label}
    </button>
  );
  if (status.phase === "scoring") {
    const open = !status.readOnly;
    return (
      <div key="scoring" class="actions">
        {action(say("accept"), () => call("gos/acceptScore", seen(game)), open, "primary")}
        {action(say("resume"), () => call("gos/resumePlay", seen(game)), open)}
      </div>
    );
  }
  const think = (): Promise<unknown> => call("gos/think", { game: game.game });
  return (
    <div key="playing" class="actions">
      {status.waiting && action(say(status.fault ? "retry" : "letMove"), think, true, "primary")}
      {action(term("pass"), () => call("gos/pass", seen(game)), status.canPlay)}
      {action(say("undo"), () => call("gos/undo", seen(game)), status.canUndo)}
    </div>
  );
}

export function StatusBar({ board }: { board: Board }): JSX.Element {
  const { game } = board;
  const { thinking, working, phase, result, toMove, readOnly } = game.status;
  const detail = detailText(game);
  return (
    <div class="status-bar">
      <span class="turn">
        {phase === "playing" && !result ? <StoneDot color={toMove} /> : <Icon name="law" />}
        {thinking === null ? turnText(game) : term("thinking", { name: playerName(thinking) })}
        {(thinking !== null || working) && <Icon name="loading" spin />}
      </span>
      {readOnly && (
        <span class="turn muted" title={problemText(readOnly, language())}>
          <Icon name="lock" />
          {say("readOnly")}
        </span>
      )}
      {detail && (
        <span class="detail" title={detail}>
          {detail}
        </span>
      )}
      <Readout board={board} />
      <Actions board={board} />
    </div>
  );
}
