// What the editor's window is to the pages: the settings, the one open game, and what is on show.

import { contributes } from "../../package.json";
import type { AppState, Handlers, RecentGame, ToWebview } from "../protocol/messages";
import { problemOf } from "../protocol/problems";
import {
  checkedSettings,
  languageOf,
  preferencesOf,
  profileOf,
  type Settings,
} from "../protocol/settings";
import { translator } from "../protocol/text";
import type { Change, Entered, KataGoProgress, Opening, Problem, Snapshot } from "../protocol/wire";
import { keep, kept } from "./kept";
import { Pane, type PaneName } from "./pane";
import { Socket } from "./socket";
import { BROWSER } from "./text";

const RECENT = 30;

/** The engine keeps the owner's, and the browser a guest's. */
interface Stored {
  settings?: Record<string, unknown>;
  recent?: RecentGame[];
}

export interface Question {
  words: string;
  choices: string[];
  /** With this, there is a box to type in. */
  typed?: string;
  answer: (choice: number | null, typed: string) => void;
}

export interface Sight {
  entered?: Entered;
  game?: Omit<Snapshot, "stones" | "rows">;
  /** On a wide screen the sidebar is always there, beside `main`. */
  front: PaneName;
  main: Exclude<PaneName, "sidebar">;
  learning?: boolean;
  lost?: { why: Problem; final: boolean };
  failure?: Problem;
  question?: Question;
  /** The rules, and for a guest who has just come their name. */
  welcome?: "first" | "again";
  progress?: { words: string; cancel: () => void };
}

export class Shell {
  sight: Sight = { front: "sidebar", main: "board" };
  stored: Stored = {};
  onChange = (): void => undefined;
  onProgress: ((progress: KataGoProgress) => void) | undefined;
  readonly say = translator(BROWSER, () => this.app.language);
  readonly socket: Socket;
  readonly panes: Record<PaneName, Pane>;
  private extras: AppState["engine"] = { stage: "ready", extras: "ready", problem: null };
  private saving = Promise.resolve();
  private savedEdits = 0;

  constructor(handlers: (shell: Shell) => Handlers) {
    const pane = (hasGame: boolean): Pane =>
      new Pane(
        () => handlers(this),
        () => this.greeting(hasGame),
      );
    this.panes = { sidebar: pane(true), board: pane(true), learn: pane(false) };
    this.socket = new Socket(location.hash.slice(1) || (kept("localStorage", "key") ?? ""), {
      entered: (entered) => this.enter(entered),
      heard: (method, params) => this.hear(method, params),
      lost: (why, final) => this.see({ lost: { why, final } }),
    });
    // Another link to the same host changes only the fragment.
    window.addEventListener("hashchange", () => location.reload());
    document.addEventListener("visibilitychange", () => this.attend());
  }

  get owner(): boolean {
    return !!this.sight.entered?.folder;
  }

  get app(): AppState {
    const usual: Record<string, { default: unknown }> = contributes.configuration.properties;
    const settings = checkedSettings(
      (key) => this.stored.settings?.[key],
      (key) => usual[`gos.${key}`]?.default,
    );
    return {
      host: this.owner ? "web" : "guest",
      language: languageOf(settings, navigator.language),
      settings,
      engine: this.extras,
      recent: this.stored.recent ?? [],
      saveFolder: this.sight.entered?.folder ?? "",
      keyed: [],
      hasEditorModels: false,
      trusted: true,
    };
  }

  see(change: Partial<Sight>): void {
    this.sight = { ...this.sight, ...change };
    const { game, learning, front, main, entered } = this.sight;
    const opening = game && { path: game.game, place: game.status.place, index: game.index };
    if (entered?.folder) keep("sessionStorage", "sight", { opening, learning, front, main });
    this.attend();
    this.onChange();
  }

  show(name: PaneName): void {
    const learning = this.sight.learning || name === "learn";
    this.see({ front: name, learning, ...(name !== "sidebar" && { main: name }) });
    setTimeout(() => this.panes[name].focus());
  }

  readonly fail = (error: unknown): void => this.see({ failure: problemOf(error) });

  /** Resolves with the choice and what was typed, or with null. */
  ask(question: Omit<Question, "answer">): Promise<[number, string] | null> {
    this.sight.question?.answer(null, "");
    return new Promise((resolve) => {
      const answer: Question["answer"] = (choice, typed) => {
        this.see({ question: undefined });
        resolve(choice === null ? null : [choice, typed]);
      };
      this.see({ question: { ...question, answer } });
    });
  }

  async set(key: keyof Settings, value: unknown): Promise<void> {
    const { game } = this.sight;
    if (key === "playerName" && !this.owner && game?.status.mayResign.length)
      await this.socket.request("gos/takeName", { game: game.game, text: (value as string) ?? "" });
    await this.store(({ settings }) => ({ settings: { ...settings, [key]: value } }));
  }

  /** Another tab may have changed what is kept, so it is read first. */
  async store(change: (stored: Stored) => Stored): Promise<void> {
    const before = await this.load();
    this.stored = { ...before, ...change(before) };
    if (!this.owner) keep("localStorage", "guest", this.stored);
    else await this.socket.request("gos/keepSettings", { text: JSON.stringify(this.stored) });
    await this.configure();
  }

  async open(opening: Opening): Promise<void> {
    await this.saving;
    await this.take(await this.socket.request("gos/open", opening));
  }

  /** Makes this the open game, in place of the one before. */
  async take(snapshot: Snapshot): Promise<void> {
    const before = this.sight.game?.game;
    const { game: path, name, shape, kind } = snapshot;
    this.adopt(snapshot);
    this.savedEdits = snapshot.status.edits;
    this.panes.sidebar.tell({ type: "page", page: "game" });
    this.panes.board.tell({ type: "board", command: { name: "focus" } });
    this.show("board");
    if (before && before !== path) await this.socket.request("gos/close", { game: before });
    const entry = { path, name, shape, missing: false, record: kind === "sgf" };
    await this.store(({ recent = [] }) => ({
      recent: [entry, ...recent.filter((it) => it.path !== path)].slice(0, RECENT),
    }));
  }

  async close(game: string): Promise<void> {
    await this.saving;
    this.adopt(null);
    this.show("sidebar");
    await this.socket.request("gos/close", { game });
  }

  async upload(name: string, content: Blob): Promise<string> {
    const reader = new FileReader();
    await new Promise((resolve, reject) => {
      Object.assign(reader, { onload: resolve, onerror: reject }).readAsDataURL(content);
    });
    const data = (reader.result as string).split(",")[1] ?? "";
    return (await this.socket.request("gos/upload", { name, data })).path;
  }

  tellApp(): void {
    for (const pane of Object.values(this.panes)) pane.post({ type: "app", app: this.app });
    this.onChange();
  }

  private async load(): Promise<Stored> {
    if (!this.owner) return kept("localStorage", "guest") ?? this.stored;
    const { text } = await this.socket.request("gos/keptSettings", {});
    return Object(await new Response(text).json().catch(() => ({}))) as Stored;
  }

  private async configure(): Promise<void> {
    const { settings, language, saveFolder: folder, recent } = this.app;
    const paths = recent.filter(({ record }) => !record).map(({ path }) => path);
    if (this.owner) {
      await this.socket.request("gos/configure", preferencesOf(settings, language, true));
      const profile = { ...profileOf(settings), folder, paths, window: "web" };
      await this.socket.request("gos/introduce", profile);
    }
    this.tellApp();
  }

  private async enter(entered: Entered): Promise<void> {
    const first = !this.sight.entered;
    // An address that is entered anew may be for another file.
    const anew = location.hash && entered.file;
    const before = anew
      ? undefined
      : kept<Sight & { opening?: Opening }>("sessionStorage", "sight");
    this.sight = { ...this.sight, entered };
    this.stored = await this.load();
    await this.configure();
    if (!this.owner) return this.arrive(first);
    keep("localStorage", "key", entered.key);
    history.replaceState(null, "", location.pathname);
    const opening = before ? before.opening : entered.file && { path: entered.file, solve: true };
    if (opening) await this.open(opening).catch((error) => (this.adopt(null), this.fail(error)));
    const { learning, front, main } = before ?? this.sight;
    this.see({ learning, front, main, lost: undefined });
    this.compile().catch(() => undefined);
  }

  private async arrive(first: boolean): Promise<void> {
    const { black, white, company } = this.sight.game!.status;
    const seat = company?.side[0] && (company.side[0] === 1 ? black : white);
    const welcome = first && seat && !kept("localStorage", "welcomed") ? "first" : undefined;
    this.see({ lost: undefined, ...(first && { front: "board", welcome }) });
    const { playerName } = this.app.settings;
    if (seat && !seat.name && playerName) await this.set("playerName", playerName).catch(this.fail);
  }

  private async compile(): Promise<void> {
    const state = (extras: "compiling" | "ready", compiled?: number): void => {
      this.extras = { ...this.extras, extras, compiled };
      this.tellApp();
    };
    try {
      for (;;) {
        const { share } = await this.socket.request("gos/compileSearch", {});
        if (share === 1) break;
        state("compiling", share);
      }
    } finally {
      state("ready");
    }
  }

  private async greeting(hasGame: boolean): Promise<ToWebview[]> {
    const game = hasGame && this.sight.game?.game;
    const snapshot = game && (await this.socket.request("gos/sync", { game }).catch(() => null));
    const app: ToWebview = { type: "app", app: this.app };
    return snapshot && game === this.sight.game?.game
      ? [app, { type: "snapshot", snapshot }]
      : [app];
  }

  private hear(method: string, params: unknown): void {
    const { game } = this.sight;
    if (method === "gos/kataGoProgress") return this.onProgress?.(params as KataGoProgress);
    // A guest's game is whichever the host's engine sends.
    if (this.owner && (params as Change).game !== game?.game) return;
    if (method === "gos/replaced") this.adopt(params as Snapshot);
    if (method === "gos/changed" && game) {
      const change = params as Change;
      this.post({ type: "change", change });
      this.see({ game: { ...game, status: change.status } });
    }
    this.saving = this.saving.then(() => this.save()).catch(this.fail);
  }

  private adopt(snapshot: Snapshot | null): void {
    this.post({ type: "snapshot", snapshot });
    this.see({ game: snapshot ?? undefined });
  }

  private post(message: ToWebview): void {
    this.panes.sidebar.post(message);
    this.panes.board.post(message);
  }

  /** A record is saved as it is edited. One that is not SGF goes on as a copy that is. */
  private async save(): Promise<void> {
    const { game, kind, name, foreign, status } = this.sight.game ?? {};
    if (!game || kind !== "sgf" || !status || status.edits === this.savedEdits) return;
    this.savedEdits = status.edits;
    if (!foreign) return void (await this.socket.request("gos/store", { game, path: game }));
    const { text } = await this.socket.request("gos/sgf", { game });
    const path = await this.upload(name!.replace(/(\.\w+)?$/, ".sgf"), new Blob([text]));
    await this.take(await this.socket.request("gos/open", { path, place: status.place }));
  }

  /** No clock runs against someone who cannot see it, or who is still reading the rules. */
  private attend(): void {
    const { game, main, welcome, lost } = this.sight;
    const present = this.owner ? main === "board" && !document.hidden : welcome !== "first";
    const seated = this.owner || game?.status.company?.side.length;
    if (!game?.clock || lost || !seated || game.status.present === present) return;
    this.socket.request("gos/attend", { game: game.game, present }).catch(() => undefined);
  }
}
