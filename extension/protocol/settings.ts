import { isViewKey } from "./viewKeys";
import { LADDER, type Preferences, type Profile } from "./wire";

export type Language = "en" | "zh";

/** The `gos.*` settings, as package.json declares them. */
export interface Settings {
  language: Language | "auto";
  defaultSavePath: string;
  nextViewKey: string;
  previousViewKey: string;
  followLastMove: boolean;
  moveNumbers: boolean;
  sound: boolean;
  playerName: string;
  mode: "pvp" | "pve";
  /** A level by name or by step, or "match" for the one that the player's record suggests. */
  difficulty: string;
  /** builtin, gtp, katago, or PROVIDER:MODEL. */
  opponent: string;
  unaided: boolean;
  thinkSeconds: number;
  threads: number;
  gtpCommand: string;
  analyst: "auto" | "builtin" | "katago";
  katagoPath: string;
  katagoModel: string;
  baseUrls: Record<string, string>;
  anthropicWorkspaceId: string;
  pythonPath: string;
  listen: string;
  publicUrl: string;
}

/** The provider whose models come from the editor, through `vscode.lm`. */
export const EDITOR_PROVIDER = "vscode";

const isText = (value: unknown): boolean => typeof value === "string";
const isFlag = (value: unknown): boolean => typeof value === "boolean";
const oneOf = (choices: readonly unknown[]) => (value: unknown) => choices.includes(value);

// VS Code only underlines a wrong value in settings.json, and hands it over all the same.
const CHECKS: Record<keyof Settings, (value: unknown) => boolean> = {
  language: oneOf(["auto", "en", "zh"]),
  defaultSavePath: isText,
  nextViewKey: isViewKey,
  previousViewKey: isViewKey,
  followLastMove: isFlag,
  moveNumbers: isFlag,
  sound: isFlag,
  playerName: isText,
  mode: oneOf(["pvp", "pve"]),
  difficulty: oneOf([
    "match",
    "pro",
    ...LADDER.flatMap(({ level, name }) => [level, name ?? level]),
  ]),
  opponent: isText,
  unaided: isFlag,
  thinkSeconds: (value) => typeof value === "number" && value > 0,
  threads: (value) => typeof value === "number" && Number.isInteger(value) && value >= 0,
  gtpCommand: isText,
  analyst: oneOf(["auto", "builtin", "katago"]),
  katagoPath: isText,
  katagoModel: isText,
  baseUrls: (value) => typeof value === "object" && !!value && Object.values(value).every(isText),
  anthropicWorkspaceId: isText,
  pythonPath: isText,
  listen: isText,
  publicUrl: isText,
};

export function checkedSettings(
  given: (key: keyof Settings) => unknown,
  usual: (key: keyof Settings) => unknown,
): Settings {
  const keys = Object.keys(CHECKS) as (keyof Settings)[];
  const entries = keys.map((key) => [key, CHECKS[key](given(key)) ? given(key) : usual(key)]);
  return Object.fromEntries(entries) as Settings;
}

export function languageOf({ language }: Settings, surroundings: string): Language {
  if (language !== "auto") return language;
  return surroundings.toLowerCase().startsWith("zh") ? "zh" : "en";
}

export function preferencesOf(
  settings: Settings,
  language: Language,
  trusted: boolean,
): Preferences {
  const { thinkSeconds: seconds, threads, analyst, katagoPath, katagoModel } = settings;
  const gtpCommand = trusted ? settings.gtpCommand : "";
  return { language, seconds, threads, gtpCommand, analyst, katagoPath, katagoModel, trusted };
}

export function profileOf(settings: Settings): Omit<Profile, "folder"> {
  const { playerName: name, mode, opponent: who, difficulty: level, unaided } = settings;
  const opponent = mode === "pve" ? { who, level, unaided } : {};
  return { name, opponent, listen: settings.listen, publicUrl: settings.publicUrl };
}
