// In place of the board of a file that cannot be read: why not, and what to try.

import type { JSX } from "preact";

import type { Refusal as Refused } from "../protocol/messages";
import { problemText } from "../protocol/problems";
import { translator } from "../protocol/text";
import { call, language } from "./bridge";
import { Icon } from "./controls";
import "./refusal.css";
import { REFUSAL } from "./text/refusal";

const say = translator(REFUSAL, language);

export function Refusal({ game, problem }: Refused): JSX.Element {
  return (
    <div class="unreadable">
      <Icon name="warning" />
      <p role="alert">{problemText(problem, language())}</p>
      <p class="muted">{say("willOpen")}</p>
      <div>
        <button
          type="button"
          class="primary"
          onClick={() => void call("host/openAsText", { game })}
        >
          {say("openAsText")}
        </button>
        <button type="button" onClick={() => void call("host/reopenWithEncoding", { game })}>
          {say("reopenWithEncoding")}
        </button>
      </div>
    </div>
  );
}
