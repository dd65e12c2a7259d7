// Calls to the host whose failure the player should see.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import { Icon } from "../controls";
import { errorText, isStale } from "../wording";

export interface Attempt {
  /** Resolves with whether the work succeeded. */
  run: (work: Promise<unknown>) => Promise<boolean>;
  start: (work: Promise<unknown>) => void;
  clear: () => void;
  busy: boolean;
  /** The failure to show, if any. It follows a change of language. */
  notice: JSX.Element | null;
}

interface NoticeProps {
  kind: "error" | "warning" | "info" | "busy";
  children: ComponentChildren;
  actions?: ComponentChildren;
}

export function Notice({ kind, children, actions }: NoticeProps): JSX.Element {
  return (
    <div class={`notice ${kind}`} role={kind === "error" ? "alert" : "status"}>
      <Icon name={kind === "busy" ? "loading" : kind} spin={kind === "busy"} />
      <div class="grow">
        <div class="prose">{children}</div>
        {actions && <div class="buttons">{actions}</div>}
      </div>
    </div>
  );
}

export function useAttempt(): Attempt {
  const [failure, setFailure] = useState<{ error: unknown } | null>(null);
  const [running, setRunning] = useState(0);
  const run = async (work: Promise<unknown>): Promise<boolean> => {
    setFailure(null);
    setRunning((count) => count + 1);
    try {
      await work;
      return true;
    } catch (error) {
      if (!isStale(error)) setFailure({ error });
      return false;
    } finally {
      setRunning((count) => count - 1);
    }
  };
  return {
    run,
    start: (work) => void run(work),
    clear: () => setFailure(null),
    busy: running > 0,
    notice: failure && <Notice kind="error">{errorText(failure.error)}</Notice>,
  };
}
