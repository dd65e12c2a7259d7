// The raw values, as text that can be selected and copied.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { pointText } from "../../../protocol/game";
import type { Status } from "../../../protocol/wire";
import { Icon } from "../../controls";
import { matrixPieces } from "../geometry/matrix";
import { samePoint } from "../geometry/points";
import { isShownWhole, shownAxes } from "../geometry/viewpoint";
import type { Board } from "../state/useBoard";
import { say } from "../words";

interface Run {
  text: string;
  style: string;
  /** Drawn beside the value, and no part of the text. */
  sign?: string;
}

const SIGNS = {
  triangle: "△",
  square: "□",
  circle: "○",
  cross: "×",
  selected: "▪",
  arrow: "↗",
  line: "╱",
};

function signsOf({ marks }: Status): Map<string, string> {
  return new Map(
    marks.flatMap(({ kind, point, to, text = "" }) =>
      (to ? [point, to] : [point]).map(
        (end) => [pointText(end), kind === "label" ? text : SIGNS[kind]] as const,
      ),
    ),
  );
}

/** Stretches of one style, so that an empty row is one element and not one a point. */
function runsOf({ game, viewpoint, isOnShow, topology, focus, visible }: Board): Run[] {
  const signs = signsOf(game.status);
  const runs: Run[] = [];
  for (const piece of matrixPieces(viewpoint)) {
    let run: Run;
    if (typeof piece === "string") {
      run = { text: piece, style: piece === ", " && runs.at(-1)?.style === "here" ? "here" : "" };
    } else {
      const value = game.stones.get(pointText(piece))?.[1] ?? 0;
      const styles = [
        isOnShow(piece) && "here",
        value && (value === 1 ? "one" : "minus-one"),
        samePoint(piece, game.status.lastMove) && "latest",
        !topology.isOpen(piece) && "closed",
        visible?.has(pointText(piece)) === false && "veiled",
        (focus.keyboard || focus.marked) && samePoint(piece, viewpoint.cursor) && "cursor",
      ];
      // A stroke through the padding would make a closed 0 read as -0.
      const padded = topology.isOpen(piece);
      if (!padded) runs.push({ text: " ", style: "" });
      run = {
        text: padded ? String(value).padStart(2) : "0",
        style: styles.filter(Boolean).join(" "),
        sign: signs.get(pointText(piece)),
      };
    }
    const last = runs.at(-1);
    if (last?.style === run.style && !last.sign && !run.sign) last.text += run.text;
    else runs.push(run);
  }
  return runs;
}

export function MatrixView({ board }: { board: Board }): JSX.Element {
  const { game, viewpoint, focus } = board;
  const cursor = focus.keyboard || focus.marked;
  const text = useRef<HTMLPreElement>(null);
  const runs = useMemo(() => runsOf(board), [game, viewpoint.cursor, viewpoint.axes, cursor]);
  const [copied, setCopied] = useState<Run[] | null>(null);
  const shown = shownAxes(viewpoint);
  const slice = viewpoint.cursor.map((at, axis) => (shown.includes(axis) ? ":" : at)).join(", ");

  useLayoutEffect(() => {
    const here = text.current!.querySelectorAll(".here");
    for (const end of [here[here.length - 1], here[0]]) end?.scrollIntoView({ block: "nearest" });
  }, [slice]);

  useLayoutEffect(() => {
    text.current!.querySelector(".cursor")?.scrollIntoView({ block: "nearest" });
  }, [viewpoint.cursor, cursor]);

  // A selection of the whole page would take in whatever is shown next.
  useLayoutEffect(() => {
    const clear = (): void => getSelection()?.removeAllRanges();
    clear();
    return clear;
  }, []);
  const selectAll = (event: KeyboardEvent): void => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "a") return;
    event.preventDefault();
    event.stopPropagation();
    getSelection()?.selectAllChildren(text.current!);
  };

  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(runs.map((run) => run.text).join(""));
    setCopied(runs);
  };
  const spans = useMemo(
    () =>
      runs.map((run) => (
        <span class={run.style} data-sign={run.sign}>
          {run.text}
        </span>
      )),
    [runs],
  );
  return (
    <div class="matrix">
      <div class="matrix-head">
        <strong>
          {isShownWhole(game.shape) ? say("wholeArray") : say("sliceOnly", { slice: `[${slice}]` })}
        </strong>
        <span class="muted">{say(game.crystal ? "legendClosed" : "legend")}</span>
        <button type="button" class="flat" onClick={() => board.send(copy())}>
          <Icon name={copied === runs ? "check" : "copy"} />
          {say(copied === runs ? "copied" : "copy")}
        </button>
      </div>
      <pre ref={text} tabIndex={0} aria-label={say("matrix")} onKeyDown={selectAll}>
        {spans}
      </pre>
    </div>
  );
}
