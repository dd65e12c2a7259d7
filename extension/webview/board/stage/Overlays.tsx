// What floats over the board: why a move was refused, and the list of keys.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { problemText } from "../../../protocol/problems";
import { language } from "../../bridge";
import { Icon, IconButton } from "../../controls";
import { errorText, term } from "../../wording";
import type { Board } from "../state/useBoard";
import { say } from "../words";

const REFUSAL_MS = 8000;
const COMMAND = navigator.userAgent.includes("Macintosh") ? "Cmd" : "Ctrl";

export function Refusal({ board: { game, focus, attend } }: { board: Board }): JSX.Element | null {
  const { refusal } = focus;
  const dismiss = (): void => attend({ refusal: null });
  useEffect(() => {
    if (!refusal) return;
    const timer = setTimeout(dismiss, REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [refusal]);
  const { fault } = game.status;
  const text = refusal
    ? errorText(refusal.error, game)
    : fault && problemText(fault, language(), game);
  if (!text) return null;
  return (
    <div class="refusal widget" role="alert">
      <Icon name="warning" />
      <span>{text}</span>
      {refusal && <IconButton icon="close" label={term("dismiss")} onClick={dismiss} />}
    </div>
  );
}

export function KeyHelp({
  board: { game, settings, focus, attend },
}: {
  board: Board;
}): JSX.Element | null {
  if (!focus.help) return null;
  const sliced = game.shape.length > 2;
  const twice = (key: string): string => `${key} ${key}`;
  const lines = [
    ["keyMove", ["←", "↑", "↓", "→"]],
    ["keyPlay", ["Enter", "Space"]],
    ["keyFurther", sliced && ["Shift+←", "Shift+→"]],
    ["keyChoose", game.shape.length > 3 && ["Shift+↑", "Shift+↓"]],
    ["keyEscape", ["Esc"]],
    ["keyPassUndo", ["Shift+P", "Shift+U"]],
    ["keyStep", ["PageUp", "PageDown"]],
    ["keyEnds", ["Home", "End"]],
    ["keyVariation", ["Shift+PageUp", "Shift+PageDown"]],
    ["keyAddLine", ["Shift+Enter"]],
    ["keyUndoRedo", [`${COMMAND}+Z`, `${COMMAND}+Shift+Z`]],
    ["keyClipboard", [`${COMMAND}+C`, `${COMMAND}+V`]],
    ["keyViews", [twice(settings.nextViewKey), twice(settings.previousViewKey)]],
    ["keyZoom", ["+", "-", "0"]],
    ["keyTurn", sliced && ["[", "]", "{", "}"]],
  ] as const;
  return (
    <div class="key-help widget" role="dialog" aria-label={say("keys")}>
      <h2>
        {say("keys")}
        <IconButton icon="close" label={term("dismiss")} onClick={() => attend({ help: false })} />
      </h2>
      <dl>
        {lines.map(
          ([text, keys]) =>
            keys && (
              <div key={text}>
                <dt>{say(text)}</dt>
                <dd>
                  {keys.map((key) => (
                    <kbd>{key}</kbd>
                  ))}
                </dd>
              </div>
            ),
        )}
      </dl>
      <p class="muted">{say("keyRecords")}</p>
      <p class="muted">{say("treeHelp")}</p>
      <p class="muted">{say("keyMouse")}</p>
      {game.wrap.length > 0 && <p class="muted">{say("keyRoll")}</p>}
    </div>
  );
}
