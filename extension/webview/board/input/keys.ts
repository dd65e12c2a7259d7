// What each key means on the board.

export interface Keystroke {
  key: string;
  shiftKey: boolean;
}

export type KeyAction =
  /** Along the rows, the columns, or the further axis that has been chosen. */
  | { name: "move"; way: "down" | "across" | "further"; by: 1 | -1 }
  | { name: "chooseAxis" | "step" | "variation" | "zoom"; by: 1 | -1 }
  | { name: "turn"; right: number; down: number }
  | {
      name: "first" | "last" | "activate" | "escape" | "pass" | "undo" | "addLine" | "fit" | "help";
    };

const ARROWS: Partial<Record<string, { way: "down" | "across"; by: 1 | -1 }>> = {
  ArrowLeft: { way: "across", by: -1 },
  ArrowRight: { way: "across", by: 1 },
  ArrowUp: { way: "down", by: -1 },
  ArrowDown: { way: "down", by: 1 },
};

/** A turn is worth a drag of this many pixels. */
const TURN = 20;

const OTHERS: Partial<Record<string, KeyAction>> = {
  Enter: { name: "activate" },
  " ": { name: "activate" },
  Escape: { name: "escape" },
  Home: { name: "first" },
  End: { name: "last" },
  PageUp: { name: "step", by: -1 },
  PageDown: { name: "step", by: 1 },
  "+": { name: "zoom", by: 1 },
  "=": { name: "zoom", by: 1 },
  "-": { name: "zoom", by: -1 },
  "0": { name: "fit" },
  "[": { name: "turn", right: -TURN, down: 0 },
  "]": { name: "turn", right: TURN, down: 0 },
  "{": { name: "turn", right: 0, down: -TURN },
  "}": { name: "turn", right: 0, down: TURN },
  "?": { name: "help" },
};

const WITH_SHIFT: Partial<Record<string, KeyAction>> = {
  p: { name: "pass" },
  u: { name: "undo" },
  enter: { name: "addLine" },
  pageup: { name: "variation", by: -1 },
  pagedown: { name: "variation", by: 1 },
};

/** While `reviewing`, the plain arrows walk the record, as they do in other Go programs. */
export function actionOf({ key, shiftKey }: Keystroke, reviewing: boolean): KeyAction | null {
  const arrow = ARROWS[key];
  if (!arrow) return (shiftKey ? WITH_SHIFT[key.toLowerCase()] : null) ?? OTHERS[key] ?? null;
  const { way, by } = arrow;
  if (shiftKey)
    return way === "across" ? { name: "move", way: "further", by } : { name: "chooseAxis", by };
  if (reviewing) return { name: way === "across" ? "step" : "variation", by };
  return { name: "move", way, by };
}

const DOUBLE_PRESS_MS = 500;

/** Tells whether a press is the second of a pair. A third press starts a new pair. */
export function doublePresses(): (key: string, time: number) => boolean {
  let first: { key: string; time: number } | null = null;
  return (key, time) => {
    const second = first?.key === key && time - first.time <= DOUBLE_PRESS_MS;
    first = second ? null : { key, time };
    return second;
  };
}
