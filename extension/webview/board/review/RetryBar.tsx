// The bar of "Retry my mistakes": what is asked, and how the latest try compares.

import type { JSX } from "preact";

import type { Game } from "../../../protocol/game";
import type { Color } from "../../../protocol/wire";
import { Icon, IconButton, StoneDot } from "../../controls";
import { colorName, moveText } from "../../wording";
import { gradeOf, type Placed } from "../state/mistakes";
import type { Board } from "../state/useBoard";
import type { Retry } from "../state/useRetry";
import { say } from "../words";

function retryText(game: Game, { tries, answered, posed }: Retry, mistake: Placed): string {
  const latest = tries.at(-1);
  const played = moveText(game, mistake.row.point);
  const lost = (latest?.verdict?.playedPoints ?? mistake.points).toFixed(1);
  if (!posed) return say("retryAway");
  const answer = answered ? ` ${say("retryAnswer", { move: moveText(game, mistake.better) })}` : "";
  if (!latest) return say("retryLost", { played, lost }) + (answer || ` ${say("retryAsk")}`);
  const move = moveText(game, latest.point);
  if (!latest.verdict) return say("retryJudging", { move });
  const grade = gradeOf(latest.point, mistake.row.point, latest.verdict);
  const loses = latest.verdict.points.toFixed(1);
  return say(`try_${grade}`, { move, loses, played, lost }) + (grade === "best" ? "" : answer);
}

export function RetryBar({ board, retry }: { board: Board; retry: Retry }): JSX.Element {
  const { game, viewpoint, look } = board;
  const { side, at } = viewpoint.retry!;
  const { mistake, count } = retry;
  const step = (by: number): void => look({ retry: { side, at: at + by } });
  const close = (): void => look({ retry: null });
  const last = at + 1 >= count;
  return (
    <div class="bar retry" role="group" aria-label={say("retryTitle")}>
      {mistake && <StoneDot color={mistake.player} />}
      <div class="words">
        <h2>
          {mistake
            ? say("retryCount", { at: at + 1, count, number: mistake.row.number })
            : say("retryTitle")}
        </h2>
        <p role="status">{mistake ? retryText(game, retry, mistake) : say("retryNone")}</p>
      </div>
      <div class="actions">
        <select
          aria-label={say("retrySide")}
          value={side ?? 0}
          onChange={({ currentTarget: { value } }) =>
            look({ retry: { side: (Number(value) as Color | 0) || null, at: 0 } })
          }
        >
          <option value={1}>{colorName(1)}</option>
          <option value={-1}>{colorName(-1)}</option>
          <option value={0}>{say("bothSides")}</option>
        </select>
        <button type="button" disabled={!mistake} onClick={retry.answer}>
          <Icon name="lightbulb" />
          {say("showAnswer")}
        </button>
        <IconButton
          icon="chevron-left"
          label={say("previousMistake")}
          disabled={at === 0}
          onClick={() => step(-1)}
        />
        <button type="button" class="primary" onClick={() => (last ? close() : step(1))}>
          {say(last ? "done" : "nextMistake")}
        </button>
        <IconButton icon="close" label={say("stopRetrying")} onClick={close} />
      </div>
    </div>
  );
}
