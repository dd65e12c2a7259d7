// What the host and its webviews say to each other.

import type { Language, Settings } from "./settings";
import type {
  Change,
  Export,
  GameRef,
  NewGame,
  NewRecord,
  Point,
  Problem,
  Requests,
  Sequel,
  Snapshot,
  Syllabus,
} from "./wire";

export type ViewName = "crystal" | "2d" | "3d" | "matrix" | "overview";
export type Page = "home" | "create" | "settings" | "game";
export type ExportFormat = "sgf" | "svg" | "json" | "html";

export interface RecentGame {
  path: string;
  name: string;
  shape: Point;
  missing: boolean;
  /** A file, which the engine's list of games lacks. */
  record?: boolean;
}

/** A file that cannot be opened as a board. */
export interface Refusal {
  game: string;
  problem: Problem;
}

export interface EngineState {
  stage: "installing" | "starting" | "ready" | "failed";
  /** The second part of the set-up: the search and the providers' libraries. */
  extras: "installing" | "compiling" | "ready" | "failed";
  /** How much of the search is compiled, from 0 to 1, once that is known. */
  compiled?: number;
  problem: Problem | null;
}

export interface AppState {
  /** VS Code, a browser under `gos web`, or one that came by a friend's link. */
  host: "editor" | "web" | "guest";
  language: Language;
  settings: Settings;
  engine: EngineState;
  recent: RecentGame[];
  /** Where a new game goes unless the player says otherwise. */
  saveFolder: string;
  /** The providers that have a key for their present address. Keys stay in the host. */
  keyed: string[];
  hasEditorModels: boolean;
  trusted: boolean;
}

/** The engine's methods that a webview may call. None of them takes a path to write. */
const WEBVIEW_REQUESTS = [
  "gos/describe",
  "gos/freeName",
  "gos/sync",
  "gos/play",
  "gos/pass",
  "gos/undo",
  "gos/resign",
  "gos/acceptScore",
  "gos/resumePlay",
  "gos/goto",
  "gos/gotoEnd",
  "gos/promote",
  "gos/delete",
  "gos/comment",
  "gos/setSeat",
  "gos/think",
  "gos/cancel",
  "gos/hint",
  "gos/estimate",
  "gos/review",
  "gos/reviewDeeper",
  "gos/group",
  "gos/redo",
  "gos/sequels",
  "gos/summaries",
  "gos/tree",
  "gos/stroke",
  "gos/setTurn",
  "gos/setInfo",
  "gos/addLine",
  "gos/analyseLive",
  "gos/retry",
  "gos/keepAnalysis",
  "gos/testKataGo",
  "gos/curriculum",
  "gos/study",
  "gos/studyAct",
  "gos/veil",
  "gos/links",
  "gos/invite",
  "gos/withdraw",
  "gos/sharing",
  "gos/stopSharing",
  "gos/offerRematch",
  "gos/answer",
  "gos/takeName",
  "gos/say",
  "gos/chat",
] as const satisfies readonly (keyof Requests)[];

interface Call<Params, Result = void> {
  params: Params;
  result: Result;
}

export interface HostCalls {
  /** Answered once the value is in force, in the engine too. Undefined restores the default. */
  "host/setSetting": Call<{ key: keyof Settings; value: unknown }>;
  "host/browse": Call<{ from: string }, string | null>;
  "host/create": Call<NewGame>;
  /** Without a path, the player picks a folder. */
  "host/open": Call<{ path?: string }>;
  "host/openSgf": Call<null>;
  /** Asks where to save. */
  "host/newRecord": Call<NewRecord>;
  /** Writes the record into an open file that is empty. */
  "host/beginRecord": Call<GameRef & { record: NewRecord }>;
  "host/copy": Call<{ text: string }>;
  "host/copySgf": Call<GameRef>;
  "host/pasteSgf": Call<null>;
  "host/openAsText": Call<GameRef>;
  /** Asks which. */
  "host/reopenWithEncoding": Call<GameRef>;
  "host/forget": Call<{ path: string }>;
  "host/close": Call<GameRef>;
  "host/sequel": Call<Sequel>;
  "host/retryMistakes": Call<GameRef>;
  /** Asks first, and names who resigns. */
  "host/resign": Call<GameRef>;
  /** The board's view of a game, which outlives its tab and the window. */
  "host/keepView": Call<GameRef & { view: object }>;
  "host/keptView": Call<GameRef, unknown>;
  "host/select": Call<GameRef & { index: number }>;
  /** Asks where to save. */
  "host/export": Call<Omit<Export, "path"> & { format: ExportFormat; review?: boolean }>;
  "host/tellBoard": Call<GameRef & { command: BoardCommand }>;
  /** Null is the contents. */
  "host/learn": Call<{ syllabus: Syllabus | null }>;
  "host/showSidebar": Call<null>;
  "host/setKey": Call<{ provider: string }>;
  "host/removeKey": Call<{ provider: string }>;
  "host/models": Call<{ provider: string }, string[]>;
  "host/testModel": Call<{ provider: string; model: string }>;
  /** Asks first. False if it was declined or cancelled. */
  "host/getKataGo": Call<null, boolean>;
  "host/retry": Call<null>;
  "host/showLog": Call<null>;
}

export type Calls = Pick<Requests, Passed> & HostCalls;

export type Passed = (typeof WEBVIEW_REQUESTS)[number];

export type Handlers<Methods extends keyof Calls = keyof Calls> = {
  [Method in Methods]: (
    params: Calls[Method]["params"],
  ) => Calls[Method]["result"] | PromiseLike<Calls[Method]["result"]>;
};

/** The handlers that only hand a call on to the engine. */
export function passing(request: (method: Passed, params: never) => unknown): Handlers<Passed> {
  const pass = (method: Passed) => [method, (params: never) => request(method, params)];
  return Object.fromEntries(WEBVIEW_REQUESTS.map(pass)) as Handlers<Passed>;
}

export type BoardCommand =
  | { name: "focus" }
  /** Bring the point's slice into view and put the cursor on it. */
  | { name: "reveal"; point: Point }
  | { name: "view"; view: ViewName }
  /** Show the line of the hint at this point, or of none. */
  | { name: "preview"; point: Point | null }
  /** The board answers with "host/export", which tells its axes and slice. */
  | { name: "exportSvg" };

export type ToWebview =
  | { type: "app"; app: AppState }
  | { type: "snapshot"; snapshot: Snapshot | null; refusal?: Refusal }
  | { type: "change"; change: Change }
  /** With `record`, the form is that for an empty record. */
  | { type: "page"; page: Page; record?: boolean }
  | { type: "learn"; syllabus: Syllabus | null }
  | { type: "board"; command: BoardCommand };
