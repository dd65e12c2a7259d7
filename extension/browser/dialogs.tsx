// What the frame asks: a question on a page's behalf, and a guest's name.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { keep } from "./kept";
import type { Question, Shell } from "./shell";

interface DialogProps {
  onSubmit: () => void;
  onCancel: () => void;
  children: ComponentChildren;
}

function Dialog({ onSubmit, onCancel, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} onClose={onCancel}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        {children}
      </form>
    </dialog>
  );
}

export function Asking({ shell, question }: { shell: Shell; question: Question }): JSX.Element {
  const { words, choices, answer } = question;
  const [typed, setTyped] = useState(question.typed ?? "");
  const typing = question.typed !== undefined;
  return (
    <Dialog onSubmit={() => answer(0, typed)} onCancel={() => answer(null, "")}>
      <p>{words}</p>
      {typing && (
        <input aria-label={words} onInput={(event) => setTyped(event.currentTarget.value)} />
      )}
      <div class="choices">
        <button type="button" onClick={() => answer(null, "")}>
          {shell.say("cancel")}
        </button>
        {choices.map((choice, at) => (
          <button
            type={at ? "button" : "submit"}
            class={choices.length === 1 ? "primary" : undefined}
            onClick={() => at && answer(at, typed)}
          >
            {choice}
          </button>
        ))}
      </div>
    </Dialog>
  );
}

export function Welcome({ shell }: { shell: Shell }): JSX.Element {
  const { say, sight } = shell;
  const { shape, wrap, crystal, status } = sight.game!;
  const [name, setName] = useState("");
  const first = sight.welcome === "first";
  const leave = (): void => {
    keep("localStorage", "welcomed", true);
    shell.see({ welcome: undefined });
    shell.show("board");
    if (name.trim()) shell.set("playerName", name.trim()).catch(shell.fail);
  };
  const rules = (
    <ul>
      <li>{say("ruleTurns")}</li>
      <li>{say("ruleCapture")}</li>
      {(crystal || shape.length > 2) && <li>{say(crystal ? "ruleCrystal" : "ruleLayers")}</li>}
      {wrap.length > 0 && <li>{say("ruleWrap")}</li>}
      <li>{say("ruleKo")}</li>
      <li>{say("ruleEnd")}</li>
      {matchMedia("(any-pointer: coarse)").matches && <li>{say("ruleTouch")}</li>}
    </ul>
  );
  const side = status.company?.side[0] === 1 ? "playsBlack" : "playsWhite";
  return (
    <Dialog onSubmit={leave} onCancel={leave}>
      <h1>{say(first ? side : "rules")}</h1>
      {first ? (
        <>
          <input
            maxLength={40}
            aria-label={say("yourName")}
            placeholder={say("yourName")}
            onInput={(event) => setName(event.currentTarget.value)}
          />
          <details>
            <summary>{say("newcomer")}</summary>
            {rules}
          </details>
        </>
      ) : (
        rules
      )}
      <button class="primary" autofocus>
        {say("start")}
      </button>
    </Dialog>
  );
}
