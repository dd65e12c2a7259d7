// One record file that is open as a board. The engine holds the edits and their undo history, and
// a draft on disk follows them, so that they outlive the engine, the window and a change of name.

import { existsSync, unwatchFile, watchFile } from "node:fs";
import * as fs from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";

import { hostProblem, problemOf, ProblemError } from "../../protocol/problems";
import type { Problem, Status } from "../../protocol/wire";
import type { Request } from "../connection";
import type { Games } from "../games";
import type { Queue } from "../queue";
import { showError } from "../speech";
import type { Views } from "../views";
import { digestOf, type Draft, type Drafts } from "./drafts";
import { Steps } from "./steps";

/** Drafts follow the edits at once, but take at most this share of the engine's time. */
const DRAFT_SHARE = 0.2;
// Polling sees a file on any drive, and one that is replaced rather than written.
const WATCHING = { interval: 700, persistent: false };
/** Long enough for VS Code to have heard what was last said to it. */
const IN_TRANSIT = 400;

export type DocumentEvent =
  | vscode.CustomDocumentEditEvent<RecordDocument>
  | vscode.CustomDocumentContentChangeEvent<RecordDocument>;

export interface Services {
  request: Request;
  games: Games;
  views: Views;
  drafts: Drafts;
  /** Shared by all documents, so that a file's closing cannot overtake its next opening. */
  queue: Queue;
  announce: (event: DocumentEvent) => void;
  /** Resolves once the engine has been sent all that the pages have asked for so far. */
  drained: () => Promise<void>;
  /** It has been read or refused. */
  onRead: (document: RecordDocument) => void;
  onDispose: (document: RecordDocument) => void;
}

export class RecordDocument implements vscode.CustomDocument {
  /** The path that the engine knows it by. */
  readonly game: string;
  /** Why there is no board. */
  refusal: Problem | undefined;
  private readonly steps = new Steps();
  private readonly backup: string;
  private digest: string | undefined;
  /** The engine's counts: of new undo steps, of all changes, and of those in the draft. */
  private serial = 0;
  private edits = 0;
  private drafted: number | undefined;
  private draftTook = 0;
  private dirtySince = 0;
  private timer: NodeJS.Timeout | undefined;
  private state: "new" | "open" | "closing" = "new";

  constructor(
    readonly uri: vscode.Uri,
    private readonly services: Services,
    draft?: Draft,
  ) {
    this.game = this.isCopy ? services.drafts.newCopy(uri) : uri.fsPath;
    this.backup = draft?.backup ?? services.drafts.newDraft();
    this.digest = draft?.digest;
    if (draft && existsSync(draft.backup)) this.steps.read("draft");
    if (!this.isCopy) watchFile(this.game, WATCHING, this.onDisk);
    void services.queue.add(() => this.read());
  }

  get dirty(): boolean {
    return this.steps.dirty;
  }

  /** Of a file that is not on this disk, such as Git's side of a diff. It is only for reading. */
  private get isCopy(): boolean {
    return this.uri.scheme !== "file";
  }

  /** Call it with the status of each change and snapshot. */
  follow({ document, edits }: Status): void {
    if (!document || edits === this.edits) return;
    if (!this.dirty) this.dirtySince = Date.now();
    this.edits = edits;
    for (; this.serial < document.serial; this.serial++) {
      const { era } = this.steps;
      this.steps.add();
      this.announce({
        document: this,
        undo: () => this.turn(era, -1),
        redo: () => this.turn(era, 1),
      });
    }
    this.correct();
    this.timer ??= setTimeout(
      () => void this.draft().catch(() => undefined),
      this.draftTook / DRAFT_SHARE,
    );
  }

  /** Brings the draft up to date. Undefined if there is nothing unsaved. */
  draft(): Promise<Draft | undefined> {
    return this.afterTyping(() => this.writeDraft());
  }

  /**
   * The draft, for VS Code to remember. On the desktop our note then lapses, since we never hear of
   * Don't Save as a window closes. A browser asks no such thing, and may lose what VS Code stores.
   */
  async backUp(): Promise<Draft | undefined> {
    const [draft, { drafts, queue }] = [await this.draft(), this.services];
    const drafted = this.drafted;
    const lapse = (): unknown => this.drafted === drafted && drafts.note(this.uri);
    if (vscode.env.uiKind === vscode.UIKind.Desktop)
      setTimeout(() => void queue.add(lapse), IN_TRANSIT);
    return draft;
  }

  save(force: boolean): Promise<void> {
    return this.afterTyping(async () => {
      if (!this.dirty) await this.roundTrip();
      const needed = this.dirty || (!this.refusal && !existsSync(this.game));
      if (needed) await this.store(this.game, force);
      this.steps.agree();
      // VS Code takes whatever it hears of before our answer for saved.
      const saved = this.edits;
      const check = (): void => {
        if (this.edits !== saved) this.steps.stray();
        this.correct();
      };
      setTimeout(() => void this.services.queue.add(check), IN_TRANSIT);
      if (needed) this.digest = await digestOf(this.game);
      await this.dropDraft();
    });
  }

  saveAs(file: string): Promise<void> {
    const { views } = this.services;
    return this.afterTyping(async () => {
      await this.store(file, true);
      await views.copy(this.game, file);
    });
  }

  revert(): Promise<void> {
    return this.afterTyping(async () => {
      this.steps.agree();
      await this.dropDraft();
      await this.read();
    });
  }

  /** Reads it again, unless that would lose edits. */
  reopen(encoding: string | undefined): Promise<void> {
    return this.afterTyping(async () => {
      if (this.dirty) throw hostProblem("unsaved_edits");
      const digest = await digestOf(this.game);
      await this.services.views.keep(this.game, { encoding, digest });
      await this.read();
    });
  }

  /** For a new engine. It passes the queue, in which work may be waiting for that engine. */
  async revive(request: Request): Promise<void> {
    if (this.state !== "open") return;
    if (this.dirty && !this.refusal && this.drafted !== this.edits) {
      void showError(hostProblem("edit_lost", { name: path.basename(this.game) }));
    }
    await this.read(request);
  }

  dispose(): void {
    this.services.onDispose(this);
  }

  /** Resolves with the draft of any edits that came too late for VS Code to ask about them. */
  close(): Promise<Draft | undefined> {
    const asked = this.dirty && Date.now() - this.dirtySince > IN_TRANSIT;
    this.state = "closing";
    unwatchFile(this.game, this.onDisk);
    return this.afterTyping(async () => {
      await this.roundTrip();
      // A window that is closing may still need the draft, so one that is dirty stays.
      const draft = asked ? undefined : await this.writeDraft().catch(() => undefined);
      if (!this.dirty) await this.dropDraft();
      // Only a window that is still there answers, and its user has let these edits go.
      if (asked) void vscode.commands.getCommands().then(() => this.services.drafts.note(this.uri));
      clearTimeout(this.timer);
      await this.services.games.close(this.game);
      if (this.isCopy) await fs.rm(path.dirname(this.game), { recursive: true, force: true });
      return draft;
    });
  }

  private afterTyping<Result>(work: () => Promise<Result>): Promise<Result> {
    const drained = this.services.drained();
    return this.services.queue.add(async () => {
      await drained;
      return work();
    });
  }

  /** Its answer comes after the news of every edit that is under way. */
  private async roundTrip(): Promise<void> {
    await this.services.request("gos/sync", { game: this.game }).catch(() => undefined);
  }

  private announce(event: DocumentEvent): void {
    if (this.state !== "closing") this.services.announce(event);
  }

  private correct(): void {
    if (this.steps.miscounted) this.announce({ document: this });
  }

  private async read(request = this.services.request): Promise<void> {
    const { games, views, drafts, onRead } = this.services;
    const draft = this.dirty && existsSync(this.backup);
    try {
      if (this.isCopy) await drafts.write(this.game, await vscode.workspace.fs.readFile(this.uri));
      if (!draft) this.digest = await digestOf(this.game);
      const { index, place, encoding, digest } = await views.get(this.game);
      const opening = {
        path: this.game,
        readOnly: this.isCopy,
        solve: true,
        ...(draft ? { backup: this.backup, digest: this.digest } : {}),
        ...(digest === this.digest ? { encoding } : {}),
      };
      const snapshot = await request("gos/open", { ...opening, index, place }).catch((error) => {
        if (!index) throw error;
        return request("gos/open", opening); // the collection has lost that game
      });
      const { document, edits } = snapshot.status;
      [this.serial, this.edits, this.drafted] = [
        document!.serial,
        edits,
        draft ? edits : undefined,
      ];
      this.digest = document!.digest;
      this.refusal = undefined;
      this.steps.read(draft ? "draft" : "file");
      games.adopt(snapshot);
    } catch (error) {
      this.refusal = problemOf(error);
      games.drop(this.game);
    }
    if (this.state === "new") this.state = "open";
    this.correct();
    onRead(this);
  }

  private readonly onDisk = (): void =>
    void this.services.queue.add(async () => {
      const digest = await digestOf(this.game);
      // One that has gone stays on show, as in a text editor.
      const changed = digest !== undefined && digest !== this.digest;
      if (changed && !this.dirty && this.state === "open") await this.read();
    });

  /** It returns at once, because VS Code refuses a second undo while one is under way. */
  private turn(era: number, by: 1 | -1): void {
    const work = async (): Promise<void> => {
      if (era !== this.steps.era) throw hostProblem("history_lost");
      await this.services.request(by < 0 ? "gos/undo" : "gos/redo", { game: this.game });
      this.steps.move(by);
      if (!this.dirty) this.onDisk();
    };
    void this.afterTyping(work)
      .catch((error) => {
        this.steps.stray();
        void showError(error);
      })
      .then(() => this.correct());
  }

  private async store(file: string, force: boolean): Promise<void> {
    if (this.refusal) throw new ProblemError(this.refusal);
    await this.services.request("gos/store", { game: this.game, path: file, force });
  }

  private async writeDraft(): Promise<Draft | undefined> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.dirty) return void (await this.dropDraft());
    const draft = { backup: this.backup, digest: this.digest ?? "" };
    if (this.drafted !== this.edits && !this.refusal) {
      const [edits, began] = [this.edits, Date.now()];
      await this.services.drafts.prepare(this.backup);
      await this.services.request("gos/store", {
        game: this.game,
        path: draft.backup,
        draft: true,
      });
      await this.services.drafts.note(this.uri, draft);
      this.drafted = edits;
      this.draftTook = Math.min(Date.now() - began, IN_TRANSIT);
    }
    return draft;
  }

  private async dropDraft(): Promise<void> {
    this.drafted = undefined;
    await Promise.all([fs.rm(this.backup, { force: true }), this.services.drafts.note(this.uri)]);
  }
}
