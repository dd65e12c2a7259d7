// Getting KataGo, or naming one's own with its network, and a test of them.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { AppState } from "../../../protocol/messages";
import { call } from "../../bridge";
import { Notice, useAttempt } from "../forms/attempt";
import { Button, TextField } from "../forms/fields";
import { text } from "../text";
import { writeSetting, written } from "../forms/writes";

export function GetKataGo({ onGot }: { onGot?: () => void }): JSX.Element {
  const { start, busy, notice } = useAttempt();
  const get = (): void => start(call("host/getKataGo", null).then((got) => got && onGot?.()));
  return (
    <>
      <Button icon="cloud-download" busy={busy} disabled={busy} onClick={get}>
        {text("getKataGo")}
      </Button>
      {notice}
    </>
  );
}

export function KataGo({ app: { settings, trusted } }: { app: AppState }): JSX.Element {
  const writing = useAttempt();
  const test = useAttempt([settings.katagoPath, settings.katagoModel, trusted]);
  const [found, setFound] = useState("");
  const ask = async (): Promise<void> => {
    await written();
    setFound((await call("gos/testKataGo", {})).text);
  };
  const field = (key: "katagoPath" | "katagoModel"): JSX.Element => (
    <TextField
      label={text(key)}
      value={settings[key]}
      placeholder={text(`${key}Hint`)}
      onCommit={(path) => writing.start(writeSetting(key, path.trim() || undefined))}
    />
  );
  return (
    <div class="stack inset">
      <GetKataGo />
      {field("katagoPath")}
      {field("katagoModel")}
      {writing.notice}
      {!trusted && <Notice kind="warning">{text("untrusted")}</Notice>}
      <Button icon="plug" busy={test.busy} disabled={!trusted} onClick={() => test.start(ask())}>
        {text("testKataGo")}
      </Button>
      {test.succeeded && <Notice kind="pass">{text("kataGoAnswered", { found })}</Notice>}
      {test.notice}
    </div>
  );
}
