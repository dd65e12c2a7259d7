// What the player can do now: play, pass, undo and resign, or mark dead stones and agree.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Game } from "../../../protocol/game";
import { pointLabel } from "../../../protocol/names";
import { AXIS_NAMES, type Color } from "../../../protocol/wire";
import { call, seen } from "../../bridge";
import { IconButton, StoneDot } from "../../controls";
import { useSequels } from "../../sequels";
import { colorName, formatCount, resumptions, seatName, term } from "../../wording";
import { Notice, Objection } from "../forms/attempt";
import { Count } from "./Count";
import { Button, Form } from "../forms/fields";
import type { SectionProps } from "./section";
import { text } from "../text";

function example(game: Game): string {
  const { shape, crystal, status } = game;
  const middle = crystal?.points[crystal.points.length >> 1] ?? shape.map((side) => side >> 1);
  const point = pointLabel(game, middle);
  if (shape.length < 3 || crystal || !status.lastMove) return text("example", { example: point });
  return text("exampleStep", { step: `${AXIS_NAMES[shape.length - 1]}+`, example: point });
}

/** It is never disabled: a move that comes too early is answered with the reason. */
function PointEntry({ game, attempt }: SectionProps): JSX.Element {
  const [typed, setTyped] = useState("");
  const { phase, playsAs, replaces, depth } = game.status;
  const scoring = phase === "scoring";
  const submit = async (): Promise<void> => {
    if (!typed.trim() && game.shape.length > 0) throw new Objection(() => text("typeFirst"));
    await call("gos/play", { ...seen(game), text: typed });
    setTyped((now) => (now === typed ? "" : now));
  };
  return (
    <Form onSubmit={() => attempt.start(submit())}>
      <div class="row">
        <input
          class="grow"
          name="point"
          spellcheck={false}
          autocomplete="off"
          aria-label={text("coordinates")}
          title={text("coordinatesHint")}
          placeholder={example(game)}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Button primary={!!playsAs && !scoring}>
          {playsAs && !scoring && <StoneDot color={playsAs} />}
          {text(scoring ? "mark" : "play")}
        </Button>
      </div>
      {replaces && (
        <p class="hint">
          {text("replaces", { number: formatCount(game.rows[depth - 1]?.number ?? 0) })}
        </p>
      )}
    </Form>
  );
}

/** Sent without a revision, so that every click counts, also as the computer's answer arrives. */
function Undo({ game, attempt }: SectionProps): JSX.Element {
  const { canUndo, canRedo, document } = game.status;
  const undo = (): void => attempt.start(call("gos/undo", { game: game.game }));
  return (
    <>
      <Button icon="discard" disabled={!canUndo} onClick={undo} onRepeat={undo}>
        {text(document ? "undoEdit" : "undo")}
      </Button>
      {document && (
        <IconButton
          icon="redo"
          label={text("redo")}
          disabled={!canRedo}
          onClick={() => attempt.start(call("gos/redo", { game: game.game }))}
        />
      )}
    </>
  );
}

function ResignQuestion(props: SectionProps & { onClose: () => void }): JSX.Element {
  const { game, attempt, onClose } = props;
  const { mayResign, black, white } = game.status;
  const who = (color: Color): string => {
    const name = seatName(color === 1 ? black : white, color);
    return name === colorName(color) ? name : text("named", { name, color: colorName(color) });
  };
  const resign = (color: Color): void => {
    onClose();
    attempt.start(call("gos/resign", { game: game.game, color }));
  };
  const actions = (
    <>
      {mayResign.map((color) => (
        <Button key={color} primary={mayResign.length === 1} onClick={() => resign(color)}>
          <StoneDot color={color} />
          <span class="clipped">{text("resigns", { who: who(color) })}</span>
        </Button>
      ))}
      <Button onClick={onClose}>{term("cancel")}</Button>
    </>
  );
  return (
    <Notice kind="warning" actions={actions}>
      {mayResign.length > 1 ? text("whoResigns") : text("resignAs", { who: who(mayResign[0]!) })}
    </Notice>
  );
}

function Over(props: SectionProps): JSX.Element {
  const { game, attempt } = props;
  const offers = useSequels(game);
  return (
    <>
      <Count game={game} />
      <div class="buttons">
        {offers?.map(({ icon, label, start }, place) => (
          <Button
            key={icon}
            icon={icon}
            primary={place === 0}
            onClick={() => attempt.start(start())}
          >
            {label}
          </Button>
        ))}
        {offers && (game.status.canUndo || game.status.document) && <Undo {...props} />}
      </div>
      {attempt.notice}
    </>
  );
}

export function Moves(props: SectionProps): JSX.Element {
  const { game, attempt } = props;
  const { status } = game;
  const [resigning, setResigning] = useState(false);
  const mayResign = status.mayResign.length > 0;
  useEffect(() => setResigning(false), [mayResign]);
  if (status.phase === "over") return <Over {...props} />;
  if (status.company?.side.length === 0 && !status.canEdit) return <Count game={game} />;

  const act =
    (method: "gos/pass" | "gos/acceptScore" | "gos/resumePlay", color?: Color | null) => () =>
      attempt.start(call(method, { ...seen(game), color }));
  const passedOnce = (): void =>
    attempt.start(Promise.reject(new Objection(() => text("passedOnce"))));
  const finding = status.working === "dead";
  const counting = finding || status.working === "count";
  const unsure = !counting && !!status.counting?.doubts.length;
  const locked = !status.canMark;
  const skip = (
    <Button onClick={() => attempt.start(call("gos/cancel", { game: game.game, what: "dead" }))}>
      {text("skipDead")}
    </Button>
  );
  const choices =
    status.phase === "scoring" ? (
      <>
        <Button primary={!unsure} disabled={counting || locked} onClick={act("gos/acceptScore")}>
          {text("accept")}
        </Button>
        {resumptions(status).map(([color, label]) => (
          <Button key={label} disabled={locked} onClick={act("gos/resumePlay", color)}>
            {label}
          </Button>
        ))}
      </>
    ) : (
      <>
        <Button
          icon="debug-step-over"
          disabled={!status.playsAs}
          onClick={act("gos/pass")}
          onRepeat={passedOnce}
        >
          {term("pass")}
        </Button>
        <Undo {...props} />
      </>
    );
  return (
    <>
      {status.phase === "scoring" && <Count game={game} />}
      <PointEntry {...props} />
      {resigning && mayResign ? (
        <ResignQuestion {...props} onClose={() => setResigning(false)} />
      ) : (
        <div class="buttons">
          {choices}
          {game.kind === "folder" && (
            <Button icon="flag" disabled={!mayResign} onClick={() => setResigning(true)}>
              {text("resign")}
            </Button>
          )}
        </div>
      )}
      {/* Notices go below the buttons, so that none moves between two clicks. */}
      {attempt.notice}
      {unsure && <Notice kind="warning">{term("unsure")}</Notice>}
      {status.phase === "scoring" && (
        <Notice kind={counting ? "busy" : "info"} actions={finding && skip}>
          {text(finding ? "findingDead" : counting ? "counting" : "markDead")}
        </Notice>
      )}
    </>
  );
}
