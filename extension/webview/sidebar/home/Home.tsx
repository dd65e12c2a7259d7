import type { JSX } from "preact";

import type { Game } from "../../../protocol/game";
import type { AppState, Page } from "../../../protocol/messages";
import { call } from "../../bridge";
import { LearnEntry } from "../Learning";
import { useAttempt } from "../forms/attempt";
import { Button } from "../forms/fields";
import { Sharing } from "../game/Friends";
import { Games, Wins } from "./Games";
import { STARTER_BOARDS, Starters } from "./Starters";
import { text } from "../text";
import { useAnswer } from "../../useAnswer";

/** Other windows and the terminal play too. */
const LISTING_MS = 2000;

interface HomeProps {
  app: AppState;
  game: Game | null;
  turnTo: (page: Page, record?: boolean) => void;
}

export function Home({ app, game, turnTo }: HomeProps): JSX.Element {
  const { start, notice } = useAttempt();
  const listed = useAnswer(
    () => call("gos/summaries", { boards: STARTER_BOARDS }),
    [app.saveFolder, app.recent, app.engine.stage, game?.status.edits],
    LISTING_MS,
  );
  const recent = app.recent.find(({ missing }) => !missing);
  const latest = game ?? recent;
  const goBack = (): void =>
    game ? turnTo("game") : start(call("host/open", { path: recent?.path }));
  return (
    <div class="stack">
      {latest && (
        <Button icon="debug-continue" onClick={goBack}>
          <span class="clipped">{text("backTo", { name: latest.name })}</span>
        </Button>
      )}
      <Sharing app={app} />
      <LearnEntry app={app} />
      <Starters app={app} matched={listed?.matched} />
      <Button primary icon="add" onClick={() => turnTo("create")}>
        {text("createGame")}
      </Button>
      <Games app={app} games={listed?.games} />
      <div class="buttons">
        <Button icon="folder-opened" onClick={() => start(call("host/open", {}))}>
          {text("openFolder")}
        </Button>
        <Button icon="go-to-file" onClick={() => start(call("host/openSgf", null))}>
          {text("openFile")}
        </Button>
        <Button icon="new-file" onClick={() => turnTo("create", true)}>
          {text("emptyRecord")}
        </Button>
        <Button icon="clippy" onClick={() => start(call("host/pasteSgf", null))}>
          {text("pasteSgf")}
        </Button>
      </div>
      {notice}
      <Wins standings={listed?.standings ?? []} />
    </div>
  );
}
