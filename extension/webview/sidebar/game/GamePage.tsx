import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Game } from "../../../protocol/game";
import type { AppState } from "../../../protocol/messages";
import { problemText } from "../../../protocol/problems";
import { call, hostIs } from "../../bridge";
import { amity, Pending, speaks } from "../../company";
import { IconButton } from "../../controls";
import { StudyButtons } from "../Learning";
import { boardName, formatCount, term } from "../../wording";
import { Advice } from "./Advice";
import { Notice, useAttempt } from "../forms/attempt";
import { Button } from "../forms/fields";
import { Chat, Links } from "./Friends";
import { History } from "./History";
import { Information, occasion } from "./Information";
import { Moves } from "./Moves";
import { Comment, Variations } from "./Notes";
import type { SectionProps } from "./section";
import { text } from "../text";
import { Turn } from "./Turn";

const WARNINGS_SHOWN = 5;
/** Time to read a refusal, even if the computer moves just after it. */
const REFUSAL_MS = 4000;

/** It wraps only between its parts. */
function summary(game: Game): string {
  const { komi, rules } = game;
  const parts = [boardName(game), text("komiOf", { komi })];
  if (rules !== "area") parts.push(text(`${rules}Rules`));
  return parts.map((part) => part.replaceAll(" ", "\u00a0")).join(" · ");
}

function Encoding({ game, attempt }: SectionProps): JSX.Element | null {
  const [dismissed, setDismissed] = useState(false);
  if (!game.encoding?.guessed || dismissed) return null;
  const reopen = (): void => attempt.start(call("host/reopenWithEncoding", { game: game.game }));
  const actions = (
    <>
      <Button onClick={reopen}>{text("reopenWithEncoding")}</Button>
      <Button onClick={() => setDismissed(true)}>{term("dismiss")}</Button>
    </>
  );
  return (
    <Notice kind="info" actions={actions}>
      {text("guessedEncoding", { name: game.encoding.name })}
    </Notice>
  );
}

function Continue({ game: { game, status }, attempt }: SectionProps): JSX.Element {
  const number = formatCount(status.regretted ?? 0);
  return (
    <div class="stack tight">
      <Button icon="play" onClick={() => attempt.start(call("host/sequel", { game }))}>
        {text("continueHere")}
      </Button>
      <p class="hint">{text(status.regretted ? "continueBefore" : "continueAfter", { number })}</p>
    </div>
  );
}

export function GamePage({ app, game }: { app: AppState; game: Game }): JSX.Element {
  const [informing, setInforming] = useState(false);
  const copying = useAttempt(game.revision);
  const [warned, setWarned] = useState(false);
  const { status } = game;
  // A refusal was about the position before. A failed write changes no depth, and so stays.
  const attempt = useAttempt([status.depth, status.readOnly], REFUSAL_MS);
  const ref = { game: game.game };
  const section = { game, attempt };
  const company = status.company && { game, company: status.company, send: attempt.start };
  const owner = !hostIs("guest");
  const remark = game.rows[status.depth - 1]?.remark;
  const dismiss = <Button onClick={() => setWarned(true)}>{term("dismiss")}</Button>;
  const reopen = (
    <Button onClick={() => attempt.start(call("host/open", { path: game.game }))}>
      {text("retry")}
    </Button>
  );
  if (informing) return <Information game={game} onClose={() => setInforming(false)} />;
  return (
    <div class="stack game">
      <div class="row">
        <span class="grow muted summary">{summary(game)}</span>
        <IconButton icon="info" label={text("information")} onClick={() => setInforming(true)} />
        <IconButton
          icon="table"
          label={text("showBoard")}
          onClick={() =>
            attempt.start(call("host/tellBoard", { ...ref, command: { name: "focus" } }))
          }
        />
        {owner && (
          <IconButton
            icon={copying.succeeded ? "check" : "copy"}
            label={text("copySgf")}
            onClick={() => copying.start(call("host/copySgf", ref))}
          />
        )}
        <IconButton
          icon="export"
          label={text("exportSgf")}
          onClick={() => attempt.start(call("host/export", { ...ref, format: "sgf" }))}
        />
        {owner && (game.kind === "folder" || hostIs("web")) && (
          <IconButton
            icon="close"
            label={text("close")}
            onClick={() => attempt.start(call("host/close", ref))}
          />
        )}
      </div>
      {copying.notice}
      {game.kind === "sgf" && occasion(game.info) && (
        <p class="hint prose">{occasion(game.info)}</p>
      )}
      {status.readOnly && (
        <Notice kind="warning" actions={status.readOnly.code !== "locked" && reopen}>
          {problemText(status.readOnly, app.language)}
        </Notice>
      )}
      {game.warnings.length > 0 && !warned && (
        <Notice kind="warning" actions={dismiss}>
          {game.warnings.slice(0, WARNINGS_SHOWN).map((warning) => (
            <p>{problemText(warning, app.language, game)}</p>
          ))}
          {game.warnings.length > WARNINGS_SHOWN && `+${game.warnings.length - WARNINGS_SHOWN}`}
        </Notice>
      )}
      <Encoding {...section} />
      <Turn {...section} app={app} />
      {company && status.clocks && status.running && company.company.here.length < 2 && (
        <p class="hint">{amity("clocksWait")}</p>
      )}
      {company && owner && <Links {...company} app={app} />}
      {remark && <blockquote class="prose">{remark}</blockquote>}
      <Moves {...section} />
      {status.notice && <Notice kind="info">{problemText(status.notice, app.language)}</Notice>}
      {company && <Pending {...company} />}
      {company && speaks(company.company) && <Chat {...company} />}
      <Advice {...section} />
      <h2>{text("history")}</h2>
      <History {...section} />
      <Variations {...section} />
      <Comment {...section} />
      {owner && status.mayAnalyse && (game.kind === "sgf" || !status.live) && (
        <Continue {...section} />
      )}
      {owner && <StudyButtons game={game} />}
    </div>
  );
}
