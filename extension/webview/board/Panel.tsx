import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

import type { Game } from "../../protocol/game";
import type { BoardCommand } from "../../protocol/messages";
import { problemText } from "../../protocol/problems";
import type { Settings } from "../../protocol/settings";
import { language } from "../bridge";
import { Icon } from "../controls";
import { Announcer } from "./stage/Announcer";
import { onCommand } from "./state/commands";
import { focusBoard, focusBoardWithPage, useFocusReturn } from "./input/focus";
import { GameTree } from "./review/GameTree";
import { viewsFor } from "./geometry/viewpoint";
import { Graphs } from "./review/Graphs";
import { Inspector } from "./slices/Inspector";
import { Legend } from "./slices/Legend";
import { MatrixView } from "./stage/MatrixView";
import { Navigator } from "./slices/Navigator";
import { KeyHelp, Refusal } from "./stage/Overlays";
import { CompanyBar } from "./bars/CompanyBar";
import { Count, Result } from "./bars/Result";
import { RetryBar } from "./review/RetryBar";
import { useStoneSound } from "./stage/sound";
import { Stage } from "./stage/Stage";
import { StatusBar } from "./bars/StatusBar";
import { Comment, Timeline } from "./review/Timeline";
import { Toolbar } from "./bars/Toolbar";
import { ToolStrip } from "./bars/ToolStrip";
import { type Board, useBoard } from "./state/useBoard";
import { useEditMenu } from "./input/useEditMenu";
import { useKeeping, useKeptView } from "./state/useKeptView";
import { useKeys } from "./input/useKeys";
import { useListener } from "./state/useListener";
import { ZoomBar } from "./bars/ZoomBar";

function obey(board: Board, command: BoardCommand): void {
  const { shape } = board.game;
  switch (command.name) {
    case "focus":
      return focusBoardWithPage();
    case "reveal":
      if (command.point.length === shape.length) board.reveal(command.point);
      return;
    case "view":
      if (viewsFor(board.game).includes(command.view)) board.look({ view: command.view });
      return;
    case "preview":
      return board.attend({ preview: command.point });
    case "exportSvg":
      return board.exportSvg();
  }
}

interface PanelProps {
  game: Game;
  settings: Settings;
}

export function Panel(props: PanelProps): JSX.Element | null {
  const kept = useKeptView(props.game);
  return kept && <Contents {...props} kept={kept.view} />;
}

function Contents({ game, settings, kept }: PanelProps & { kept: unknown }): JSX.Element {
  const board = useBoard(game, settings, kept);
  const focusReturn = useFocusReturn();
  const { view, inspector, tree } = board.viewpoint;
  const { review, phase, retry, notice, company } = game.status;
  useKeeping(board.viewpoint);
  useKeys(board);
  useEditMenu(board);
  useStoneSound(game, settings.sound);
  useListener(onCommand, (command) => obey(board, command));
  useLayoutEffect(() => {
    board.attend({ hover: null, axis: null });
    board.turning.settle();
    // The view that had the keys may have gone from the page.
    if (document.hasFocus() && document.activeElement === document.body) focusBoard();
  }, [view]);
  return (
    <div class="panel" data-view={view} data-revision={game.revision} {...focusReturn}>
      <Toolbar board={board} />
      {view === "crystal" ? (
        <Legend board={board} />
      ) : (
        game.shape.length > 2 && <Navigator board={board} />
      )}
      {board.tool && <ToolStrip board={board} />}
      <div class="body">
        <div class="middle">
          <main>
            {view === "matrix" ? <MatrixView board={board} /> : <Stage board={board} />}
            <Refusal board={board} />
          </main>
          {inspector && <Inspector board={board} />}
          <KeyHelp board={board} />
        </div>
        <div class="review">
          {tree && <GameTree board={board} />}
          {review && <Graphs board={board} review={review} />}
          <Comment board={board} />
        </div>
      </div>
      <footer>
        {company && <CompanyBar board={board} company={company} />}
        {notice && (
          <p class="bar" role="status">
            <Icon name="info" />
            <span class="words">{problemText(notice, language(), game)}</span>
          </p>
        )}
        {retry ? (
          <RetryBar board={board} retry={retry} />
        ) : phase === "scoring" ? (
          <Count board={board} />
        ) : (
          phase === "over" && <Result board={board} />
        )}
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
