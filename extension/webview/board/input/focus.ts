// The keys belong to the board. A control keeps them only for someone who reached it by keyboard.

import { useRef } from "preact/hooks";

/** Without the outline, which is for those who have tabbed there. */
export function focusBoard(): void {
  const board = document.querySelector<HTMLElement>(".stage, .matrix pre");
  if (!board || board === document.activeElement) return;
  board.style.outline = "none";
  board.addEventListener("blur", () => (board.style.outline = ""), { once: true });
  board.focus({ preventScroll: true });
}

/**
 * For when the editor has been asked to give this page the keys. A page that was slow to load must
 * not take them back from wherever the player has gone since.
 */
export function focusBoardWithPage(): void {
  if (document.hasFocus()) focusBoard();
  else window.addEventListener("focus", focusBoard, { once: true });
}

/** What is typed in, or walked with keys of its own. A list hands back once it has been chosen from. */
const KEEPERS = "input[type=text], textarea, select, .keeps-keys";

type Handlers = Record<
  "onKeyDown" | "onPointerDown" | "onPointerUp" | "onClick" | "onContextMenu" | "onChange",
  (event: Event) => void
>;

/** For the panel's root element. */
export function useFocusReturn(): Handlers {
  const keyed = useRef<EventTarget | null>(null);
  const handBack = ({ type, target }: Event): void => {
    const element = target as Element;
    const chosen = type === "change" && element.matches("select");
    if (element !== keyed.current && (chosen || !element.closest(KEEPERS))) focusBoard();
  };
  return {
    onKeyDown: ({ target }) => void (keyed.current = target),
    onPointerDown: () => void (keyed.current = null),
    onPointerUp: handBack,
    onClick: handBack,
    onContextMenu: handBack,
    onChange: handBack,
  };
}
