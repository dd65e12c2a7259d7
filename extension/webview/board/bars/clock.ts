// A clock's face between two words from the engine, which alone decides a loss on time.

import type { ClockFace, TimeControl } from "../../../protocol/wire";

/** In seconds. */
const WARNING = 10;

export function faceAfter(face: ClockFace, control: TimeControl, seconds: number): ClockFace {
  if (seconds <= face.main) return { ...face, main: face.main - seconds };
  const length = control.period || 1;
  const overtime = face.period + (face.periods - 1) * length - (seconds - face.main);
  if (!face.periods || overtime <= 0) return { main: 0, periods: 0, period: 0 };
  const periods = Math.ceil(overtime / length);
  return { main: 0, periods, period: overtime - (periods - 1) * length };
}

/** The whole seconds on show: of main time, or once that is gone, of the period. */
export function secondsShown({ main, period }: ClockFace): number {
  return Math.ceil(main || period);
}

/** The game or a period is about to be lost. Main time that has periods behind it is safe. */
export function isShort(face: ClockFace): boolean {
  return !(face.main && face.periods) && secondsShown(face) <= WARNING;
}

export function timeText(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (count: number): string => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}
