import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import type { Clocks as Faces, Color, TimeControl } from "../../../protocol/wire";
import { StoneDot } from "../../controls";
import { colorName } from "../../wording";
import { faceAfter, isShort, secondsShown, timeText } from "./clock";
import { soundWarning } from "../stage/sound";
import type { Board } from "../state/useBoard";
import { say } from "../words";

const TICK_MS = 200;
/** The warning sounds when it begins, and on each of these last seconds. */
const COUNTDOWN = 5;

interface ClockProps {
  board: Board;
  clocks: Faces;
  control: TimeControl;
  color: Color;
}

function Clock({ board: { game, settings }, clocks, control, color }: ClockProps): JSX.Element {
  const key = color === 1 ? "black" : "white";
  const running = clocks.running === color;
  const told = useMemo(() => Date.now(), [clocks]);
  const [, setNow] = useState(told);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [running]);

  const face = faceAfter(clocks[key], control, running ? (Date.now() - told) / 1000 : 0);
  const [seconds, short] = [secondsShown(face), running && isShort(face)];
  const warned = short && game.status[key].who === "human";
  useEffect(() => {
    if (warned && seconds > 0 && settings.sound) soundWarning();
  }, [warned, Math.min(seconds, COUNTDOWN + 1)]);

  const periods = `${face.periods}×${control.period}s`;
  return (
    <span
      class={`clock${running ? " running" : ""}${short ? " short" : ""}`}
      role="timer"
      aria-label={say("clockOf", { color: colorName(color) })}
    >
      <StoneDot color={color} />
      {timeText(seconds)}
      {face.periods > 0 && (
        <small title={say("periods", { count: face.periods, seconds: control.period ?? 0 })}>
          {face.main ? `+${periods}` : `(${face.periods})`}
        </small>
      )}
      <span class="visually-hidden" role={warned ? "alert" : undefined}>
        {warned && say("timeShort")}
      </span>
    </span>
  );
}

export function Clocks({ board }: { board: Board }): JSX.Element | null {
  const { clock: control, status } = board.game;
  const { clocks } = status;
  if (!clocks || !control) return null;
  return (
    <span class="clocks">
      <Clock {...{ board, clocks, control }} color={1} />
      <Clock {...{ board, clocks, control }} color={-1} />
    </span>
  );
}
