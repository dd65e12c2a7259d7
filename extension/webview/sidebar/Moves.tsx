// What the player can do now: play, pass, undo and resign, or mark dead stones and agree.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { pointText } from "../../protocol/game";
import { call, seen } from "../bridge";
import { StoneDot } from "../controls";
import { colorName, resultText, term } from "../wording";
import { Notice } from "./attempt";
import { Button, isSubmit } from "./fields";
import type { SectionProps } from "./section";
import { formatCount, text } from "./text";

function PointEntry({ game, attempt }: SectionProps): JSX.Element {
  const [typed, setTyped] = useState("");
  const scoring = game.status.phase === "scoring";
  const allowed = scoring || game.status.canPlay;
  const middle = game.shape.map((side) => side >> 1);
  const submit = async (): Promise<void> => {
    if (!allowed || (!typed.trim() && game.shape.length > 0)) return;
    const method = scoring ? "gos/toggleDead" : "gos/play";
    if (await attempt.run(call(method, { ...seen(game), text: typed }))) {
      setTyped((now) => (now === typed ? "" : now));
    }
  };
  return (
    <div class="row">
      <input
        class="grow"
        spellcheck={false}
        autocomplete="off"
        aria-label={text("coordinates")}
        placeholder={text("example", { example: pointText(middle) })}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => isSubmit(event) && void submit()}
      />
      <Button primary={!scoring} disabled={!allowed} onClick={() => void submit()}>
        {text(scoring ? "mark" : "play")}
      </Button>
    </div>
  );
}

function Count({ game }: Pick<SectionProps, "game">): JSX.Element | null {
  const { counting, phase } = game.status;
  if (!counting) return null;
  const { area, dead, result } = counting;
  return (
    <div class="count">
      <span>
        <StoneDot color={1} /> {colorName(1)}
      </span>
      <span>{formatCount(area.black)}</span>
      <span>
        <StoneDot color={-1} /> {colorName(-1)}
      </span>
      <span>
        {formatCount(area.white)} {game.komi < 0 ? "−" : "+"} {Math.abs(game.komi)}
      </span>
      <span class="muted whole">{text("deadStones", { count: dead.length })}</span>
      {phase === "scoring" && <strong class="whole">{resultText(result)}</strong>}
    </div>
  );
}

export function Moves(props: SectionProps): JSX.Element {
  const { game, attempt } = props;
  const { status } = game;
  const [resigning, setResigning] = useState(false);
  useEffect(() => setResigning(false), [status.node]);
  type Simple = "gos/pass" | "gos/undo" | "gos/resign" | "gos/acceptScore" | "gos/resumePlay";
  const act = (method: Simple) => () => attempt.start(call(method, seen(game)));
  const undo = (
    <Button icon="discard" disabled={!status.canUndo} onClick={act("gos/undo")}>
      {text("undo")}
    </Button>
  );
  if (status.phase === "over") {
    return (
      <>
        <Count game={game} />
        {status.canUndo && undo}
        {attempt.notice}
      </>
    );
  }
  if (status.phase === "scoring") {
    const finding = status.working === "dead";
    return (
      <>
        <Count game={game} />
        <Notice kind={finding ? "busy" : "info"}>
          {text(finding ? "findingDead" : "markDead")}
        </Notice>
        <PointEntry {...props} />
        {attempt.notice}
        <div class="buttons">
          <Button primary onClick={act("gos/acceptScore")}>
            {text("accept")}
          </Button>
          <Button onClick={act("gos/resumePlay")}>{text("resumePlay")}</Button>
        </div>
      </>
    );
  }
  const confirm = (
    <>
      <Button primary onClick={act("gos/resign")}>
        {text("resign")}
      </Button>
      <Button onClick={() => setResigning(false)}>{term("cancel")}</Button>
    </>
  );
  return (
    <>
      <PointEntry {...props} />
      {attempt.notice}
      {resigning ? (
        <Notice kind="warning" actions={confirm}>
          {text("resignQuestion")}
        </Notice>
      ) : (
        <div class="buttons">
          <Button icon="debug-step-over" disabled={!status.canPlay} onClick={act("gos/pass")}>
            {term("pass")}
          </Button>
          {undo}
          {game.kind === "folder" && (
            <Button
              icon="flag"
              disabled={!status.live || status.readOnly !== null}
              onClick={() => setResigning(true)}
            >
              {text("resign")}
            </Button>
          )}
        </div>
      )}
    </>
  );
}
