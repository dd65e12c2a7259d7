import "../base.css";
import "./styles/sidebar.css";
import "./styles/boards.css";
import "./styles/game.css";

import { render, type JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { isVeiled } from "../../protocol/game";
import type { AppState, Page } from "../../protocol/messages";
import { problemText } from "../../protocol/problems";
import { call, connect, listen, useShared } from "../bridge";
import { IconButton, keepUndoInTextBoxes } from "../controls";
import { VeiledPage } from "./Learning";
import { Notice } from "./forms/attempt";
import { Create } from "./create/Create";
import { BLANK, type Draft } from "./create/draft";
import { Button } from "./forms/fields";
import { GamePage } from "./game/GamePage";
import { Home } from "./home/Home";
import { SettingsPage } from "./SettingsPage";
import { text } from "./text";
import { usePendingSettings } from "./forms/writes";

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
  if (engine.extras === "ready") return null;
  return (
    <Notice kind="busy">
      {text("preparing")}
      {engine.compiled !== undefined && (
        <progress value={engine.compiled} aria-label={text("compiling")} />
      )}
    </Notice>
  );
}

function Sidebar(): JSX.Element | null {
  const { app: saved, game } = useShared();
  const pending = usePendingSettings();
  // The settings lie over another page, which is still there, form and all, on the way back.
  const [wanted, setWanted] = useState<Exclude<Page, "settings">>("game");
  const [inSettings, setInSettings] = useState(false);
  const [draft, setDraft] = useState(BLANK);
  const change = (change: Partial<Draft>): void => setDraft((old) => ({ ...old, ...change }));
  const turnTo = (page: Page, record = false): void => {
    if (page === "create") change({ record });
    setInSettings(page === "settings");
    if (page !== "settings") setWanted(page);
  };
  useLayoutEffect(
    () => listen((told) => told.type === "page" && turnTo(told.page, told.record)),
    [],
  );
  useLayoutEffect(() => {
    if (game?.kind === "sgf") turnTo("game");
  }, [game?.game]);
  if (!saved) return null;
  const app = { ...saved, settings: { ...saved.settings, ...pending } };
  const guest = app.host === "guest";
  if (guest && !game) return null;
  const page = inSettings ? "settings" : wanted === "game" && !game ? "home" : wanted;
  const titles = {
    home: text("title"),
    create: text(draft.record ? "newRecord" : "newGame"),
    settings: text("settings"),
  };
  const title = page === "game" ? game?.name : titles[page];
  const engineNotice = <EngineNotice app={app} />;
  const needsAttention = app.engine.stage === "failed" || app.engine.stage === "installing";
  return (
    <>
      <header class="row">
        {(guest ? inSettings : page !== "home") && (
          <IconButton
            icon={page === "game" ? "home" : "arrow-left"}
            label={text(page === "game" ? "home" : "back")}
            onClick={() => turnTo(inSettings ? wanted : "home")}
          />
        )}
        <h1 class="clipped grow" title={title}>
          {title}
        </h1>
        {!guest && (page === "home" || page === "game") && (
          <IconButton icon="add" label={text("newGame")} onClick={() => turnTo("create")} />
        )}
        <IconButton
          icon="settings-gear"
          label={text("settings")}
          onClick={() => setInSettings(!inSettings)}
        />
      </header>
      {needsAttention && <aside>{engineNotice}</aside>}
      <main key={page}>
        {page === "home" && <Home app={app} game={game} turnTo={turnTo} />}
        {page === "create" && (
          <Create app={app} draft={draft} change={change} onStarted={() => setDraft(BLANK)} />
        )}
        {page === "settings" && <SettingsPage app={app} />}
        {page === "game" && game && isVeiled(game) && <VeiledPage game={game} />}
        {page === "game" && game && !isVeiled(game) && (
          <GamePage key={`${game.index} ${game.game}`} app={app} game={game} />
        )}
      </main>
      {/* Below the page, so that its coming and going moves nothing under the pointer. */}
      {!needsAttention && <aside>{engineNotice}</aside>}
    </>
  );
}

render(<Sidebar />, document.getElementById("root")!);
keepUndoInTextBoxes();
connect();
