// The page behind the gear. It shows VS Code's own `gos.*` settings.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { AppState } from "../../protocol/messages";
import type { Settings } from "../../protocol/settings";
import { BOARD_KEYS, isViewKey } from "../../protocol/viewKeys";
import type { Seat } from "../../protocol/wire";
import { Notice, useAttempt } from "./forms/attempt";
import { ModeSelect } from "./create/Create";
import { Checkbox, FolderField, parseNumber, Select, TextField } from "./forms/fields";
import { KataGo } from "./players/KataGo";
import { Opponent } from "./players/Opponent";
import { defaultSeat } from "./players/seats";
import { text } from "./text";
import { writeSetting } from "./forms/writes";

export function SettingsPage({ app }: { app: AppState }): JSX.Element {
  const { settings } = app;
  const attempt = useAttempt();
  // Counts refused entries. As a key, it puts their fields back to the values in force.
  const [refusals, setRefusals] = useState(0);
  const [complaint, setComplaint] = useState<"badKey" | "badNumber">();
  const set = <Key extends keyof Settings>(key: Key, value: Settings[Key] | undefined): void => {
    setComplaint(undefined);
    attempt.start(writeSetting(key, value));
  };
  const refuse = (why: typeof complaint): void => {
    setComplaint(why);
    setRefusals(refusals + 1);
  };
  const setSeat = ({ who, level, unaided }: Seat): void => {
    if (who !== undefined) set("opponent", who);
    if (level !== undefined) set("difficulty", level);
    if (unaided !== undefined) set("unaided", unaided);
  };
  const keyField = (key: "nextViewKey" | "previousViewKey", other: string): JSX.Element => (
    <TextField
      label={text(key)}
      value={settings[key]}
      onCommit={(typed) => {
        const small = typed.toLowerCase();
        if (isViewKey(small) && small !== other) set(key, small);
        else refuse("badKey");
      }}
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
  const checkbox = (key: "followLastMove" | "moveNumbers" | "sound"): JSX.Element => (
    <Checkbox label={text(key)} checked={settings[key]} onChange={(on) => set(key, on)} />
  );
  const general = (
    <>
      {attempt.notice}
      <Select
        label={text("language")}
        value={settings.language}
        options={[
          ["auto", text(app.host === "editor" ? "auto" : "autoInBrowser")],
          ["en", "English"],
          ["zh", "中文"],
        ]}
        onChange={(language) => set("language", language)}
      />
      {app.host === "editor" && (
        <FolderField
          label={text("defaultSavePath")}
          value={settings.defaultSavePath}
          placeholder={app.saveFolder}
          onCommit={(path) => set("defaultSavePath", path.trim() || undefined)}
        />
      )}
      <h2>{text("board")}</h2>
      <div class="columns" key={`keys${refusals}`}>
        {keyField("nextViewKey", settings.previousViewKey)}
        {keyField("previousViewKey", settings.nextViewKey)}
      </div>
      {complaint === "badKey" && (
        <Notice kind="error">{text(complaint, { keys: BOARD_KEYS })}</Notice>
      )}
      <p class="hint">{text("keysHint")}</p>
      {checkbox("followLastMove")}
      {checkbox("moveNumbers")}
      {checkbox("sound")}
    </>
  );
  const name = (
    <TextField
      label={text("yourName")}
      value={settings.playerName}
      onCommit={(name) => set("playerName", name.trim() || undefined)}
    />
  );
  if (app.host === "guest") {
    return (
      <div class="stack">
        {name}
        {general}
      </div>
    );
  }
  return (
    <div class="stack">
      {general}
      <h2>{text("newGames")}</h2>
      {name}
      <ModeSelect
        modes={["pvp", "pve"]}
        mode={settings.mode}
        onChange={(mode) => set("mode", mode)}
      />
      <Opponent app={app} seat={defaultSeat(app)} onChange={setSeat} />
      <div class="columns" key={`numbers${refusals}`}>
        {numberField("thinkSeconds", (seconds) => seconds > 0)}
        {numberField("threads", (count) => Number.isInteger(count) && count >= 0)}
      </div>
      {complaint === "badNumber" && <Notice kind="error">{text(complaint)}</Notice>}
      <h2>{text("analysis")}</h2>
      <Select
        label={text("analyst")}
        hint={text("analystHint")}
        value={settings.analyst}
        options={(["auto", "builtin", "katago"] as const).map((it) => [
          it,
          text(it === "auto" ? "bestAnalyst" : it),
        ])}
        onChange={(analyst) => set("analyst", analyst)}
      />
      {settings.analyst !== "builtin" && settings.opponent !== "katago" && <KataGo app={app} />}
    </div>
  );
}
