export type Language = "en" | "zh";
export const LEVELS = ["easy", "normal", "hard", "master"] as const;
export type Level = (typeof LEVELS)[number];

/** The `gos.*` settings, as package.json declares them. */
export interface Settings {
  language: Language | "auto";
  defaultSavePath: string;
  nextViewKey: string;
  previousViewKey: string;
  followLastMove: boolean;
  moveNumbers: boolean;
  mode: "pvp" | "pve";
  difficulty: Level;
  /** builtin, gtp, or PROVIDER:MODEL. */
  opponent: string;
  unaided: boolean;
  thinkSeconds: number;
  threads: number;
  gtpCommand: string;
  baseUrls: Record<string, string>;
  pythonPath: string;
}

/** The provider whose models come from the editor, through `vscode.lm`. */
export const EDITOR_PROVIDER = "vscode";
