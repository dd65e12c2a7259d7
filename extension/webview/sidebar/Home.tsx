import type { JSX } from "preact";

import { shapeText, type Game } from "../../protocol/game";
import type { AppState, Page } from "../../protocol/messages";
import { call } from "../bridge";
import { IconButton } from "../controls";
import { useAttempt } from "./attempt";
import { Button } from "./fields";
import { text } from "./text";

interface HomeProps {
  app: AppState;
  game: Game | null;
  turnTo: (page: Page) => void;
}

export function Home({ app, game, turnTo }: HomeProps): JSX.Element {
  const { start, notice } = useAttempt();
  return (
    <div class="stack">
      <Button primary icon="add" onClick={() => turnTo("create")}>
        {text("createGame")}
      </Button>
      <Button icon="folder-opened" onClick={() => start(call("host/open", {}))}>
        {text("openFolder")}
      </Button>
      <Button icon="go-to-file" onClick={() => start(call("host/openSgf", null))}>
        {text("openFile")}
      </Button>
      {game && (
        <Button icon="debug-continue" onClick={() => turnTo("game")}>
          <span class="clipped">{text("backTo", { name: game.name })}</span>
        </Button>
      )}
      {notice}
      <h2>{text("recent")}</h2>
      {app.recent.length === 0 && <p class="muted">{text("noRecent")}</p>}
      <ul class="list" aria-label={text("recent")}>
        {app.recent.map(({ path, name, shape, missing }) => (
          <li key={path} class={missing ? "missing" : undefined}>
            <button
              type="button"
              class="entry two-lines"
              title={path}
              disabled={missing}
              onClick={(event) => event.detail < 2 && start(call("host/open", { path }))}
            >
              <span class="row">
                <span class="clipped">{name}</span>
                <span class="badge">{shapeText(shape)}</span>
              </span>
              <span class="clipped muted">{missing ? text("missing") : path}</span>
            </button>
            <IconButton
              icon="close"
              label={text("forget", { name })}
              onClick={() => start(call("host/forget", { path }))}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
