// The raw values, as text that can be selected and copied.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { pointText } from "../../protocol/game";
import { Icon } from "../controls";
import { isShownWhole, matrixPieces } from "./geometry/matrix";
import { samePoint } from "./geometry/points";
import { shownAxes } from "./geometry/viewpoint";
import type { Board } from "./useBoard";
import { say } from "./words";

interface Run {
  text: string;
  style: string;
}

/** Stretches of one style, so that an empty row is one element and not one a point. */
function runsOf({ game, viewpoint, isOnShow }: Board): Run[] {
  const runs: Run[] = [];
  for (const piece of matrixPieces(viewpoint)) {
    const last = runs.at(-1);
    let run: Run;
    if (typeof piece === "string") {
      run = { text: piece, style: piece === ", " && last?.style === "here" ? "here" : "" };
    } else {
      const value = game.stones.get(pointText(piece))?.[1] ?? 0;
      const styles = [
        isOnShow(piece) && "here",
        value && (value === 1 ? "one" : "minus-one"),
        samePoint(piece, game.status.lastMove) && "latest",
      ];
      run = { text: String(value).padStart(2), style: styles.filter(Boolean).join(" ") };
    }
    if (last?.style === run.style) last.text += run.text;
    else runs.push(run);
  }
  return runs;
}

export function MatrixView({ board }: { board: Board }): JSX.Element {
  const { game, viewpoint } = board;
  const text = useRef<HTMLPreElement>(null);
  const runs = useMemo(() => runsOf(board), [game, viewpoint.cursor, viewpoint.axes]);
  const [copied, setCopied] = useState<Run[] | null>(null);
  const shown = shownAxes(viewpoint);
  const slice = viewpoint.cursor.map((at, axis) => (shown.includes(axis) ? ":" : at)).join(", ");

  useLayoutEffect(() => {
    const here = text.current!.querySelectorAll(".here");
    for (const end of [here[here.length - 1], here[0]]) end?.scrollIntoView({ block: "nearest" });
  }, [slice]);

  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(runs.map((run) => run.text).join(""));
    setCopied(runs);
  };
  const spans = useMemo(() => runs.map((run) => <span class={run.style}>{run.text}</span>), [runs]);
  return (
    <div class="matrix">
      <div class="matrix-head">
        <strong>
          {isShownWhole(game.shape) ? say("wholeArray") : say("sliceOnly", { slice: `[${slice}]` })}
        </strong>
        <span class="muted">{say("legend")}</span>
        <button type="button" class="flat" onClick={() => board.send(copy())}>
          <Icon name={copied === runs ? "check" : "copy"} />
          {say(copied === runs ? "copied" : "copy")}
        </button>
      </div>
      <pre ref={text} tabIndex={0} aria-label={say("matrix")}>
        {spans}
      </pre>
    </div>
  );
}
