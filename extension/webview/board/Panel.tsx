import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

import type { Game } from "../../protocol/game";
import type { BoardCommand } from "../../protocol/messages";
import type { Settings } from "../../protocol/settings";
import { Announcer } from "./Announcer";
import { onCommand } from "./commands";
import { viewsFor } from "./geometry/viewpoint";
import { Inspector } from "./Inspector";
import { MatrixView } from "./MatrixView";
import { Navigator } from "./Navigator";
import { KeyHelp, Refusal, Result } from "./Overlays";
import { Stage } from "./Stage";
import { StatusBar } from "./StatusBar";
import { Comment, Timeline } from "./Timeline";
import { Toolbar } from "./Toolbar";
import { type Board, useBoard } from "./useBoard";
import { focusBoard, useKeys } from "./useKeys";
import { useListener } from "./useListener";
import { WinRateGraph } from "./WinRateGraph";
import { ZoomBar } from "./ZoomBar";

function obey(board: Board, command: BoardCommand): void {
  const { shape } = board.game;
  switch (command.name) {
    case "focus":
      return focusBoard();
    case "reveal":
      if (command.point.length === shape.length) board.reveal(command.point);
      return;
    case "view":
      if (viewsFor(shape.length).includes(command.view)) board.look({ view: command.view });
      return;
    case "exportSvg":
      return board.exportSvg();
  }
}

export function Panel({ game, settings }: { game: Game; settings: Settings }): JSX.Element {
  const board = useBoard(game, settings);
  const { view, inspector } = board.viewpoint;
  useKeys(board);
  useListener(onCommand, (command) => obey(board, command));
  useLayoutEffect(() => {
    if (view === "matrix") board.attend({ hover: null });
  }, [view]);
  return (
    <div class="panel" data-view={view} data-revision={game.revision}>
      <Toolbar board={board} />
      {game.shape.length > 2 && <Navigator board={board} />}
      <div class="middle">
        <main>
          {view === "matrix" ? <MatrixView board={board} /> : <Stage board={board} />}
          <Result board={board} />
          <Refusal board={board} />
        </main>
        {inspector && <Inspector board={board} />}
        <KeyHelp board={board} />
      </div>
      <footer>
        <div class="review">
          <Comment board={board} />
          {game.status.review && <WinRateGraph board={board} review={game.status.review} />}
        </div>
        <StatusBar board={board} />
        <div class="bottom-bar">
          <Timeline board={board} />
          {view !== "matrix" && <ZoomBar board={board} />}
        </div>
      </footer>
      <Announcer board={board} />
    </div>
  );
}
