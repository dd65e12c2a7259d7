// A language model: its provider's address and key, its name, and a test of them.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { AppState } from "../../../protocol/messages";
import { PROVIDERS } from "../../../protocol/wire";
import { call } from "../../bridge";
import { IconButton } from "../../controls";
import { Notice, Objection, useAttempt } from "../forms/attempt";
import { Button, TextField } from "../forms/fields";
import { seatSettings } from "./seats";
import { text } from "../text";
import { writeSetting, written } from "../forms/writes";

type Provider = keyof typeof PROVIDERS;

export const isProvider = (kind: string): kind is Provider => Object.hasOwn(PROVIDERS, kind);

function Account(props: { app: AppState; provider: Provider; onKey: () => void }): JSX.Element {
  const { app, provider } = props;
  const attempt = useAttempt();
  const { baseUrl, needsKey } = PROVIDERS[provider];
  const keyed = app.keyed.includes(provider);
  const setAddress = (typed: string): void => {
    const addresses = { ...app.settings.baseUrls, [provider]: typed.trim() };
    if (!addresses[provider]) delete addresses[provider];
    attempt.start(writeSetting("baseUrls", addresses));
  };
  // A key is kept for the address in force when it is entered.
  const changeKey = (method: "host/setKey" | "host/removeKey") => () =>
    attempt.start(
      written()
        .then(() => call(method, { provider }))
        .then(props.onKey),
    );
  return (
    <>
      <TextField
        label={text("address")}
        value={app.settings.baseUrls[provider] ?? ""}
        placeholder={baseUrl || "https://…/v1"}
        onCommit={setAddress}
      />
      <div class="row" role="group" aria-label={text("key")}>
        <span class="grow">
          {text("key")}{" "}
          <span class="muted">
            {text(keyed ? "keySaved" : needsKey ? "keyMissing" : "keyOptional")}
          </span>
        </span>
        <Button onClick={changeKey("host/setKey")}>{text("setKey")}</Button>
        {keyed && (
          <IconButton
            icon="trash"
            label={text("removeKey")}
            onClick={changeKey("host/removeKey")}
          />
        )}
      </div>
      {provider === "anthropic" && (
        <TextField
          label={text("workspaceId")}
          hint={text("workspaceIdHint")}
          value={app.settings.anthropicWorkspaceId}
          placeholder="wrkspc_…"
          onCommit={(id) =>
            attempt.start(writeSetting("anthropicWorkspaceId", id.trim() || undefined))
          }
        />
      )}
      {attempt.notice}
    </>
  );
}

interface ModelProps {
  app: AppState;
  provider: string;
  model: string;
  onChange: (model: string) => void;
}

export function Model({ app, provider, model, onChange }: ModelProps): JSX.Element {
  const [keysEntered, setKeysEntered] = useState(0);
  const [listed, setListed] = useState<{ address?: string; models: string[] }>();
  const account = [seatSettings(app), keysEntered];
  const listing = useAttempt(account);
  const test = useAttempt([account, model]);
  const address = app.settings.baseUrls[provider];
  const models = listed && listed.address === address ? listed.models : undefined;
  const list = async (): Promise<void> => {
    await written();
    setListed({ address, models: await call("host/models", { provider }) });
  };
  const ask = async (): Promise<void> => {
    if (!model) throw new Objection(() => text("needModel"));
    await written();
    await call("host/testModel", { provider, model });
  };
  return (
    <div class="stack inset">
      {app.host === "web" && <p class="hint">{text("keysFromEnvironment")}</p>}
      {isProvider(provider) && app.host === "editor" && (
        <Account app={app} provider={provider} onKey={() => setKeysEntered((count) => count + 1)} />
      )}
      <TextField
        label={text("model")}
        value={model}
        placeholder={text("modelHint")}
        onCommit={onChange}
      >
        <IconButton
          icon="list-selection"
          label={text("listModels")}
          onClick={() => listing.start(list())}
        />
      </TextField>
      {listing.notice}
      {models?.length === 0 && <Notice kind="info">{text("noModels")}</Notice>}
      {!!models?.length && (
        <select
          aria-label={text("chooseModel", { count: models.length })}
          value={models.includes(model) ? model : ""}
          onChange={(event) => onChange(event.currentTarget.value)}
        >
          <option value="" disabled>
            {text("chooseModel", { count: models.length })}
          </option>
          {models.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      <Button icon="plug" busy={test.busy || listing.busy} onClick={() => test.start(ask())}>
        {text("test")}
      </Button>
      {test.succeeded && <Notice kind="pass">{text("connected")}</Notice>}
      {test.notice}
    </div>
  );
}
