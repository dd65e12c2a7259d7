import { useLayoutEffect, useRef, useState } from "preact/hooks";

const TURN_MS = 11_000;
/** How much faster it settles when it is stopped. */
const HASTE = 7;
/** The share of a turn over which the sheet lifts, and the one that is shown in place of motion. */
const LIFTING = 0.2;
const STILL = 0.24;

export interface Turning {
  /** How much of the Crystal view's turn has passed. At 0 it lies flat. */
  share: number;
  toggle: () => void;
  settle: () => void;
}

export function useTurning(): Turning {
  const [share, setShare] = useState(0);
  const frame = useRef(0);
  const stop = (): void => cancelAnimationFrame(frame.current);
  useLayoutEffect(() => stop, []);

  const run = (from: number, speed: number): void => {
    stop();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return setShare(from ? 0 : STILL);
    const start = performance.now();
    const advance = (): void => {
      const reached = from + (speed * (performance.now() - start)) / TURN_MS;
      const over = reached < 0 || reached >= 1;
      setShare(over ? 0 : reached);
      if (!over) frame.current = requestAnimationFrame(advance);
    };
    frame.current = requestAnimationFrame(advance);
  };
  const settle = (): void => {
    if (share) run(share, share > 2 * LIFTING ? HASTE : -HASTE);
  };
  return { share, settle, toggle: () => (share ? settle() : run(0, 1)) };
}
