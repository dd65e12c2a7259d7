// The new-game form's contents, and the game that they describe.

import type { AppState } from "../../../protocol/messages";
import type {
  BoardChoice,
  BoardFacts,
  Color,
  NewGame,
  Seat,
  TimeControl,
} from "../../../protocol/wire";
import { call } from "../../bridge";
import { Objection } from "../forms/attempt";
import { parseNumber } from "../forms/fields";
import { boardOf, defaultSeat, readySeat } from "../players/seats";
import { text } from "../text";

type ClockField = "minutes" | "increment" | "period" | "periods";
export type ClockDraft = Record<ClockField, string> & { kind: TimeControl["kind"] | "none" };

export const CLOCK_FIELDS: Record<ClockDraft["kind"], readonly ClockField[]> = {
  none: [],
  absolute: ["minutes"],
  fischer: ["minutes", "increment"],
  byoyomi: ["minutes", "periods", "period"],
};

/** What is left out follows the settings or the board. */
export interface Draft {
  dimension: number;
  size: number;
  /** A side for each axis, in place of `size`. It may outlast a change of dimension. */
  sides?: readonly number[];
  /** The points wanted in a crystal, or 0 for the whole board. */
  crystal: number;
  seed?: string;
  handicap: number;
  komi?: string;
  rules: NonNullable<NewGame["rules"]>;
  koRule?: NonNullable<NewGame["koRule"]>;
  clock: ClockDraft;
  names?: Partial<Record<Color, string>>;
  mode?: AppState["settings"]["mode"];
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

/** The draft's board as the engine sees it, with the crystal and handicap that it has room for. */
export interface Plan {
  choice: BoardChoice;
  whole: BoardFacts;
  facts: BoardFacts;
  komi: number;
}

export function seedOfTheDay(): number {
  const today = new Date();
  return today.getFullYear() * 10_000 + (today.getMonth() + 1) * 100 + today.getDate();
}

export function sidesOf({ dimension, size, sides }: Draft): number[] {
  return Array.from({ length: dimension }, (_, axis) => sides?.[axis] ?? size);
}

function seedOf({ seed }: Draft): number {
  const number = seed?.trim() ? parseNumber(seed) : seedOfTheDay();
  if (!Number.isInteger(number) || number < 0 || number > 999_999_999) {
    throw new Objection(() => text("badSeed"));
  }
  return number;
}

export function modeOf({ settings }: AppState, { mode }: Draft): AppState["settings"]["mode"] {
  return mode ?? settings.mode;
}

/** The name in the settings is for the one person in a game against the computer. */
export function personName(app: AppState, draft: Draft, color: Color): string {
  return draft.names?.[color] ?? (modeOf(app, draft) === "pve" ? app.settings.playerName : "");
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
  const box = { dimension: draft.dimension, size: draft.sides ? sidesOf(draft) : draft.size };
  const whole = await call("gos/describe", { ...box, handicap: draft.handicap });
  const crystal = whole.crystals.filter((points) => points <= draft.crystal).at(-1);
  const board = crystal ? { ...box, crystal, boardSeed: seedOf(draft) } : box;
  const facts = crystal
    ? await call("gos/describe", { ...board, handicap: draft.handicap })
    : whole;
  const handicap = Math.min(draft.handicap, facts.maxHandicap);
  const komi = (handicap ? null : facts.fairKomi) ?? facts.defaultKomi;
  return { choice: { ...board, handicap }, whole, facts, komi };
}

function komiOf({ komi }: Draft, plan: Plan): number {
  const number = komi?.trim() ? parseNumber(komi) : plan.komi;
  if (Number.isNaN(number)) throw new Objection(() => text("badKomi"));
  return number;
}

export async function startGame(app: AppState, draft: Draft): Promise<void> {
  const plan = await planOf(draft);
  const { rules, koRule } = draft;
  const terms = { rules, koRule, komi: komiOf(draft, plan), clock: clockOf(draft.clock) };
  const seat = async (color: Color): Promise<Seat> => {
    if (modeOf(app, draft) === "pvp" || color !== draft.computer) {
      return { name: personName(app, draft, color).trim() };
    }
    const seat = await readySeat(app, { ...defaultSeat(app), ...draft.seat }, boardOf(plan.choice));
    await call("gos/checkSeat", { ...plan.choice, rules, seat });
    return seat;
  };
  const seats = { black: await seat(1), white: await seat(-1) };
  const parent = draft.parent?.trim() || app.saveFolder;
  const name = draft.name ?? (await call("gos/freeName", { parent })).name;
  await call("host/create", { ...plan.choice, ...terms, ...seats, name, parent });
}

export async function startRecord(draft: Draft): Promise<void> {
  const plan = await planOf(draft);
  await call("host/newRecord", { ...plan.choice, komi: komiOf(draft, plan), rules: draft.rules });
}
