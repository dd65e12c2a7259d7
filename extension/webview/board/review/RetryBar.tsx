// The bar of "Retry my mistakes": what is asked, and how the latest try compares.

import type { JSX } from "preact";

import type { Game } from "../../../protocol/game";
import type { Color, Retry, Retrying, Row } from "../../../protocol/wire";
import { call } from "../../bridge";
import { Icon, IconButton, StoneDot } from "../../controls";
import { colorName, moveText } from "../../wording";
import type { Board } from "../state/useBoard";
import { say } from "../words";

function retryText(game: Game, { tries, answered, posed, points }: Retry, row: Row): string {
  const latest = tries.at(-1);
  const [played, lost] = [moveText(game, row.point), points.toFixed(1)];
  if (!posed) return say("retryAway");
  const best = moveText(game, game.status.better);
  const answer = answered ? ` ${say("retryAnswer", { move: best })}` : "";
  if (!latest) return say("retryLost", { played, lost }) + (answer || ` ${say("retryAsk")}`);
  const [move, loses] = [moveText(game, latest.point), latest.points?.toFixed(1) ?? ""];
  if (!latest.grade) return say("retryJudging", { move });
  const verdict = say(`try_${latest.grade}`, { move, loses, played, lost });
  return latest.grade === "best" ? verdict : verdict + answer;
}

export function RetryBar({ board, retry }: { board: Board; retry: Retry }): JSX.Element {
  const { game, send } = board;
  const { side, at, count, row } = retry;
  const step = (step: Retrying["step"], side?: Color | 0): void =>
    send(call("gos/retry", { game: game.game, step, side }));
  return (
    <div class="bar retry" role="group" aria-label={say("retryTitle")}>
      {row?.player && <StoneDot color={row.player} />}
      <div class="words">
        <h2>
          {row ? say("retryCount", { at: at + 1, count, number: row.number }) : say("retryTitle")}
        </h2>
        <p role="status">{row ? retryText(game, retry, row) : say("retryNone")}</p>
      </div>
      <div class="actions">
        <select
          aria-label={say("retrySide")}
          value={side ?? 0}
          onChange={({ currentTarget }) => step("begin", Number(currentTarget.value) as Color | 0)}
        >
          <option value={1}>{colorName(1)}</option>
          <option value={-1}>{colorName(-1)}</option>
          <option value={0}>{say("bothSides")}</option>
        </select>
        <button type="button" disabled={!row} onClick={() => step("answer")}>
          <Icon name="lightbulb" />
          {say("showAnswer")}
        </button>
        <IconButton
          icon="chevron-left"
          label={say("previousMistake")}
          disabled={at === 0}
          onClick={() => step("back")}
        />
        <button type="button" class="primary" onClick={() => step("next")}>
          {say(at + 1 >= count ? "done" : "nextMistake")}
        </button>
        <IconButton icon="close" label={say("stopRetrying")} onClick={() => step("leave")} />
      </div>
    </div>
  );
}
