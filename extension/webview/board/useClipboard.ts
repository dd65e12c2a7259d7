// Copy and Paste on the board, by whichever keys or menu the editor has for them.

import { call } from "../bridge";
import type { Board } from "./useBoard";
import { useListener } from "./useListener";

function onClipboard(listener: (event: ClipboardEvent) => void): () => void {
  const types = ["copy", "paste"] as const;
  for (const type of types) document.addEventListener(type, listener);
  return () => types.forEach((type) => document.removeEventListener(type, listener));
}

/** The game is copied as SGF, and pasted SGF opens as a new record. Text is left to the browser. */
export function useClipboard({ game, send }: Board): void {
  useListener(onClipboard, (event) => {
    const typing = document.activeElement?.matches("input[type=text], textarea");
    if (typing || (event.type === "copy" && getSelection()?.isCollapsed === false)) return;
    send(
      event.type === "copy"
        ? call("host/copySgf", { game: game.game })
        : call("host/pasteSgf", null),
    );
  });
}
