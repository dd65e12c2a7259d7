// Settings on their way to VS Code, which can take seconds over a write.

import { useLayoutEffect, useState } from "preact/hooks";

import type { Settings } from "../../../protocol/settings";
import { call } from "../../bridge";

const pending = new Map<Promise<void>, Partial<Settings>>();
const watchers = new Set<() => void>();

/** An undefined value restores the default. */
export function writeSetting<Key extends keyof Settings>(
  key: Key,
  value: Settings[Key] | undefined,
): Promise<void> {
  const write = call("host/setSetting", { key, value }).finally(() => {
    pending.delete(write);
    watchers.forEach((watcher) => watcher());
  });
  pending.set(write, value === undefined ? {} : { [key]: value });
  watchers.forEach((watcher) => watcher());
  return write;
}

/**
 * Whatever uses an address, a key or a command waits for this first. Clicking a button is what
 * leaves a field, so the field's write has only just begun.
 */
export async function written(): Promise<void> {
  await Promise.all(pending.keys());
}

/** The changes not yet in force, so that a control does not spring back meanwhile. */
export function usePendingSettings(): Partial<Settings> {
  const [changes, setChanges] = useState<Partial<Settings>>({});
  useLayoutEffect(() => {
    const watcher = (): void =>
      setChanges([...pending.values()].reduce((all, change) => ({ ...all, ...change }), {}));
    watchers.add(watcher);
    return () => void watchers.delete(watcher);
  }, []);
  return changes;
}
