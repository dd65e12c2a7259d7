// The game's information, to read and to edit.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Game } from "../../../protocol/game";
import { call } from "../../bridge";
import { colorName, isPerson, term } from "../../wording";
import { Objection, useAttempt } from "../forms/attempt";
import { Button, Form, parseNumber, Select, TextField } from "../forms/fields";
import { RULE_SETS } from "../create/RareOptions";
import { text } from "../text";

type Info = Game["info"];
type Worded = Exclude<keyof Info, "komi" | "rules">;

/** The event, place and date, where the record names any. */
export function occasion({ event, place, date }: Info): string {
  return [event, place, date].filter(Boolean).join(" · ");
}

export function Information({ game, onClose }: { game: Game; onClose: () => void }): JSX.Element {
  const [changes, setChanges] = useState<Partial<Info>>({});
  const [typedKomi, setKomi] = useState<string>();
  const attempt = useAttempt([changes, typedKomi]);
  const info = { ...game.info, ...changes };
  const apply = async (): Promise<void> => {
    const komi = typedKomi === undefined ? info.komi : parseNumber(typedKomi);
    if (Number.isNaN(komi)) throw new Objection(() => text("badKomi"));
    const changed = JSON.stringify({ ...info, komi }) !== JSON.stringify(game.info);
    if (changed) await call("gos/setInfo", { game: game.game, info: { ...info, komi } });
    onClose();
  };
  const ofComputers = [
    !isPerson(game.status.black) && "blackName",
    !isPerson(game.status.white) && "whiteName",
  ];
  const field = (key: Worded, label: string, placeholder?: string): JSX.Element => (
    <TextField
      label={label}
      value={info[key]}
      placeholder={placeholder}
      disabled={ofComputers.includes(key)}
      onInput={(typed) => setChanges({ ...changes, [key]: typed })}
    />
  );
  const [black, white] = [{ color: colorName(1) }, { color: colorName(-1) }];
  return (
    <Form onSubmit={() => attempt.start(apply())}>
      <h2>{text("information")}</h2>
      <div class="columns">
        {field("blackName", text("nameOf", black))}
        {field("whiteName", text("nameOf", white))}
        {field("blackRank", text("rankOf", black))}
        {field("whiteRank", text("rankOf", white))}
      </div>
      {field("event", text("event"))}
      <div class="columns">
        {field("place", text("place"))}
        {field("date", text("date"), "YYYY-MM-DD")}
        <Select
          label={text("rules")}
          value={info.rules}
          options={RULE_SETS.map((rules) => [rules, text(`${rules}Rules`)])}
          onChange={(rules) => setChanges({ ...changes, rules })}
        />
        <TextField label={text("komi")} value={typedKomi ?? String(info.komi)} onInput={setKomi} />
      </div>
      {/* A game that is played here gets its result from the play. */}
      {(game.kind === "sgf" || (game.status.phase === "playing" && game.info.result !== "")) &&
        field("result", text("result"), text("example", { example: "B+3.5, W+R" }))}
      {game.encoding && (
        <div class="row">
          <span class="grow muted">{game.encoding.name}</span>
          <Button
            onClick={() => attempt.start(call("host/reopenWithEncoding", { game: game.game }))}
          >
            {text("reopenWithEncoding")}
          </Button>
        </div>
      )}
      <div class="stack footer">
        {attempt.notice}
        <div class="buttons">
          <Button primary disabled={!game.status.canEdit}>
            {text("apply")}
          </Button>
          <Button onClick={onClose}>{term("cancel")}</Button>
        </div>
      </div>
    </Form>
  );
}
