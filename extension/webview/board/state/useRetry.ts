// "Retry my mistakes": the position before each, where a click is judged and not played.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import type { Game } from "../../../protocol/game";
import type { Point, Verdict } from "../../../protocol/wire";
import { call } from "../../bridge";
import { samePoint } from "../geometry/points";
import type { Viewpoint } from "../geometry/viewpoint";
import { mistakesOf, type Placed } from "./mistakes";
import type { Board } from "./useBoard";

export interface Try {
  point: Point | null;
  /** Null while it is being judged. */
  verdict: Verdict | null;
}

export interface Retry {
  /** Undefined if that side made none. */
  mistake: Placed | undefined;
  count: number;
  /** The position before the mistake is on show. */
  posed: boolean;
  /** The latest last. */
  tries: readonly Try[];
  answered: boolean;
  pose: () => void;
  attempt: (point: Point | null) => void;
  answer: () => void;
}

export function useRetry(
  game: Game,
  wanted: Viewpoint["retry"],
  { seek, send, reveal }: Pick<Board, "seek" | "send" | "reveal">,
): Retry | null {
  const [tries, setTries] = useState<readonly Try[]>([]);
  const [answered, setAnswered] = useState(false);
  const mistakes = useMemo(() => (wanted ? mistakesOf(game, wanted.side) : []), [game, wanted]);
  const mistake = wanted ? mistakes[wanted.at] : undefined;
  const posed = mistake?.depth === game.status.depth + 1;
  const pose = (): void => mistake && seek.to(mistake.depth - 1);
  useLayoutEffect(() => {
    setTries([]);
    setAnswered(false);
    pose();
  }, [mistake?.depth]);
  if (!wanted) return null;

  const attempt = (point: Point | null): void => {
    if (!mistake || !posed) return pose();
    const pending: Try = { point, verdict: null };
    const settle = (...judged: Try[]): void =>
      setTries((old) => old.flatMap((each) => (each === pending ? judged : each)));
    setTries((old) => [...old.filter((each) => !samePoint(each.point, point)), pending]);
    const judging = call("gos/tryMove", { game: game.game, node: mistake.node, point });
    judging.then(
      (verdict) => settle({ point, verdict }),
      () => settle(),
    );
    send(judging);
  };
  const answer = (): void => {
    setAnswered(true);
    pose();
    if (mistake?.better) reveal(mistake.better);
  };
  return { mistake, count: mistakes.length, posed, tries, answered, pose, attempt, answer };
}
