// What the board and the sidebar both show of a game with a friend: offers, and a line to say.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Game } from "../protocol/game";
import { translator } from "../protocol/text";
import type { Company, Said } from "../protocol/wire";
import { call, language } from "./bridge";
import "./company.css";
import { IconButton, isComposing } from "./controls";
import { FRIENDS } from "./text/friends";
import { seatName } from "./wording";

export const amity = translator(FRIENDS, language);

export interface CompanyProps {
  game: Game;
  company: Company;
  /** Shows the reason if the request is refused. */
  send: (request: Promise<unknown>) => void;
}

export function playerName({ status }: Game, player: number | undefined): string {
  if (player !== 1 && player !== -1) return amity("host");
  return seatName(player === 1 ? status.black : status.white, player);
}

export const speaks = ({ hosts, side }: Company): boolean => hosts || side.length > 0;
export const isPending = (it: Company): boolean => !!it.offer || it.accepted.length > 0;

/** What one side is waiting for from the other. */
export function Pending({ game, company, send }: CompanyProps): JSX.Element | null {
  const { offer: kind, offeredBy, accepted, side } = company;
  const asker = kind ? offeredBy[0] : accepted[0];
  if (!asker) return null;
  const [own, name] = [side.includes(asker), playerName(game, asker)];
  const answer = (agrees: boolean, label: string): JSX.Element => (
    <button
      key={label}
      type="button"
      class={agrees ? "primary" : undefined}
      onClick={() => kind && send(call("gos/answer", { game: game.game, kind, agrees }))}
    >
      {label}
    </button>
  );
  return (
    <div class="pending" role="status">
      <span>{own ? amity(kind ? "asked" : "awaited") : amity(kind ?? "accepts", { name })}</span>
      {kind && own && answer(false, amity("takeBack"))}
      {kind && !own && side.length > 0 && (
        <>
          {answer(true, amity("agree"))}
          {answer(false, amity("decline"))}
        </>
      )}
    </div>
  );
}

export function Line({ game, said }: { game: Game; said: Said }): JSX.Element {
  return (
    <>
      <bdi class="speaker">{playerName(game, said.player)}</bdi> <bdi>{said.text}</bdi>
    </>
  );
}

/** Words that could not be sent stay in the box. */
export function ChatBox({ game, send }: CompanyProps): JSX.Element {
  const [typed, setTyped] = useState("");
  const submit = (): void => {
    setTyped("");
    const saying = call("gos/say", { game: game.game, text: typed });
    saying.catch(() => setTyped((now) => now || typed));
    send(saying);
  };
  return (
    <div class="chat-box keeps-keys">
      <input
        type="text"
        maxLength={300}
        enterKeyHint="send"
        aria-label={amity("saySomething")}
        placeholder={amity("saySomething")}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && !isComposing(event) && submit()}
      />
      <IconButton icon="send" label={amity("send")} disabled={!typed.trim()} onClick={submit} />
    </div>
  );
}
