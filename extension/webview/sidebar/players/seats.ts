// From a seat as the player chose it to one that the engine can be given.

import type { AppState } from "../../../protocol/messages";
import type { BoardChoice, Seat, Summary } from "../../../protocol/wire";
import { call } from "../../bridge";
import { MATCH_ME, matchedLevel, type Board } from "../../ladder";
import { written } from "../forms/writes";

/** Model names may hold colons themselves, as Ollama's do. */
export function splitWho(who = "human"): [kind: string, model: string] {
  const [kind = "", ...rest] = who.split(":");
  return [kind, rest.join(":")];
}

export function isModel(seat: Seat): boolean {
  return seat.who?.includes(":") ?? false;
}

export function defaultSeat({ settings }: AppState): Seat {
  return { who: settings.opponent, level: settings.difficulty, unaided: settings.unaided };
}

/** The settings on which a computer player depends. An error about it lasts until they change. */
export function seatSettings({ settings, keyed, trusted }: AppState): unknown {
  const { gtpCommand, katagoPath, katagoModel, baseUrls, anthropicWorkspaceId } = settings;
  return [gtpCommand, katagoPath, katagoModel, baseUrls, anthropicWorkspaceId, keyed, trusted];
}

/** The games in the save folder and those opened from elsewhere, newest first. */
export async function listGames({ saveFolder, recent }: AppState): Promise<readonly Summary[]> {
  const paths = recent.filter(({ missing }) => !missing).map(({ path }) => path);
  return (await call("gos/summaries", { parent: saveFolder, paths })).games;
}

export function boardOf({ dimension, size, crystal }: BoardChoice): Board {
  const shape = typeof size === "number" ? Array<number>(dimension).fill(size) : size;
  return { shape, crystal: crystal ?? null };
}

/** With "Match me" settled, once the settings that the player depends on are in force. */
export async function readySeat(app: AppState, seat: Seat, board: Board): Promise<Seat> {
  await written();
  if (seat.level !== MATCH_ME) return seat;
  return { ...seat, level: matchedLevel(await listGames(app), board) };
}
