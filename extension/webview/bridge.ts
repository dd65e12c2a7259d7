// A webview's link to the host: the app's state, the game, calls, and state that outlives it.

import { useLayoutEffect, useState } from "preact/hooks";

import { afterChange, fromSnapshot, type Game } from "../protocol/game";
import type { AppState, Calls, ToHost, ToWebview } from "../protocol/messages";
import { ProblemError } from "../protocol/problems";
import type { Language } from "../protocol/settings";
import type { Mutation } from "../protocol/wire";

declare function acquireVsCodeApi(): {
  postMessage(message: ToHost): void;
  getState(): unknown;
  setState(state: unknown): void;
};

export interface Shared {
  app: AppState | null;
  game: Game | null;
}

const editor = acquireVsCodeApi();
const listeners = new Set<(message: ToWebview) => void>();
const pending = new Map<number, (reply: Extract<ToWebview, { type: "reply" }>) => void>();
let shared: Shared = { app: null, game: null };
// A reloaded page must not take a reply that was meant for the page before it.
let lastId = Date.now();

export const current = (): Shared => shared;
export const language = (): Language => shared.app?.language ?? "en";
export const restoreState = (): unknown => editor.getState();
export const keepState = (state: unknown): void => editor.setState(state);

/** Rejects with a `ProblemError`. */
export function call<Method extends keyof Calls>(
  method: Method,
  params: Calls[Method]["params"],
): Promise<Calls[Method]["result"]> {
  return new Promise((resolve, reject) => {
    const id = ++lastId;
    pending.set(id, ({ result, problem }) => {
      if (problem) reject(new ProblemError(problem));
      else resolve(result as Calls[Method]["result"]);
    });
    editor.postMessage({ type: "call", id, method, params });
  });
}

/** Names the position that the player saw, so that a second click on it is refused as "stale". */
export function seen(game: Game): Mutation {
  return { game: game.game, revision: game.revision };
}

/** Hears every message once the shared state has taken it in. Returns the way to stop. */
export function listen(listener: (message: ToWebview) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useShared(): Shared {
  const [state, setState] = useState(shared);
  useLayoutEffect(() => {
    setState(shared);
    return listen(() => setState(shared));
  }, []);
  return state;
}

function receive(message: ToWebview): void {
  if (message.type === "reply") {
    pending.get(message.id)?.(message);
    pending.delete(message.id);
  } else if (message.type === "app") {
    shared = { ...shared, app: message.app };
    document.documentElement.lang = message.app.language === "zh" ? "zh-CN" : "en";
  } else if (message.type === "snapshot") {
    shared = { ...shared, game: message.snapshot && fromSnapshot(message.snapshot) };
  } else if (message.type === "change" && shared.game) {
    const game = afterChange(shared.game, message.change);
    if (game === "gap") editor.postMessage({ type: "ready" });
    else shared = { ...shared, game };
  }
  for (const listener of [...listeners]) listener(message);
}

/** Starts listening, and asks the host for the app's state and the game. */
export function connect(): void {
  window.addEventListener("message", (event: MessageEvent<ToWebview>) => receive(event.data));
  editor.postMessage({ type: "ready" });
}
