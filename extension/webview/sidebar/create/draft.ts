// The new-game form's contents, and the game that they describe.

import type { AppState } from "../../../protocol/messages";
import type { Color, NewGame, Plan, Seat, TimeControl } from "../../../protocol/wire";
import { call } from "../../bridge";
import { Objection } from "../forms/attempt";
import { parseNumber } from "../forms/fields";
import { written } from "../forms/writes";
import { defaultSeat } from "../players/seats";
import { text } from "../text";

type ClockField = "minutes" | "increment" | "period" | "periods";
export type ClockDraft = Record<ClockField, string> & { kind: TimeControl["kind"] | "none" };

export const CLOCK_FIELDS: Record<ClockDraft["kind"], readonly ClockField[]> = {
  none: [],
  absolute: ["minutes"],
  fischer: ["minutes", "increment"],
  byoyomi: ["minutes", "periods", "period"],
};

export type Mode = AppState["settings"]["mode"] | "friend";

/** What is left out follows the settings or the board. */
export interface Draft {
  dimension: number;
  size: number;
  /** A side for each axis, in place of `size`. It may outlast a change of dimension. */
  sides?: readonly number[];
  /** The points wanted in a crystal, or 0 for the whole board. */
  crystal: number;
  seed?: string;
  /** The axes wanted to wrap. The engine leaves out those that cannot. */
  wrap?: readonly number[];
  handicap: number;
  komi?: string;
  rules: NonNullable<NewGame["rules"]>;
  koRule?: NonNullable<NewGame["koRule"]>;
  clock: ClockDraft;
  names?: Partial<Record<Color, string>>;
  mode?: Mode;
  /** The colour of the computer, or of the friend. */
  computer: Color;
  seat?: Seat;
  name?: string;
  parent?: string;
  unfolded?: boolean;
  /** An empty SGF file is wanted, and not a game to play. */
  record?: boolean;
}

export interface DraftProps {
  draft: Draft;
  change: (change: Partial<Draft>) => void;
}

export const BLANK: Draft = {
  dimension: 2,
  size: 9,
  crystal: 0,
  handicap: 0,
  computer: -1,
  rules: "area",
  clock: { kind: "none", minutes: "10", increment: "10", period: "30", periods: "3" },
};

export function sidesOf({ dimension, size, sides }: Draft): number[] {
  return Array.from({ length: dimension }, (_, axis) => sides?.[axis] ?? size);
}

function seedOf({ seed, crystal }: Draft): number | undefined {
  if (!crystal || !seed?.trim()) return undefined;
  const number = parseNumber(seed);
  if (Number.isInteger(number) && number >= 0 && number <= 999_999_999) return number;
  throw new Objection(() => text("badSeed"));
}

export function modeOf({ settings }: AppState, { mode }: Draft): Mode {
  return mode ?? settings.mode;
}

/** The name in the settings is for the one person at this screen. */
export function personName(app: AppState, draft: Draft, color: Color): string {
  return draft.names?.[color] ?? (modeOf(app, draft) !== "pvp" ? app.settings.playerName : "");
}

/** Only byo-yomi can do without main time. */
function clockOf(typed: ClockDraft): TimeControl | undefined {
  const { kind } = typed;
  if (kind === "none") return undefined;
  const number = (field: ClockField): number => {
    if (!CLOCK_FIELDS[kind].includes(field)) return 0;
    const value = parseNumber(typed[field]);
    const enough = field === "minutes" && kind === "byoyomi" ? value >= 0 : value > 0;
    if (enough && (field !== "periods" || Number.isInteger(value))) return value;
    throw new Objection(() =>
      text(field === "periods" ? "badPeriods" : "badTime", { field: text(field) }),
    );
  };
  return {
    kind,
    main: 60 * number("minutes"),
    increment: number("increment"),
    period: number("period"),
    periods: number("periods"),
  };
}

export async function planOf(draft: Draft): Promise<Plan> {
  const { dimension, crystal, wrap, handicap, rules } = draft;
  const size = draft.sides ? sidesOf(draft) : draft.size;
  return call("gos/describe", {
    dimension,
    size,
    crystal,
    boardSeed: seedOf(draft),
    wrap,
    handicap,
    rules,
  });
}

export async function begin(app: AppState, draft: Draft): Promise<void> {
  const { koRule, name, parent = "" } = draft;
  const komi = draft.komi?.trim() ? parseNumber(draft.komi) : undefined;
  if (Number.isNaN(komi)) throw new Objection(() => text("badKomi"));
  const terms = { ...(await planOf(draft)).choice, komi };
  if (draft.record) return call("host/newRecord", terms);
  const mode = modeOf(app, draft);
  const other = mode === "friend" ? { who: mode } : { ...defaultSeat(app), ...draft.seat };
  const seat = (color: Color): Seat =>
    mode !== "pvp" && color === draft.computer
      ? other
      : { name: personName(app, draft, color).trim() };
  const game = { koRule, clock: clockOf(draft.clock), black: seat(1), white: seat(-1) };
  await written();
  await call("host/create", { ...terms, ...game, name, parent: parent.trim() });
}
