// What the end of a game offers: a rematch, another level, and a review.

import type { Game } from "../protocol/game";
import { LADDER, type Seat } from "../protocol/wire";
import { call, current } from "./bridge";
import { levelAt, rival } from "./ladder";
import { levelName, term } from "./wording";

export interface Sequel {
  id: "rematch" | "harder" | "easier" | "review";
  icon: string;
  label: string;
  start: () => Promise<void>;
}

/** A new game with this one's board, rules and seats, but for the seats given. */
async function playAgain(game: Game, seats: { black?: Seat; white?: Seat } = {}): Promise<void> {
  const { shape, crystal, komi, rules, koRule, clock, handicap, status } = game;
  const parent = current().app!.saveFolder;
  const { name } = await call("gos/freeName", { parent });
  await call("host/create", {
    ...{ name, parent, dimension: shape.length, size: shape, handicap },
    ...{ komi, rules, koRule, clock },
    ...(crystal && { crystal: crystal.points.length, boardSeed: crystal.seed }),
    ...{ black: status.black, white: status.white, ...seats },
  });
}

/** After a win the step above, and after a loss the step below. */
function otherLevel(game: Game): Sequel[] {
  const computer = rival(game.status);
  const winner = game.status.outcome?.winner;
  if (!computer || !winner) return [];
  const won = winner !== computer.color;
  const step = computer.step + (won ? 1 : -1);
  if (step < 0 || step >= LADDER.length) return [];
  const seat = { who: "builtin", level: levelAt(step) };
  const id = won ? "harder" : "easier";
  return [
    {
      id,
      icon: won ? "arrow-up" : "arrow-down",
      label: term(id, { level: levelName(seat.level) }),
      start: () => playAgain(game, computer.color === 1 ? { black: seat } : { white: seat }),
    },
  ];
}

/** The likeliest wish first. */
export function sequels(game: Game): Sequel[] {
  const { phase, review } = game.status;
  if (game.kind !== "folder" || phase !== "over") return [];
  const offers: Sequel[] = [
    { id: "rematch", icon: "refresh", label: term("rematch"), start: () => playAgain(game) },
    ...otherLevel(game),
  ];
  if (offers[1]?.id === "harder") offers.reverse();
  if (game.contest && !review?.running && !review?.complete) {
    const start = async (): Promise<void> => void (await call("gos/review", { game: game.game }));
    offers.push({ id: "review", icon: "graph-line", label: term("review"), start });
  }
  return offers;
}
