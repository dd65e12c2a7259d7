// Folders that are either complete or absent.
//
// Each is filled under a name of its own and then renamed into place. So an interrupted set-up
// leaves nothing half made, and two windows need no lock: the slower one discards its copy.

import { existsSync } from "node:fs";
import * as fs from "node:fs/promises";
import * as path from "node:path";

const DAY = 24 * 60 * 60 * 1000;
const DRAFT = "draft-";
// On Windows a virus scanner may hold a new file for a while.
const RENAME_WAITS = [100, 300, 1000, 3000, 6000];

const remove = (folder: string): Promise<void> =>
  fs.rm(folder, { recursive: true, force: true, maxRetries: 3 });

/** A new folder under `root`, which `sweep` removes if its maker does not. */
export const makeDraft = (root: string): Promise<string> => fs.mkdtemp(path.join(root, DRAFT));

export async function ensureLayer(
  folder: string,
  fill: (draft: string) => Promise<unknown>,
): Promise<void> {
  if (!existsSync(folder)) {
    const draft = await makeDraft(path.dirname(folder));
    try {
      await fill(draft);
      await moveIntoPlace(draft, folder);
    } finally {
      await remove(draft).catch(() => undefined); // `sweep` gets what is still held open
    }
  }
  await markUsed(folder);
}

/** Keeps it from `sweep`. */
export const markUsed = (folder: string): Promise<void> =>
  fs.utimes(folder, new Date(), new Date());

async function moveIntoPlace(draft: string, folder: string): Promise<void> {
  for (const wait of [...RENAME_WAITS, undefined]) {
    try {
      return await fs.rename(draft, folder);
    } catch (error) {
      if (existsSync(folder)) return;
      if (wait === undefined) throw error;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
}

/** Renamed first, so that an interrupted removal cannot pass for a complete layer. */
export async function discardLayer(folder: string): Promise<void> {
  const draft = path.join(path.dirname(folder), `${DRAFT}${process.pid}-${path.basename(folder)}`);
  await fs.rename(folder, draft).catch(() => undefined); // another window was first
  await remove(draft);
}

/** Removes abandoned drafts, and layers of other versions that no window has started lately. */
export async function sweep(root: string, inUse: string[]): Promise<void> {
  for (const name of await fs.readdir(root)) {
    const folder = path.join(root, name);
    const idle = Date.now() - (await fs.stat(folder)).mtimeMs;
    if (!inUse.includes(folder) && idle > (name.startsWith(DRAFT) ? DAY : 14 * DAY)) {
      await discardLayer(folder);
    }
  }
}
