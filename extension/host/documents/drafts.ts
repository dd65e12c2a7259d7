// Our own files for documents: drafts of unsaved edits, and copies of what is not on disk.

import { createHash, randomUUID } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import * as fs from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";

const KEPT_FOR = 365 * 24 * 60 * 60 * 1000;

/** Unsaved edits, as a whole SGF file. `digest` is that of the file to which they were made. */
export interface Draft {
  backup: string;
  digest: string;
}

/** VS Code keeps one string for us. */
export const backupId = ({ backup, digest }: Draft): string => `${backup}\n${digest}`;

export function draftOf(id = ""): Draft | undefined {
  const [backup, digest = ""] = id.split("\n");
  return backup ? { backup, digest } : undefined;
}

const sha256 = (data: string | Buffer): string => createHash("sha256").update(data).digest("hex");

/** As the engine makes it. Undefined if the file cannot be read. */
export const digestOf = (file: string): Promise<string | undefined> =>
  fs.readFile(file).then(sha256, () => undefined);

export class Drafts {
  private readonly met = new Set<string>();

  constructor(
    private readonly folder: string,
    private readonly workspace: string,
  ) {}

  /** VS Code takes seconds to store a backup. This note stands in for it. */
  async note(uri: vscode.Uri, draft?: Draft): Promise<void> {
    const file = this.noteOf(uri);
    await (draft ? fs.writeFile(file, backupId(draft)) : fs.rm(file, { force: true }));
  }

  /** What an earlier window was editing when it went. */
  noted(uri: vscode.Uri): Draft | undefined {
    const file = this.noteOf(uri);
    const left = !this.met.has(file) && existsSync(file);
    this.met.add(file);
    return left ? draftOf(readFileSync(file, "utf8")) : undefined;
  }

  private noteOf(uri: vscode.Uri): string {
    return path.join(this.folder, sha256(`${this.workspace} ${String(uri)}`));
  }

  newDraft(): string {
    return path.join(this.folder, `${randomUUID()}.sgf`);
  }

  /** The engine reads only the disk. A copy keeps the name, which the sidebar shows. */
  newCopy(uri: vscode.Uri): string {
    return path.join(this.folder, randomUUID(), path.posix.basename(uri.path));
  }

  async write(file: string, data: Uint8Array): Promise<void> {
    await this.prepare(file);
    await fs.writeFile(file, data);
  }

  async prepare(file: string): Promise<void> {
    await fs.mkdir(path.dirname(file), { recursive: true });
  }

  /** Removes what windows that never came back have left. */
  async sweep(): Promise<void> {
    for (const name of await fs.readdir(this.folder).catch(() => [])) {
      const entry = path.join(this.folder, name);
      const idle = Date.now() - (await fs.stat(entry)).mtimeMs;
      if (idle > KEPT_FOR) await fs.rm(entry, { recursive: true });
    }
  }
}
