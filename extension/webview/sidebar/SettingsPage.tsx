// The page behind the gear. It shows VS Code's own `gos.*` settings.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { AppState } from "../../protocol/messages";
import type { Settings } from "../../protocol/settings";
import { call } from "../bridge";
import { Notice, useAttempt } from "./attempt";
import { ModeSelect } from "./Create";
import { Checkbox, FolderField, parseNumber, Select, TextField } from "./fields";
import { defaultSeat, Opponent } from "./Opponent";
import { text } from "./text";

const SEAT_SETTINGS = { who: "opponent", level: "difficulty", unaided: "unaided" } as const;

export function SettingsPage({ app: saved }: { app: AppState }): JSX.Element {
  // VS Code can take seconds over a write, and a control must not spring back meanwhile.
  const [writes, setWrites] = useState<Partial<Settings>[]>([]);
  const settings = writes.reduce<Settings>((all, write) => ({ ...all, ...write }), saved.settings);
  const app = { ...saved, settings };
  const attempt = useAttempt();
  // Counts refused entries. As a key, it puts their fields back to the values in force.
  const [refusals, setRefusals] = useState(0);
  const [complaint, setComplaint] = useState<"badKey" | "badNumber">();
  const set = (key: keyof Settings, value: unknown): void => {
    setComplaint(undefined);
    const write = value === undefined ? {} : { [key]: value };
    setWrites((all) => [...all, write]);
    void attempt
      .run(call("host/setSetting", { key, value }))
      .then(() => setWrites((all) => all.filter((other) => other !== write)));
  };
  const refuse = (why: typeof complaint): void => {
    setComplaint(why);
    setRefusals(refusals + 1);
  };
  const keyField = (key: "nextViewKey" | "previousViewKey", other: string): JSX.Element => (
    <TextField
      label={text(key)}
      value={settings[key]}
      onCommit={(typed) =>
        [...typed].length === 1 && typed !== other ? set(key, typed) : refuse("badKey")
      }
    />
  );
  const numberField = (
    key: "thinkSeconds" | "threads",
    fits: (n: number) => boolean,
  ): JSX.Element => (
    <TextField
      label={text(key)}
      value={String(settings[key])}
      onCommit={(typed) =>
        fits(parseNumber(typed)) ? set(key, parseNumber(typed)) : refuse("badNumber")
      }
    />
  );
  const checkbox = (key: "followLastMove" | "moveNumbers"): JSX.Element => (
    <Checkbox label={text(key)} checked={settings[key]} onChange={(on) => set(key, on)} />
  );
  return (
    <div class="stack">
      {attempt.notice}
      <Select
        label={text("language")}
        value={settings.language}
        options={[
          ["auto", text("auto")],
          ["en", "English"],
          ["zh", "中文"],
        ]}
        onChange={(language) => set("language", language)}
      />
      <FolderField
        label={text("defaultSavePath")}
        value={settings.defaultSavePath}
        placeholder={app.saveFolder}
        onCommit={(path) => set("defaultSavePath", path.trim() || undefined)}
      />
      <h2>{text("board")}</h2>
      <div class="columns" key={`keys${refusals}`}>
        {keyField("nextViewKey", settings.previousViewKey)}
        {keyField("previousViewKey", settings.nextViewKey)}
      </div>
      {complaint === "badKey" && <Notice kind="error">{text(complaint)}</Notice>}
      <p class="muted">{text("keysHint")}</p>
      {checkbox("followLastMove")}
      {checkbox("moveNumbers")}
      <h2>{text("newGames")}</h2>
      <ModeSelect mode={settings.mode} onChange={(mode) => set("mode", mode)} />
      <Opponent
        app={app}
        seat={defaultSeat(app)}
        onChange={(change) => {
          for (const [field, key] of Object.entries(SEAT_SETTINGS)) {
            if (field in change) set(key, change[field as keyof typeof SEAT_SETTINGS]);
          }
        }}
      />
      <div class="columns" key={`numbers${refusals}`}>
        {numberField("thinkSeconds", (seconds) => seconds > 0)}
        {numberField("threads", (count) => Number.isInteger(count) && count >= 0)}
      </div>
      {complaint === "badNumber" && <Notice kind="error">{text(complaint)}</Notice>}
    </div>
  );
}
