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
}

/** The provider whose models come from the editor, through `vscode.lm`. */
export const EDITOR_PROVIDER = "vscode";
