// A record's own tab while its moves are hidden: as a problem to try, or as moves to guess.

import type { JSX } from "preact";

import type { Game } from "../../protocol/game";
import type { AppState } from "../../protocol/messages";
import { onCommand } from "../board/state/commands";
import { focusBoard } from "../board/input/focus";
import { useListener } from "../board/state/useListener";
import { call } from "../bridge";
import { Icon } from "../controls";
import { ExercisePanel } from "./ExercisePanel";
import { useStudy } from "./useStudy";
import { say } from "./words";

export function Veiled({ app, game }: { app: AppState; game: Game }): JSX.Element {
  const { activity, guesses, document } = game.status;
  const occasion = `${activity} ${guesses} ${document?.digest}`;
  const study = useStudy(game.game, { subject: "game" }, true, occasion);
  useListener(onCommand, focusBoard);
  const unveil = async (): Promise<void> => {
    const index = study.exercise?.gameIndex ?? game.index;
    if (index !== game.index) await call("host/select", { game: game.game, index });
    await call("gos/veil", { game: game.game, activity: null });
  };
  return (
    <ExercisePanel study={study} app={app}>
      {/* If this fails the game has been closed, and its tab is about to say so. */}
      <button type="button" class="flat" onClick={() => void unveil().catch(() => {})}>
        <Icon name="eye" />
        {say("showRecord")}
      </button>
    </ExercisePanel>
  );
}
