// Choosing the computer opponent, and connecting to its provider.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { AppState } from "../../protocol/messages";
import { EDITOR_PROVIDER, LEVELS, type Level } from "../../protocol/settings";
import { PROVIDERS, type Seat } from "../../protocol/wire";
import { call } from "../bridge";
import { IconButton } from "../controls";
import { term } from "../wording";
import { Notice, useAttempt } from "./attempt";
import { Button, Checkbox, Select, TextField } from "./fields";
import { text } from "./text";

type Provider = keyof typeof PROVIDERS;

interface OpponentProps {
  app: AppState;
  seat: Seat;
  onChange: (change: Seat) => void;
}

const isProvider = (kind: string): kind is Provider => Object.hasOwn(PROVIDERS, kind);

/** Model names may hold colons themselves, as Ollama's do. */
function splitWho(who = "builtin"): [kind: string, model: string] {
  const [kind = "", ...rest] = who.split(":");
  return [kind, rest.join(":")];
}

export function isModel(seat: Seat): boolean {
  return seat.who?.includes(":") ?? false;
}

export function lacksModel(seat: Seat): boolean {
  return isModel(seat) && !splitWho(seat.who)[1].trim();
}

export function defaultSeat({ settings }: AppState): Seat {
  return { who: settings.opponent, level: settings.difficulty, unaided: settings.unaided };
}

export function Opponent({ app, seat, onChange }: OpponentProps): JSX.Element {
  const [kind] = splitWho(seat.who);
  const kinds: [string, string][] = [["builtin", text("builtin")]];
  if (app.hasEditorModels) kinds.push([EDITOR_PROVIDER, text("editorModels")]);
  for (const [name, { label }] of Object.entries(PROVIDERS)) {
    kinds.push([name, name === "compatible" ? text("compatible") : label]);
  }
  kinds.push(["gtp", text("gtp")]);
  if (!kinds.some(([name]) => name === kind)) kinds.push([kind, kind]);
  const choose = (chosen: string): void =>
    onChange({ who: isProvider(chosen) || chosen === EDITOR_PROVIDER ? `${chosen}:` : chosen });
  return (
    <>
      <Select label={text("opponent")} value={kind} options={kinds} onChange={choose} />
      {isModel(seat) && <Model key={kind} app={app} seat={seat} onChange={onChange} />}
      {kind === "gtp" ? (
        <GtpCommand app={app} />
      ) : (
        <Select
          label={text("difficulty")}
          value={(seat.level || "normal") as Level}
          options={LEVELS.map((level) => [level, term(level)] as const)}
          onChange={(level) => onChange({ level })}
        />
      )}
      {isModel(seat) && (
        <Checkbox
          label={text("unaided")}
          checked={seat.unaided ?? false}
          onChange={(unaided) => onChange({ unaided })}
        />
      )}
    </>
  );
}

function GtpCommand({ app }: { app: AppState }): JSX.Element {
  const attempt = useAttempt();
  return (
    <>
      <TextField
        label={text("gtpCommand")}
        value={app.settings.gtpCommand}
        placeholder="gnugo --mode gtp"
        onCommit={(value) => attempt.start(call("host/setSetting", { key: "gtpCommand", value }))}
      />
      {!app.trusted && <Notice kind="warning">{text("untrusted")}</Notice>}
      {attempt.notice}
    </>
  );
}

function Account({ app, provider }: { app: AppState; provider: Provider }): JSX.Element {
  const attempt = useAttempt();
  const { baseUrl, needsKey } = PROVIDERS[provider];
  const keyed = app.keyed.includes(provider);
  const setAddress = (typed: string): void => {
    const value = { ...app.settings.baseUrls, [provider]: typed.trim() || undefined };
    attempt.start(call("host/setSetting", { key: "baseUrls", value }));
  };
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
        <Button onClick={() => attempt.start(call("host/setKey", { provider }))}>
          {text("setKey")}
        </Button>
        {keyed && (
          <IconButton
            icon="trash"
            label={text("removeKey")}
            onClick={() => attempt.start(call("host/removeKey", { provider }))}
          />
        )}
      </div>
      {attempt.notice}
    </>
  );
}

function Model({ app, seat, onChange }: OpponentProps): JSX.Element {
  const [provider, model] = splitWho(seat.who);
  const [models, setModels] = useState<string[] | null>(null);
  const [answered, setAnswered] = useState<string | null>(null);
  const attempt = useAttempt();
  const setModel = (name: string): void => onChange({ who: `${provider}:${name.trim()}` });
  const test = async (): Promise<void> => {
    setAnswered(null);
    if (await attempt.run(call("host/testModel", { provider, model }))) setAnswered(model);
  };
  return (
    <div class="stack inset">
      {isProvider(provider) && <Account app={app} provider={provider} />}
      <TextField
        label={text("model")}
        value={model}
        placeholder={text("modelHint")}
        onCommit={setModel}
      >
        <IconButton
          icon="list-selection"
          label={text("listModels")}
          onClick={() => attempt.start(call("host/models", { provider }).then(setModels))}
        />
      </TextField>
      {models?.length === 0 && <Notice kind="info">{text("noModels")}</Notice>}
      {!!models?.length && (
        <select
          aria-label={text("chooseModel", { count: models.length })}
          value={models.includes(model) ? model : ""}
          onChange={(event) => setModel(event.currentTarget.value)}
        >
          <option value="" disabled>
            {text("chooseModel", { count: models.length })}
          </option>
          {models.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      <Button
        icon="plug"
        busy={attempt.busy}
        onClick={() => (lacksModel(seat) ? setAnswered("") : void test())}
      >
        {text("test")}
      </Button>
      {answered === model && <Notice kind="info">{text(model ? "connected" : "needModel")}</Notice>}
      {attempt.notice}
    </div>
  );
}
