// Seeded positions to draw. They need not be legal: the board panel holds no rules.

import { readFileSync } from "node:fs";

/** Shapes with their crystals, as crystals.py wrote them. */
export const CRYSTALS = JSON.parse(readFileSync(new URL("crystals.json", import.meta.url), "utf8"));

export function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

/** `count` different points, which `pick` proposes. */
export function distinctPoints(count, pick) {
  const points = new Map();
  while (points.size < count) {
    const point = pick();
    points.set(point.join(), point);
  }
  return [...points.values()];
}

/** A game in which the points were played in turn. */
export function snapshotOf(shape, points, status = {}, crystal = null) {
  const stones = points.map((point, index) => [point, index % 2 ? -1 : 1]);
  const plain = {
    kind: "play",
    captured: 0,
    comment: "",
    remark: "",
    fallback: false,
    alternatives: 0,
  };
  return {
    ...{ game: `/${shape.join("x")}`, kind: "folder", name: "Game1", shape, komi: 6.5 },
    ...{ koRule: "superko", handicap: 0, titles: [], index: 0, warnings: [], revision: 1, stones },
    ...{ crystal, wrap: [], rules: "area", contest: true, clock: null, info: {} },
    rows: stones.map(([point, player], at) => ({
      ...plain,
      node: at + 1,
      number: at + 1,
      player,
      point,
    })),
    status: {
      ...{ phase: "playing", toMove: points.length % 2 ? -1 : 1, depth: points.length },
      ...{ node: points.length, onMainLine: true, live: true, lastMove: points.at(-1) ?? null },
      ...{ ko: null, captures: { black: 0, white: 0 }, black: {}, white: {}, canEdit: true },
      ...{ canUndo: true, thinking: null, waiting: false, working: null, fault: null },
      ...{
        readOnly: null,
        better: null,
        result: "",
        counting: null,
        ataris: [],
        hints: [],
        estimate: null,
      },
      ...{ review: null, comment: "", next: [], siblings: [], tokens: 0, edits: 0 },
      ...{ outcome: null, running: true, replaces: false, mayResign: [], document: null },
      ...{
        marks: [],
        visible: null,
        clocks: null,
        analysingLive: false,
        adviceFault: null,
        region: null,
      },
      playsAs: points.length % 2 ? -1 : 1,
      ...status,
    },
  };
}

/** A main line of `length` moves, with short variations hung at random until there are `count`. */
export function treeOf(count, length, seed) {
  const below = seeded(seed);
  const nodes = [];
  for (let parent = 0; nodes.length < count; parent = nodes.length) {
    if (nodes.length >= length && (nodes.length === length || below(8) === 0))
      parent = below(nodes.length);
    const number = (nodes[parent - 1]?.number ?? 0) + 1;
    const player = number % 2 ? 1 : -1;
    nodes.push({ node: nodes.length + 1, parent, kind: "play", player, number, noted: !below(9) });
  }
  return { nodes };
}
