// Who plays, whose turn it is, and what the computer is doing about it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Game } from "../../../protocol/game";
import type { AppState } from "../../../protocol/messages";
import { problemText } from "../../../protocol/problems";
import type { Color, Seat } from "../../../protocol/wire";
import { call } from "../../bridge";
import { IconButton, StoneDot } from "../../controls";
import {
  colorName,
  endingText,
  formatCount,
  isPerson,
  seatName,
  stepOf,
  term,
  thinkerName,
} from "../../wording";
import { Notice, useAttempt } from "../forms/attempt";
import { Button, Form, TextField } from "../forms/fields";
import { Opponent } from "../players/Opponent";
import { written } from "../forms/writes";
import { isModel, seatSettings } from "../players/seats";
import type { SectionProps } from "./section";
import { text } from "../text";

type TurnProps = SectionProps & { app: AppState };

const seatOf = ({ status }: Game, color: Color): Seat =>
  color === 1 ? status.black : status.white;

function SeatForm(props: TurnProps & { color: Color; onClose: () => void }): JSX.Element {
  const { app, game, color } = props;
  const old = seatOf(game, color);
  const [seat, setSeat] = useState<Seat>({
    ...old,
    name: isPerson(old) ? old.name : "",
    level: old.level || app.settings.difficulty,
  });
  const attempt = useAttempt([seat, seatSettings(app)]);
  const apply = async (): Promise<void> => {
    const ready = isPerson(seat)
      ? { who: seat.who, name: seat.name?.trim() }
      : { ...seat, name: "" };
    await written();
    await call("gos/setSeat", { game: game.game, color, seat: ready });
    props.onClose();
  };
  return (
    <Form onSubmit={() => attempt.start(apply())}>
      <h2>{colorName(color)}</h2>
      <Opponent anyone app={app} seat={seat} onChange={(to) => setSeat({ ...seat, ...to })} />
      {isPerson(seat) && (
        <TextField
          label={text("personName")}
          value={seat.name ?? ""}
          onInput={(name) => setSeat({ ...seat, name })}
        />
      )}
      {attempt.notice}
      <div class="buttons">
        <Button primary busy={attempt.busy}>
          {text("apply")}
        </Button>
        <Button onClick={props.onClose}>{term("cancel")}</Button>
      </div>
    </Form>
  );
}

export function Turn(props: TurnProps): JSX.Element {
  const { game } = props;
  const { status } = game;
  const [changing, setChanging] = useState<Color>();
  const card = (color: Color, captures: number): JSX.Element => {
    const name = seatName(seatOf(game, color), color);
    const rank = color === 1 ? game.info.blackRank : game.info.whiteRank;
    const active = status.phase === "playing" && status.toMove === color;
    return (
      <div class={`player${active ? " active" : ""}`} role="group" aria-label={colorName(color)}>
        <div class="row">
          <StoneDot color={color} />
          <strong class="prose grow">
            {name} <span class="muted">{rank}</span>
          </strong>
        </div>
        <div class="row muted">
          <span class="clipped grow">{text("captures", { count: formatCount(captures) })}</span>
          {status.running && (status.canEdit || (status.company?.hosts && !status.readOnly)) && (
            <IconButton
              icon="edit"
              label={text("changeSeat", { color: colorName(color) })}
              onClick={() => setChanging(changing === color ? undefined : color)}
            />
          )}
        </div>
      </div>
    );
  };
  return (
    <>
      <div class="columns">
        {card(1, status.captures.black)}
        {card(-1, status.captures.white)}
      </div>
      {changing && status.running ? (
        <SeatForm
          key={changing}
          {...props}
          color={changing}
          onClose={() => setChanging(undefined)}
        />
      ) : (
        <Standing {...props} onChange={() => setChanging(status.gameToMove ?? status.toMove)} />
      )}
      {status.clocks && status.running && !status.present && !status.company && (
        <p class="hint">{text("clockStopped")}</p>
      )}
      {status.tokens > 0 && (
        <p class="muted">{text("tokens", { count: formatCount(status.tokens) })}</p>
      )}
    </>
  );
}

function Line({ words, children }: { words: string; children?: JSX.Element }): JSX.Element {
  return (
    <div class="standing row">
      <span class="grow prose" role="status">
        {words}
      </span>
      {children}
    </div>
  );
}

/** The computer's turn: under way, paused or failed. */
function ComputerTurn(props: TurnProps & { onChange: () => void }): JSX.Element {
  const { game, attempt, app } = props;
  const { status } = game;
  const color = status.gameToMove ?? status.toMove;
  const seat = seatOf(game, color);
  const ref = { game: game.game };
  const think = (fallback: boolean) => () => attempt.start(call("gos/think", { ...ref, fallback }));
  const searches = seat.who === "builtin" && stepOf(seat.level) > stepOf("normal");
  if (status.fault) {
    const actions = (
      <>
        <Button primary onClick={think(false)}>
          {text("retry")}
        </Button>
        <Button onClick={props.onChange}>
          {text(isModel(seat) ? "changeModel" : "changeOpponent")}
        </Button>
        <Button onClick={think(true)}>{text("standIn")}</Button>
      </>
    );
    return (
      <Notice kind="error" actions={actions}>
        {problemText(status.fault, app.language, game)}
      </Notice>
    );
  }
  if (status.thinking === null) {
    return (
      <Line words={text("paused", { name: seatName(seat, color) })}>
        <Button primary onClick={think(false)}>
          {text("continue")}
        </Button>
      </Line>
    );
  }
  return (
    <>
      <Line words={term("thinking", { name: thinkerName(status) })}>
        <Button
          busy
          disabled={app.host === "guest"}
          onClick={() => attempt.start(call("gos/cancel", ref))}
        >
          {term("cancel")}
        </Button>
      </Line>
      {app.engine.extras === "compiling" && searches && (
        <Button onClick={think(true)}>{text("standInMeanwhile")}</Button>
      )}
    </>
  );
}

function Standing(props: TurnProps & { onChange: () => void }): JSX.Element {
  const { game, attempt } = props;
  const { status } = game;
  const computing = status.fault !== null || status.thinking !== null || status.waiting;
  const ending = endingText(status);
  if (status.retry) return <Line words={text("retrying")} />;
  if (!status.live && !ending) {
    const number = formatCount(game.rows[status.depth - 1]?.number ?? 0);
    return (
      <>
        <Line words={text(status.onMainLine ? "reviewing" : "inVariation", { number })}>
          <IconButton
            icon="debug-continue"
            label={text("toLatest")}
            onClick={() => attempt.start(call("gos/gotoEnd", { game: game.game }))}
          />
        </Line>
        {(status.fault !== null || status.waiting) && <ComputerTurn {...props} />}
      </>
    );
  }
  if (computing) return <ComputerTurn {...props} />;
  if (ending) return <Line words={ending} />;
  if (status.phase === "scoring") return <Line words={text("scoring")} />;
  return <Line words={term("toPlay", { color: colorName(status.toMove) })} />;
}
