// What the form keeps folded away: the rules, the clock, the names, and where the game is saved.

import type { JSX } from "preact";

import type { AppState } from "../../../protocol/messages";
import type { Color } from "../../../protocol/wire";
import { call } from "../../bridge";
import { colorName } from "../../wording";
import { CLOCK_FIELDS, modeOf, personName, type ClockDraft, type DraftProps } from "./draft";
import { FolderField, Select, TextField } from "../forms/fields";
import { text } from "../text";
import { useAnswer } from "../../useAnswer";

type FormProps = DraftProps & { app: AppState };

export const RULE_SETS = ["area", "chinese", "japanese", "aga"] as const;

export function RulesSelect({ draft, change }: DraftProps): JSX.Element {
  return (
    <Select
      label={text("rules")}
      hint={text(`${draft.rules}RulesHint`)}
      value={draft.rules}
      options={RULE_SETS.map((rules) => [rules, text(`${rules}Rules`)])}
      onChange={(rules) => change({ rules })}
    />
  );
}

function ClockFields({ draft: { clock }, change }: DraftProps): JSX.Element {
  const kinds = Object.keys(CLOCK_FIELDS) as ClockDraft["kind"][];
  return (
    <>
      <Select
        label={text("clock")}
        hint={clock.kind === "none" ? undefined : text(`${clock.kind}Hint`)}
        value={clock.kind}
        options={kinds.map((kind) => [kind, text(kind)])}
        onChange={(kind) => change({ clock: { ...clock, kind } })}
      />
      {clock.kind !== "none" && (
        <div class="columns even">
          {CLOCK_FIELDS[clock.kind].map((field) => (
            <TextField
              key={field}
              label={text(field)}
              value={clock[field]}
              onInput={(typed) => change({ clock: { ...clock, [field]: typed } })}
            />
          ))}
        </div>
      )}
    </>
  );
}

function Names({ app, draft, change }: FormProps): JSX.Element {
  const people: Color[] = modeOf(app, draft) !== "pvp" ? [-draft.computer as Color] : [1, -1];
  return (
    <div class="columns even">
      {people.map((color) => (
        <TextField
          key={color}
          label={people.length > 1 ? text("nameOf", { color: colorName(color) }) : text("yourName")}
          value={personName(app, draft, color)}
          onInput={(name) => change({ names: { ...draft.names, [color]: name } })}
        />
      ))}
    </div>
  );
}

export function RareOptions(props: FormProps): JSX.Element {
  const { app, draft, change } = props;
  const parent = draft.parent ?? app.saveFolder;
  const free = useAnswer(() => call("gos/freeName", { parent }), [parent, app.engine.stage]);
  return (
    <>
      <RulesSelect {...props} />
      <Select
        label={text("koRule")}
        hint={draft.koRule && text(`${draft.koRule}Hint`)}
        value={draft.koRule ?? "usual"}
        options={(["usual", "superko", "situational", "simple"] as const).map((rule) => [
          rule,
          text(rule),
        ])}
        onChange={(rule) => change({ koRule: rule === "usual" ? undefined : rule })}
      />
      <ClockFields {...props} />
      <Names {...props} />
      <TextField
        label={text("name")}
        value={draft.name ?? free?.name ?? ""}
        onInput={(name) => change({ name })}
      />
      <FolderField
        label={text("location")}
        hint={text("locationHint")}
        value={parent}
        onCommit={(parent) => change({ parent })}
      />
    </>
  );
}
