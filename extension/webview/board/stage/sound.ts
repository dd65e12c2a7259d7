// The sounds of stones and of the clock, made from decaying tones.

import { useEffect, useRef } from "preact/hooks";

import type { Game } from "../../../protocol/game";

type Tone = readonly [hertz: number, loudness: number, seconds: number];

/** The board's low knock, under the stone's short click. */
const KNOCK: Tone[] = [
  [310, 0.16, 0.07],
  [720, 0.2, 0.06],
  [1290, 0.2, 0.045],
  [2150, 0.16, 0.03],
  [3470, 0.12, 0.02],
  [5200, 0.07, 0.012],
];
const CLINK: Tone[] = [
  [2900, 0.07, 0.04],
  [4650, 0.05, 0.03],
];
const MOST_CLINKS = 4;

let audio: AudioContext | undefined;

function strike(tones: readonly Tone[], delay = 0, pitch = 1): void {
  const context = (audio ??= new AudioContext());
  // A browser keeps a page silent until it has been clicked, and would then play all that waited.
  if (context.state !== "running" && !navigator.userActivation.hasBeenActive) return;
  const start = context.currentTime + delay;
  for (const [hertz, loudness, seconds] of tones) {
    const tone = new OscillatorNode(context, { frequency: hertz * pitch });
    const volume = new GainNode(context, { gain: loudness });
    volume.gain
      .setValueAtTime(loudness, start)
      .exponentialRampToValueAtTime(1e-4, start + seconds * 2);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + seconds * 2);
  }
}

export function soundWarning(): void {
  strike([[880, 0.15, 0.12]]);
}

/** A stone sounds when it is played or stepped to, but not on a jump or a step back. */
export function useStoneSound({ rows, status: { node, depth } }: Game, on: boolean): void {
  const before = useRef({ node, depth });
  useEffect(() => {
    const steps = depth - before.current.depth;
    const row = before.current.node === node ? undefined : rows[depth - 1];
    before.current = { node, depth };
    if (!on || row?.kind !== "play" || steps < 0 || steps > 1) return;
    // No two stones sound quite alike.
    const pitch = (): number => 0.94 + 0.12 * Math.random();
    strike(KNOCK, 0, pitch());
    for (let stone = 0; stone < Math.min(row.captured, MOST_CLINKS); stone++)
      strike(CLINK, 0.16 + 0.06 * stone, pitch());
  }, [node]);
}
