// Whose turn it is and what can be done about it, so that the game goes on without the sidebar.

import type { JSX } from "preact";

import { pointLabel } from "../../../protocol/names";
import { problemText } from "../../../protocol/problems";
import { call, language } from "../../bridge";
import { Icon, IconButton, StoneDot } from "../../controls";
import { colorName, formatCount, term, thinkerName } from "../../wording";
import { Action } from "./Action";
import { pass, undo } from "../input/clicks";
import { Clocks } from "./Clocks";
import { samePoint } from "../geometry/points";
import { hintAt, moveAt } from "../paint/scene";
import { spans } from "../state/tools";
import type { Board } from "../state/useBoard";
import { contentsText, hintText, say, turnText } from "../words";

const WORKING = { hint: "workingHint", estimate: "workingEstimate" } as const;

function detailText({ game, pointer, hasStone, focus, tool }: Board): string {
  const { status, rows } = game;
  const { working, hints } = status;
  const row = rows[status.depth - 1];
  const instead = pointer && !hasStone(pointer) ? moveAt(game, pointer)?.instead : status.replaces;
  const pointed = hintAt(game, pointer);
  const lead = status.estimate?.lead;
  if (focus.choosing) return say(focus.anchor ? "secondCorner" : "firstCorner");
  if (spans(tool)) return say(focus.anchor ? "arrowEnd" : "arrowStart");
  if (status.retry || (tool ?? "play") !== "play") return "";
  if (focus.aimed && status.playsAs) return say("tapAgain");
  if (pointed) return say("addLine", { move: hintText(game, pointed) });
  if (instead && row) return say("instead", { number: row.number });
  if (status.adviceFault) return problemText(status.adviceFault, language(), game);
  if (hints[0]) return say("hint", { move: hintText(game, hints[0]) });
  if (working === "hint" || working === "estimate") return say(WORKING[working]);
  if (lead)
    return say("lead", {
      color: colorName(lead > 0 ? 1 : -1),
      margin: formatCount(Math.round(Math.abs(lead) * 10) / 10),
    });
  return row?.kind === "pass" && row.player ? say("passed", { color: colorName(row.player) }) : "";
}

/** The point being pointed at, and its group, with what lies off the slice counted. */
export function Readout({ board }: { board: Board }): JSX.Element {
  const { game, pointer, subject } = board;
  if (!pointer?.length || hintAt(game, pointer)) return <span class="readout" />;
  const group = samePoint(pointer, subject) ? board.group : null;
  const away = group?.liberties.filter((point) => !board.isOnShow(point)).length;
  return (
    <span class="readout muted">
      <span class="coordinates">{pointLabel(game, pointer)}</span>
      {!board.topology.isOpen(pointer) && ` ${say("closed")}`}
      {board.hasStone(pointer) && ` ${contentsText(game, pointer, group)}`}
      {away ? ` (${say("offSlice", { count: away })})` : ""}
    </span>
  );
}

/** Undo is the last, so that it stays under the pointer whatever comes and goes beside it. */
function Actions({ board }: { board: Board }): JSX.Element {
  const { game, send } = board;
  const { status } = game;
  const named = { game: game.game };
  return (
    <div class="actions">
      {status.waiting && (
        <Action primary onClick={() => send(call("gos/think", named))}>
          {say(status.fault ? "retry" : "letMove")}
        </Action>
      )}
      {status.mayResign.length > 0 && game.kind === "folder" && (
        <IconButton
          icon="flag"
          label={say("resign")}
          onClick={() => send(call("host/resign", named))}
        />
      )}
      <Action name="pass" disabled={!status.playsAs} onClick={() => pass(board)}>
        {term("pass")}
      </Action>
      <button type="button" disabled={!status.canUndo} onClick={() => undo(board)}>
        {say("undo")}
      </button>
    </div>
  );
}

export function StatusBar({ board }: { board: Board }): JSX.Element {
  const { game } = board;
  const { thinking, working, phase, result, toMove, readOnly } = game.status;
  const detail = detailText(board);
  return (
    <div class="status-bar">
      <span class="turn">
        {phase === "playing" && !result ? <StoneDot color={toMove} /> : <Icon name="law" />}
        {thinking === null ? turnText(game) : term("thinking", { name: thinkerName(game.status) })}
        {(thinking !== null || working) && <Icon name="loading" spin />}
      </span>
      {readOnly && (
        <span class="turn muted" title={problemText(readOnly, language())}>
          <Icon name="lock" />
          {say("readOnly")}
        </span>
      )}
      <span class="detail" title={detail}>
        {detail}
      </span>
      <Readout board={board} />
      <Clocks board={board} />
      <Actions board={board} />
    </div>
  );
}
