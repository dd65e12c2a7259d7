// Who plays, whose turn it is, and what the computer is doing about it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { AppState } from "../../protocol/messages";
import { problemText } from "../../protocol/problems";
import type { Color, Seat } from "../../protocol/wire";
import { call } from "../bridge";
import { IconButton, StoneDot } from "../controls";
import { colorName, playerName, resultText, term } from "../wording";
import { Notice } from "./attempt";
import { Button } from "./fields";
import { isModel, lacksModel, Opponent } from "./Opponent";
import type { SectionProps } from "./section";
import { formatCount, text } from "./text";

type TurnProps = SectionProps & { app: AppState };

export function Turn(props: TurnProps): JSX.Element {
  const { game, attempt, app } = props;
  const { status } = game;
  const [changing, setChanging] = useState<{ color: Color; seat: Seat }>();
  const seatOf = (color: Color): Seat => (color === 1 ? status.black : status.white);
  const change = (color: Color): void =>
    setChanging({ color, seat: { ...seatOf(color), name: "" } });
  const card = (color: Color, captures: number): JSX.Element => {
    const { name, who } = seatOf(color);
    const active = status.phase === "playing" && status.toMove === color;
    return (
      <div class={`player${active ? " active" : ""}`} role="group" aria-label={colorName(color)}>
        <div class="row">
          <StoneDot color={color} />
          <strong class="clipped grow" title={name}>
            {name ? playerName(name) : colorName(color)}
          </strong>
          {game.kind === "folder" && who !== "human" && (
            <IconButton icon="edit" label={text("changeOpponent")} onClick={() => change(color)} />
          )}
        </div>
        <span class="muted">{text("captures", { count: captures })}</span>
      </div>
    );
  };
  const apply = async (chosen: { color: Color; seat: Seat }): Promise<void> => {
    if (await attempt.run(call("gos/setSeat", { game: game.game, ...chosen })))
      setChanging(undefined);
  };
  return (
    <>
      <div class="columns">
        {card(1, status.captures.black)}
        {card(-1, status.captures.white)}
      </div>
      {changing ? (
        <div class="stack">
          <Opponent
            app={app}
            seat={changing.seat}
            onChange={(to) => setChanging({ ...changing, seat: { ...changing.seat, ...to } })}
          />
          <div class="buttons">
            <Button
              primary
              disabled={lacksModel(changing.seat)}
              onClick={() => void apply(changing)}
            >
              {text("apply")}
            </Button>
            <Button onClick={() => setChanging(undefined)}>{term("cancel")}</Button>
          </div>
        </div>
      ) : (
        <Standing {...props} seat={seatOf(status.toMove)} onChange={() => change(status.toMove)} />
      )}
      {status.tokens > 0 && (
        <p class="muted">{text("tokens", { count: formatCount(status.tokens) })}</p>
      )}
    </>
  );
}

function Standing(props: TurnProps & { seat: Seat; onChange: () => void }): JSX.Element {
  const { game, attempt, app, seat } = props;
  const { status } = game;
  const ref = { game: game.game };
  const think = (fallback: boolean) => () => attempt.start(call("gos/think", { ...ref, fallback }));
  const standIn = <Button onClick={think(true)}>{text("standIn")}</Button>;
  if (status.fault) {
    const actions = (
      <>
        <Button primary onClick={think(false)}>
          {text("retry")}
        </Button>
        <Button onClick={props.onChange}>
          {text(isModel(seat) ? "changeModel" : "changeOpponent")}
        </Button>
        {standIn}
      </>
    );
    return (
      <Notice kind="error" actions={actions}>
        {problemText(status.fault, app.language)}
      </Notice>
    );
  }
  const line = (words: string, action?: JSX.Element): JSX.Element => (
    <div class="standing row">
      <span class="grow prose" role="status">
        {words}
      </span>
      {action}
    </div>
  );
  if (status.thinking !== null) {
    const cancel = (): void => attempt.start(call("gos/cancel", ref));
    return (
      <>
        {line(
          term("thinking", { name: playerName(status.thinking) }),
          <Button busy onClick={cancel}>
            {term("cancel")}
          </Button>,
        )}
        {app.engine.extras === "compiling" && seat.level !== "easy" && standIn}
      </>
    );
  }
  if (status.waiting) {
    return line(
      text("paused", { name: playerName(seat.name ?? "") }),
      <Button primary onClick={think(false)}>
        {text("continue")}
      </Button>,
    );
  }
  if (!status.live && !status.result) {
    const number = game.rows[status.depth - 1]?.number ?? 0;
    return line(
      text(status.onMainLine ? "reviewing" : "inVariation", { number }),
      <IconButton
        icon="debug-continue"
        label={text("toLatest")}
        onClick={() => attempt.start(call("gos/gotoEnd", ref))}
      />,
    );
  }
  if (status.result) return line(resultText(status.result));
  if (status.phase === "scoring") return line(text("scoring"));
  return line(term("toPlay", { color: colorName(status.toMove) }));
}
