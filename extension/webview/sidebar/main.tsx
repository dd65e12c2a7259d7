import "../base.css";
import "./sidebar.css";

import { render, type JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import type { AppState, Page } from "../../protocol/messages";
import { problemText } from "../../protocol/problems";
import { call, connect, listen, useShared } from "../bridge";
import { IconButton } from "../controls";
import { Notice } from "./attempt";
import { Create } from "./Create";
import { Button } from "./fields";
import { GamePage } from "./GamePage";
import { Home } from "./Home";
import { SettingsPage } from "./SettingsPage";
import { text } from "./text";

function EngineNotice({ app: { engine, language } }: { app: AppState }): JSX.Element | null {
  const cause = engine.problem ? problemText(engine.problem, language) : "";
  const actions = (
    <>
      <Button primary onClick={() => void call("host/retry", null)}>
        {text("retry")}
      </Button>
      <Button onClick={() => void call("host/showLog", null)}>{text("showLog")}</Button>
    </>
  );
  if (engine.stage === "failed") {
    return (
      <Notice kind="error" actions={actions}>
        {cause}
      </Notice>
    );
  }
  if (engine.stage !== "ready") return <Notice kind="busy">{text(engine.stage)}</Notice>;
  if (engine.extras === "failed") {
    return (
      <Notice kind="warning" actions={actions}>
        {text("extrasFailed", { cause })}
      </Notice>
    );
  }
  return engine.extras === "ready" ? null : <Notice kind="busy">{text("preparing")}</Notice>;
}

function Sidebar(): JSX.Element | null {
  const { app, game } = useShared();
  const [wanted, turnTo] = useState<Page>("game");
  useLayoutEffect(() => listen((message) => message.type === "page" && turnTo(message.page)), []);
  useLayoutEffect(() => {
    if (game?.kind === "sgf") turnTo("game");
  }, [game?.game]);
  if (!app) return null;
  const page = wanted === "game" && !game ? "home" : wanted;
  const titles = { home: text("title"), create: text("newGame"), settings: text("settings") };
  const title = page === "game" ? game?.name : titles[page];
  const engineNotice = <EngineNotice app={app} />;
  const needsAttention = app.engine.stage === "failed" || app.engine.stage === "installing";
  return (
    <>
      <header class="row">
        {page !== "home" && (
          <IconButton
            icon={page === "game" ? "home" : "arrow-left"}
            label={text(page === "game" ? "home" : "back")}
            onClick={() => turnTo(page === "game" ? "home" : "game")}
          />
        )}
        <h1 class="clipped grow" title={title}>
          {title}
        </h1>
        <IconButton
          icon="settings-gear"
          label={text("settings")}
          onClick={() => turnTo(page === "settings" ? "game" : "settings")}
        />
      </header>
      {needsAttention && <aside>{engineNotice}</aside>}
      <main>
        {page === "home" && <Home app={app} game={game} turnTo={turnTo} />}
        {page === "create" && <Create app={app} />}
        {page === "settings" && <SettingsPage app={app} />}
        {page === "game" && game && (
          <GamePage key={`${game.index} ${game.game}`} app={app} game={game} />
        )}
      </main>
      {/* Below the page, so that its coming and going moves nothing under the pointer. */}
      {!needsAttention && <aside>{engineNotice}</aside>}
    </>
  );
}

render(<Sidebar />, document.getElementById("root")!);
connect();
