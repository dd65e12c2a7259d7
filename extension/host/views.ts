// How each game was last looked at. These are files, because a browser writes VS Code's own
// storage only now and then, and loses the latest at a reload.

import { createHash } from "node:crypto";
import * as fs from "node:fs/promises";
import * as path from "node:path";

import { Queue } from "./queue";

const KEPT_FOR = 180 * 24 * 60 * 60 * 1000;

export interface Kept {
  /** The board's axes, slice and zoom. Only the board reads it. */
  view?: object;
  /** The game of a collection, and the cursor in it. */
  index?: number;
  place?: string;
  /** The one that the user named, and the content that they named it for. */
  encoding?: string;
  digest?: string;
}

export class Views {
  private readonly queue = new Queue();

  constructor(
    private readonly folder: string,
    private readonly log: (line: string) => void,
  ) {}

  get(game: string): Promise<Kept> {
    return this.queue.add(() => this.read(game));
  }

  keep(game: string, change: Kept): Promise<void> {
    return this.change(async () => {
      const [file, kept] = [this.file(game), { ...(await this.read(game)), ...change }];
      await fs.writeFile(`${file}.${process.pid}`, JSON.stringify(kept));
      await fs.rename(`${file}.${process.pid}`, file);
    });
  }

  async copy(from: string, to: string): Promise<void> {
    const kept = await this.get(from);
    // A view names the game that it is for.
    await this.keep(to, { ...kept, view: kept.view && { ...kept.view, game: to } });
  }

  /** For a new game, which may have the path of one that was deleted. */
  forget(game: string): Promise<void> {
    return this.change(() => fs.rm(this.file(game), { force: true }));
  }

  /** Forgets the games that have not been looked at for half a year. */
  sweep(): Promise<void> {
    return this.change(async () => {
      for (const name of await fs.readdir(this.folder)) {
        const file = path.join(this.folder, name);
        if (Date.now() - (await fs.stat(file)).mtimeMs > KEPT_FOR) await fs.rm(file);
      }
    });
  }

  /** A view that cannot be kept is no reason to interrupt the player. */
  private change(work: () => Promise<void>): Promise<void> {
    return this.queue
      .add(() => fs.mkdir(this.folder, { recursive: true }).then(work))
      .catch((error) => this.log(String(error)));
  }

  private file(game: string): string {
    return path.join(this.folder, createHash("sha256").update(game).digest("hex").slice(0, 32));
  }

  private read(game: string): Promise<Kept> {
    return fs
      .readFile(this.file(game), "utf8")
      .then((text) => JSON.parse(text) as Kept)
      .catch(() => ({}));
  }
}
