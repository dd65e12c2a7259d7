// A webview's link to the host: the app's state, the game, calls, and state that outlives it.

import { useLayoutEffect, useState } from "preact/hooks";

import { afterChange, fromSnapshot, type Game } from "../protocol/game";
import { Link, READY, TELL, type Letter } from "../protocol/link";
import type { AppState, Calls, Refusal, ToWebview } from "../protocol/messages";
import { problemOf, refusalIn } from "../protocol/problems";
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
let snapshots = 0;

export const current = (): Shared => shared;
export const language = (): Language => shared.app?.language ?? "en";
export const hostIs = (kind: AppState["host"]): boolean => shared.app?.host === kind;
export const restoreState = (): unknown => editor.getState();
export const keepState = (state: unknown): void => editor.setState(state);

function showSame(one: Game, other: Game): boolean {
  const sight = ({ game, index, rows, status }: Game): string =>
    JSON.stringify([game, index, status.place, rows.map(({ kind, point }) => [kind, point])]);
  return sight(one) === sight(other);
}

/**
 * Rejects with a `ProblemError`. A restarted engine counts revisions anew, so a move that waited for
 * it is sent again if the position is still the one that the player saw.
 */
export async function call<Method extends keyof Calls>(
  method: Method,
  params: Calls[Method]["params"],
): Promise<Calls[Method]["result"]> {
  const send = (sent: unknown): Promise<Calls[Method]["result"]> =>
    link.rpc.sendRequest<Calls[Method]["result"]>(method, sent).catch((error: unknown) => {
      throw refusalIn(error) ?? error;
    });
  const [before, readings] = [shared.game, snapshots];
  try {
    return await send(params);
  } catch (error) {
    const now = shared.game;
    const move = method === "gos/play" || method === "gos/pass";
    const overtaken = move && snapshots > readings && problemOf(error).code === "stale";
    if (!overtaken || !before || !now || !showSame(before, now)) throw error;
    return send({ ...params, ...seen(now) });
  }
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
    document.documentElement.dataset.host = message.app.host;
    document.documentElement.lang = message.app.language === "zh" ? "zh-CN" : "en";
  } else if (message.type === "snapshot") {
    const { snapshot, refusal } = message;
    snapshots += 1;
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
