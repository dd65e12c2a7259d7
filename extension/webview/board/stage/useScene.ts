// Gathers what is to be drawn: the game's marks, and those that follow the pointer and the keys.

import { useMemo } from "preact/hooks";

import { pointText } from "../../../protocol/game";
import { samePoint } from "../geometry/points";
import { regionDrawn } from "../input/clicks";
import {
  gameMarks,
  ghostMarks,
  groupMarks,
  hintAt,
  type Mark,
  marksAt,
  offerMarks,
  retryMarks,
  type Scene,
} from "../paint/scene";
import type { Board } from "../state/useBoard";

function regionMarks(board: Board): Mark[] {
  const {
    game: { status },
    focus,
    pointer,
  } = board;
  const drawing = focus.anchor && regionDrawn(board, focus.anchor, pointer ?? focus.anchor);
  const points = focus.choosing ? drawing : status.analysingLive && status.region;
  if (!points || !points[0]) return [];
  return [...marksAt(points, "region"), { kind: "frame", point: points[0], points }];
}

function pointerMarks({ game, focus, pointer, topology, tool }: Board): Mark[] {
  if (!pointer || !topology.isOpen(pointer)) return [];
  if (focus.choosing) return marksAt([pointer], "cursor");
  const { retry } = game.status;
  const lined = (tool ?? "play") === "play" && (hintAt(game, pointer)?.line.length ?? 0) > 1;
  const taken = retry ? retry.tries.some(({ point }) => samePoint(point, pointer)) : lined;
  return taken ? [] : ghostMarks(game, pointer, tool ?? "play", focus.anchor);
}

export function useScene(board: Board): Scene {
  const { game, settings, viewpoint, focus, pointer, subject, topology, tool } = board;
  const { retry, better, counting } = game.status;
  const lasting = useMemo(
    () => gameMarks(game, settings.moveNumbers),
    [game, settings.moveNumbers],
  );
  const playing = (tool ?? "play") === "play" && !focus.choosing;
  const lit = samePoint(subject, focus.pinned) || (playing && samePoint(subject, pointer));
  // A stone that was just played is under the pointer, but was not pointed at.
  const justPlayed = samePoint(subject, game.status.lastMove) && focus.played && !focus.pinned;
  const group = lit && !justPlayed ? board.group : null;
  const cursor = focus.keyboard || focus.marked ? viewpoint.cursor : null;
  const hint = hintAt(game, focus.preview ?? (playing ? pointer : null));
  const adjacent = viewpoint.view === "overview" && playing && !justPlayed && !hint && pointer;
  const listed = !hint && focus.preview;
  return useMemo(
    () => ({
      topology,
      visible: board.visible,
      axis: focus.axis,
      stones: game.stones,
      dead: new Set(counting?.dead.concat(counting.lifted).map(pointText)),
      marks: [
        ...regionMarks(board),
        ...lasting,
        ...(retry ? retryMarks(retry, better) : offerMarks(game, hint)),
        ...(adjacent ? marksAt(topology.neighbours(adjacent), "adjacent") : []),
        ...(listed ? marksAt([listed], "adjacent") : []),
        ...(group ? groupMarks(group) : []),
        ...pointerMarks(board),
        ...marksAt(
          [focus.anchor, cursor].filter((point) => point !== null),
          "cursor",
        ),
      ],
      pointer,
    }),
    [
      ...[lasting, pointer, group, cursor, adjacent, hint, listed, tool, board.visible],
      ...[focus.axis, focus.anchor, focus.choosing, viewpoint.roll],
    ],
  );
}
