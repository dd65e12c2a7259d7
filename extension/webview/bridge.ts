// A webview's link to the host: the app's state, the game, calls, and state that outlives it.

import { useLayoutEffect, useState } from "preact/hooks";

import { afterChange, fromSnapshot, type Game } from "../protocol/game";
import { Link, READY, TELL, type Letter } from "../protocol/link";
import type { AppState, Calls, Refusal, ToWebview } from "../protocol/messages";
import { refusalIn } from "../protocol/problems";
import type { Language } from "../protocol/settings";
import type { Mutation } from "../protocol/wire";

declare function acquireVsCodeApi(): {
  postMessage(letter: Letter): void;
  getState(): unknown;
  setState(state: unknown): void;
};

export interface Shared {
  app: AppState | null;
  game: Game | null;
  /** Why a file's page has no game. */
  refusal?: Refusal;
}

const editor = acquireVsCodeApi();
const listeners = new Set<(message: ToWebview) => void>();
const link = new Link(Math.random(), (letter) => editor.postMessage(letter));
let shared: Shared = { app: null, game: null };

export const current = (): Shared => shared;
export const language = (): Language => shared.app?.language ?? "en";
export const restoreState = (): unknown => editor.getState();
export const keepState = (state: unknown): void => editor.setState(state);

/** Rejects with a `ProblemError`. */
export function call<Method extends keyof Calls>(
  method: Method,
  params: Calls[Method]["params"],
): Promise<Calls[Method]["result"]> {
  return link.rpc.sendRequest<Calls[Method]["result"]>(method, params).catch((error: unknown) => {
    throw refusalIn(error) ?? error;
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
  if (message.type === "app") {
    shared = { ...shared, app: message.app };
    document.documentElement.lang = message.app.language === "zh" ? "zh-CN" : "en";
  } else if (message.type === "snapshot") {
    const { snapshot, refusal } = message;
    shared = { ...shared, game: snapshot && fromSnapshot(snapshot), refusal };
  } else if (message.type === "change" && shared.game) {
    const game = afterChange(shared.game, message.change);
    if (game === "gap") void link.rpc.sendNotification(READY);
    else shared = { ...shared, game };
  }
  for (const listener of [...listeners]) listener(message);
}

/** Starts listening, and asks the host for the app's state and the game. */
export function connect(): void {
  link.rpc.onNotification(TELL, receive);
  window.addEventListener("message", (event: MessageEvent<Letter>) => link.receive(event.data));
  void link.rpc.sendNotification(READY);
}
