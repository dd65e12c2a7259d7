// From a seat as the player chose it to one that the engine can be given.

import type { AppState } from "../../../protocol/messages";
import type { Seat } from "../../../protocol/wire";

/** The level that stands for whichever step the player's results call for. */
export const MATCH_ME = "match";

/** Model names may hold colons themselves, as Ollama's do. */
export function splitWho(who = "human"): [kind: string, model: string] {
  const [kind = "", ...rest] = who.split(":");
  return [kind, rest.join(":")];
}

export function isModel(seat: Seat): boolean {
  return seat.who?.includes(":") ?? false;
}

export const hasLevels = (seat: Seat): boolean => seat.who === "builtin" || isModel(seat);

export function defaultSeat({ settings }: AppState): Seat {
  return { who: settings.opponent, level: settings.difficulty, unaided: settings.unaided };
}

/** The settings on which a computer player depends. An error about it lasts until they change. */
export function seatSettings({ settings, keyed, trusted }: AppState): unknown {
  const { gtpCommand, katagoPath, katagoModel, baseUrls, anthropicWorkspaceId } = settings;
  return [gtpCommand, katagoPath, katagoModel, baseUrls, anthropicWorkspaceId, keyed, trusted];
}
