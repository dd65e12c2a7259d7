// Undo, Redo, Copy and Paste on the board, by the editor's usual keys.

import { call } from "../../bridge";
import { isTyping, turnOf } from "../../controls";
import type { Board } from "../state/useBoard";
import { useListener } from "../state/useListener";

function onClipboard(listener: (event: ClipboardEvent) => void): () => void {
  const types = ["copy", "paste"] as const;
  for (const type of types) document.addEventListener(type, listener);
  return () => types.forEach((type) => document.removeEventListener(type, listener));
}

/** On the document, which hears a key before the editor does. */
function onKeyDown(listener: (event: KeyboardEvent) => void): () => void {
  document.addEventListener("keydown", listener);
  return () => document.removeEventListener("keydown", listener);
}

export function useEditMenu({ game: { game }, send, act }: Board): void {
  // The editor would drop a press that came while it waited for the one before.
  useListener(onKeyDown, (event) => {
    const way = turnOf(event);
    if (!way || event.repeat || isTyping()) return;
    event.preventDefault();
    event.stopPropagation();
    act(() => call(`gos/${way}`, { game }));
  });
  useListener(onClipboard, ({ type }) => {
    if (isTyping()) return;
    if (type === "paste") send(call("host/pasteSgf", null));
    else if (getSelection()?.isCollapsed !== false) send(call("host/copySgf", { game }));
  });
}
