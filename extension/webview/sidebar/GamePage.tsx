import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { shapeText, type Game } from "../../protocol/game";
import type { AppState } from "../../protocol/messages";
import { problemText } from "../../protocol/problems";
import { call } from "../bridge";
import { IconButton } from "../controls";
import { term } from "../wording";
import { Advice } from "./Advice";
import { Notice, useAttempt } from "./attempt";
import { Button } from "./fields";
import { History } from "./History";
import { Moves } from "./Moves";
import { Comment, Variations } from "./Notes";
import { text } from "./text";
import { Turn } from "./Turn";

const WARNINGS_SHOWN = 5;

export function GamePage({ app, game }: { app: AppState; game: Game }): JSX.Element {
  const attempt = useAttempt();
  const [warned, setWarned] = useState(false);
  const { status } = game;
  // A refusal was about the position before. A failed write changes no depth, and so stays.
  useEffect(attempt.clear, [status.depth]);
  const ref = { game: game.game };
  const section = { game, attempt };
  const remark = game.rows[status.depth - 1]?.remark;
  const dismiss = <Button onClick={() => setWarned(true)}>{term("dismiss")}</Button>;
  const reopen = (
    <Button onClick={() => attempt.start(call("host/open", { path: game.game }))}>
      {text("retry")}
    </Button>
  );
  return (
    <div class="stack game">
      <div class="row">
        <span class="clipped grow muted">
          {text("summary", { shape: shapeText(game.shape), komi: game.komi })}
        </span>
        <IconButton
          icon="table"
          label={text("showBoard")}
          onClick={() =>
            attempt.start(call("host/tellBoard", { ...ref, command: { name: "focus" } }))
          }
        />
        <IconButton
          icon="export"
          label={text("exportSgf")}
          onClick={() => attempt.start(call("host/export", { ...ref, format: "sgf" }))}
        />
        {game.kind === "folder" && (
          <IconButton
            icon="close"
            label={text("close")}
            onClick={() => attempt.start(call("host/close", ref))}
          />
        )}
      </div>
      {status.readOnly && (
        <Notice kind="warning" actions={status.readOnly.code !== "locked" && reopen}>
          {problemText(status.readOnly, app.language)}
        </Notice>
      )}
      {game.warnings.length > 0 && !warned && (
        <Notice kind="warning" actions={dismiss}>
          {game.warnings.slice(0, WARNINGS_SHOWN).map((warning) => (
            <p>{problemText(warning, app.language)}</p>
          ))}
          {game.warnings.length > WARNINGS_SHOWN && `+${game.warnings.length - WARNINGS_SHOWN}`}
        </Notice>
      )}
      <Turn {...section} app={app} />
      {remark && <blockquote class="prose">{remark}</blockquote>}
      <Moves {...section} />
      <Advice {...section} />
      <h2>{text("history")}</h2>
      <History {...section} />
      <Variations {...section} />
      <Comment {...section} />
      {(game.kind === "sgf" || !status.live) && (
        <Button icon="play" onClick={() => attempt.start(call("host/continue", ref))}>
          {text("continueHere")}
        </Button>
      )}
    </div>
  );
}
