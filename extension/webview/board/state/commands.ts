// The host's commands. One that comes with the game, before its panel is drawn, waits for it.

import type { BoardCommand } from "../../../protocol/messages";
import { listen } from "../../bridge";

const waiting: BoardCommand[] = [];
let obey: ((command: BoardCommand) => void) | null = null;

listen((message) => {
  if (message.type !== "board") return;
  if (obey) obey(message.command);
  else waiting.push(message.command);
});

/** Returns the way to stop. */
export function onCommand(listener: (command: BoardCommand) => void): () => void {
  obey = listener;
  waiting.splice(0).forEach(listener);
  return () => {
    if (obey === listener) obey = null;
  };
}
