// Choosing who takes a seat, and how strong.

import type { JSX } from "preact";

import type { AppState } from "../../../protocol/messages";
import { EDITOR_PROVIDER } from "../../../protocol/settings";
import { LADDER, PROVIDERS, type Seat } from "../../../protocol/wire";
import { amity } from "../../company";
import { levelName, stepOf, term } from "../../wording";
import { Notice, useAttempt } from "../forms/attempt";
import { Checkbox, Select, TextField } from "../forms/fields";
import { GetKataGo, KataGo } from "./KataGo";
import { isProvider, Model } from "./Model";
import { hasLevels, isModel, MATCH_ME, splitWho } from "./seats";
import { text } from "../text";
import { writeSetting } from "../forms/writes";

interface OpponentProps {
  app: AppState;
  seat: Seat;
  onChange: (change: Seat) => void;
  /** Offers a person too. */
  anyone?: boolean;
  /** The level that "Match me" stands for, where the board is known. */
  matched?: string;
}

export function LevelSelect(props: {
  level: string | undefined;
  matched?: string;
  hint?: string;
  onChange: (level: string) => void;
}): JSX.Element {
  const { level, matched } = props;
  const steps = LADDER.map(({ name, level }, step) => {
    const number = term("step", { number: step + 1 });
    return [name ?? level, name ? `${number} · ${term(name)}` : number] as const;
  });
  const matchMe = matched ? text("matchMeAt", { level: levelName(matched) }) : text("matchMe");
  return (
    <Select
      label={text("difficulty")}
      hint={props.hint}
      value={
        level === MATCH_ME || level === "pro" ? level : (steps[stepOf(level)]?.[0] ?? "normal")
      }
      options={[[MATCH_ME, matchMe], ...steps, ["pro", text("pro")]]}
      onChange={props.onChange}
    />
  );
}

function GtpCommand({ app }: { app: AppState }): JSX.Element {
  const attempt = useAttempt();
  return (
    <>
      <TextField
        label={text("gtpCommand")}
        value={app.settings.gtpCommand}
        placeholder={text("example", { example: "gnugo --mode gtp" })}
        onCommit={(command) => attempt.start(writeSetting("gtpCommand", command))}
      />
      {!app.trusted && <Notice kind="warning">{text("untrusted")}</Notice>}
      {attempt.notice}
    </>
  );
}

export function Opponent({ app, seat, onChange, anyone, matched }: OpponentProps): JSX.Element {
  const [kind, model] = splitWho(seat.who);
  const kinds: [string, string][] = anyone
    ? [
        ["human", text("person")],
        ["friend", amity("friend")],
      ]
    : [];
  kinds.push(["builtin", text("builtin")], ["katago", text("katago")]);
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
      <Select
        label={text(anyone ? "playedBy" : "opponent")}
        value={kind}
        options={kinds}
        onChange={choose}
      />
      {isModel(seat) && (
        <Model
          key={kind}
          app={app}
          provider={kind}
          model={model}
          onChange={(name) => onChange({ who: `${kind}:${name.trim()}` })}
        />
      )}
      {kind === "katago" && <KataGo app={app} />}
      {kind === "gtp" && <GtpCommand app={app} />}
      {hasLevels(seat) && (
        <LevelSelect
          level={seat.level}
          matched={matched}
          onChange={(level) => onChange({ level })}
        />
      )}
      {kind === "builtin" && seat.level === "pro" && <GetKataGo />}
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
