// Who is at a friend's game, what they ask, and the latest thing said.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import type { Color, Company } from "../../../protocol/wire";
import { call } from "../../bridge";
import { amity, ChatBox, isPending, Line, Pending, playerName, speaks } from "../../company";
import { Icon, StoneDot } from "../../controls";
import type { Board } from "../state/useBoard";

export function CompanyBar({ board, company }: { board: Board; company: Company }): JSX.Element {
  const { game, send } = board;
  const { side, here, watchers, lastLine, sequel } = company;
  const props = { game, company, send };
  useEffect(() => void (sequel && send(call("host/open", { path: sequel }))), [sequel]);
  const seat = (color: Color): JSX.Element => {
    const state = side.includes(color) ? "you" : here.includes(color) ? "here" : "away";
    return (
      <span class="seat">
        <StoneDot color={color} />
        <bdi>{playerName(game, color)}</bdi>
        <span class={state === "here" ? "here" : "muted"}>{amity(state)}</span>
      </span>
    );
  };
  return (
    <div class="company">
      {isPending(company) ? (
        <Pending {...props} />
      ) : (
        <div class="players" role="status">
          {seat(1)}
          {seat(-1)}
          {watchers > 0 && (
            <span class="seat muted" title={amity("watching", { count: watchers })}>
              <Icon name="eye" />
              {watchers}
            </span>
          )}
        </div>
      )}
      {speaks(company) && (
        <div class="talk">
          {lastLine && (
            <span class="heard" role="log" title={lastLine.text}>
              <Line game={game} said={lastLine} />
            </span>
          )}
          <ChatBox {...props} />
        </div>
      )}
    </div>
  );
}
