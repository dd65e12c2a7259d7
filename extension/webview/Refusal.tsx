// In place of the board of a file that cannot be read: why not, and what to try.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Refusal as Refused } from "../protocol/messages";
import { problemText } from "../protocol/problems";
import { translator } from "../protocol/text";
import { call, language } from "./bridge";
import { Icon } from "./controls";
import "./refusal.css";
import { REFUSAL } from "./text/refusal";
import { errorText } from "./wording";

const say = translator(REFUSAL, language);

const SIZES = [19, 13, 9];

/** A file that was just made in the Explorer is the start of a record. */
function Empty({ game }: { game: string }): JSX.Element {
  const [failure, setFailure] = useState<unknown>(null);
  const begin = (size: number): void =>
    void call("host/beginRecord", { game, record: { dimension: 2, size } }).catch(setFailure);
  return (
    <div class="unreadable">
      <p role="alert">{failure ? errorText(failure) : say("empty")}</p>
      <div>
        {SIZES.map((size) => (
          <button key={size} type="button" onClick={() => begin(size)}>
            {`${size}×${size}`}
          </button>
        ))}
        <button type="button" onClick={() => void call("host/openAsText", { game })}>
          {say("openAsText")}
        </button>
      </div>
    </div>
  );
}

export function Refusal({ game, problem }: Refused): JSX.Element {
  if (problem.code === "empty_file" && /\.(sgf|mgt)$/i.test(game)) return <Empty game={game} />;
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
