// Calls to the host whose failure the player should see.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { problemOf } from "../../../protocol/problems";
import { Icon } from "../../controls";
import { errorText } from "../../wording";

export interface Attempt {
  /** Resolves with whether the work succeeded. */
  run: (work: Promise<unknown>) => Promise<boolean>;
  start: (work: Promise<unknown>) => void;
  busy: boolean;
  /** The latest work succeeded, and its subject is as it was. */
  succeeded: boolean;
  /** The failure to show, if any. It follows a change of language. */
  notice: JSX.Element | null;
}

interface NoticeProps {
  kind: "error" | "warning" | "info" | "busy" | "pass";
  children: ComponentChildren;
  actions?: ComponentChildren;
}

export function Notice({ kind, children, actions }: NoticeProps): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  // The answer to a button at the foot of the page would otherwise come out of sight.
  useEffect(() => {
    if (kind === "error" || kind === "pass") box.current?.scrollIntoView({ block: "nearest" });
  }, [kind]);
  return (
    <div ref={box} class={`notice ${kind}`} role={kind === "error" ? "alert" : "status"}>
      <Icon name={kind === "busy" ? "loading" : kind} spin={kind === "busy"} />
      <div class="grow">
        <div class="prose">{children}</div>
        {actions && <div class="buttons">{actions}</div>}
      </div>
    </div>
  );
}

/** A refusal that the sidebar makes itself, worded when it is shown. */
export class Objection extends Error {
  constructor(readonly words: () => string) {
    super(words());
  }
}

/** An engine that stopped is back by then, or else the sidebar's own notice says that it is not. */
const RESTART_MS = 8000;

interface Ending {
  failure: { error: unknown } | null;
  subject: string;
  time: number;
}

/**
 * `about` is what the work depends on: once it changes, the way that the work ended no longer
 * holds and is taken down. Where it changes by itself, `leastShown` ms leave time to read.
 */
export function useAttempt(about: unknown = null, leastShown = 0): Attempt {
  const subject = JSON.stringify(about);
  const [ending, setEnding] = useState<Ending | null>(null);
  const [running, setRunning] = useState(0);
  useEffect(() => {
    if (!ending) return;
    const passing = ending.failure && problemOf(ending.failure.error).code === "engine_stopped";
    if (!passing && ending.subject === subject) return;
    const shown = passing ? RESTART_MS : leastShown;
    const timer = setTimeout(() => setEnding(null), ending.time + shown - Date.now());
    return () => clearTimeout(timer);
  }, [ending, subject]);
  const run = async (work: Promise<unknown>): Promise<boolean> => {
    setEnding(null);
    setRunning((count) => count + 1);
    const failure = await work.then(
      () => null,
      (error: unknown) => ({ error }),
    );
    // Of several calls under way, one that succeeds must not hide one that failed.
    setEnding((other) => (!failure && other ? other : { failure, subject, time: Date.now() }));
    setRunning((count) => count - 1);
    return !failure;
  };
  const error = ending?.failure?.error;
  return {
    run,
    start: (work) => void run(work),
    busy: running > 0,
    succeeded: ending?.failure === null && ending.subject === subject,
    notice: ending?.failure ? (
      <Notice kind="error">{error instanceof Objection ? error.words() : errorText(error)}</Notice>
    ) : null,
  };
}
