// The links to a friend's game, and its chat.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { AppState } from "../../../protocol/messages";
import { problemText } from "../../../protocol/problems";
import type { Link } from "../../../protocol/wire";
import { call } from "../../bridge";
import { amity, ChatBox, type CompanyProps, Line } from "../../company";
import { IconButton } from "../../controls";
import { useAnswer } from "../../useAnswer";
import { colorName } from "../../wording";
import { Notice, useAttempt } from "../forms/attempt";
import { Button, Fold, TextField } from "../forms/fields";
import { writeSetting } from "../forms/writes";

/** Another window, or a change of network, can alter them. */
const LOOKING_MS = 2000;
const MARGIN = 4;

function Code({ rows, label }: { rows: readonly string[]; label: string }): JSX.Element {
  const side = rows.length + 2 * MARGIN;
  const squares = rows.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : "")),
  );
  return (
    <svg class="code" viewBox={`0 0 ${side} ${side}`} role="img" aria-label={label}>
      <rect width={side} height={side} fill="#fff" />
      <path d={squares.join("")} fill="#000" />
    </svg>
  );
}

type Change = (method: "gos/invite" | "gos/withdraw", place?: number) => () => void;

function LinkRow({ link, change }: { link: Link; change: Change }): JSX.Element {
  const { place, url, code } = link;
  const name = place ? amity("toPlay", { color: colorName(place > 0 ? 1 : -1) }) : amity("toWatch");
  const [coded, setCoded] = useState(place !== 0);
  const copying = useAttempt(url);
  const about = { link: name };
  if (!url) {
    return (
      <div class="row">
        <span class="grow muted">{name}</span>
        <Button onClick={change("gos/invite", place)}>{amity("renew")}</Button>
      </div>
    );
  }
  return (
    <>
      <TextField label={name} value={url} readOnly>
        <IconButton
          icon={copying.succeeded ? "check" : "copy"}
          label={amity("copy", about)}
          onClick={() => copying.start(call("host/copy", { text: url }))}
        />
        {code.length > 0 && (
          <IconButton
            icon="device-mobile"
            label={amity("code", about)}
            pressed={coded}
            onClick={() => setCoded(!coded)}
          />
        )}
        <IconButton
          icon="trash"
          label={amity("withdraw", about)}
          onClick={change("gos/withdraw", place)}
        />
      </TextField>
      {copying.notice}
      {coded && code.length > 0 && <Code rows={code} label={amity("code", about)} />}
    </>
  );
}

/** They fold away once the friends have come, unless the host says otherwise. */
export function Links({ game, company, app }: CompanyProps & { app: AppState }): JSX.Element {
  const attempt = useAttempt();
  const [unfolded, setUnfolded] = useState<boolean>();
  const ref = { game: game.game };
  const { listen, publicUrl } = app.settings;
  const found = useAnswer(
    () => call("gos/links", ref),
    [ref, attempt.busy, company.side, listen, publicUrl, app.engine],
    LOOKING_MS,
  );
  const change: Change = (method, place) => () =>
    attempt.start(call(method, { ...ref, place: place as 0 | undefined }));
  const { links = [], reach = "machine", otherAddresses = [], fault, port = 0 } = found ?? {};
  const open = unfolded ?? (company.here.length < 2 && game.status.running);
  return (
    <Fold title={amity("links")} open={open} onToggle={setUnfolded}>
      {found && links.length === 0 && (
        <Notice
          kind={fault ? "error" : "info"}
          actions={<Button onClick={change("gos/invite")}>{amity("share")}</Button>}
        >
          {fault ? problemText(fault, app.language) : amity("notShared")}
        </Notice>
      )}
      {links.length > 0 && reach === "machine" && <Notice kind="warning">{amity(reach)}</Notice>}
      {links.map((link) => (
        <LinkRow key={link.place} link={link} change={change} />
      ))}
      {links.length > 0 && reach !== "machine" && <p class="hint">{amity(reach)}</p>}
      {otherAddresses.length > 0 && (
        <p class="hint prose">{amity("others", { addresses: otherAddresses.join(", ") })}</p>
      )}
      {(links.length > 0 || fault) && (
        <TextField
          label={amity("publicUrl")}
          hint={port ? amity("publicUrlHint", { port }) : undefined}
          value={publicUrl}
          placeholder="https://…"
          onCommit={(url) => attempt.start(writeSetting("publicUrl", url.trim() || undefined))}
        />
      )}
      {links.length > 0 && (
        <Button icon="debug-disconnect" onClick={() => attempt.start(call("gos/stopSharing", {}))}>
          {amity("stop")}
        </Button>
      )}
      {attempt.notice}
    </Fold>
  );
}

export function Chat(props: CompanyProps): JSX.Element {
  const { game, company } = props;
  const chat = useAnswer(() => call("gos/chat", { game: game.game }), [game.game, company.lines]);
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [chat]);
  return (
    <>
      <h2>{amity("chat")}</h2>
      <ul ref={list} class="chat prose" aria-label={amity("chat")}>
        {chat?.lines.map((said) => (
          <li>
            <Line game={game} said={said} />
          </li>
        ))}
      </ul>
      <ChatBox {...props} />
    </>
  );
}

/** On the home page, so that an open port is never out of sight. */
export function Sharing({ app }: { app: AppState }): JSX.Element | null {
  const attempt = useAttempt();
  const found = useAnswer(() => call("gos/sharing", {}), [attempt.busy, app.engine], LOOKING_MS);
  if (!found?.addresses.length) return attempt.notice;
  const stop = (): void => attempt.start(call("gos/stopSharing", {}));
  return (
    <Notice kind="info" actions={<Button onClick={stop}>{amity("stop")}</Button>}>
      {amity("sharing", { addresses: found.addresses.join(", ") })}
    </Notice>
  );
}
