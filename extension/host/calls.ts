// The answers to the webviews' calls.

import * as vscode from "vscode";

import { type Handlers, passing } from "../protocol/messages";
import { EDITOR_PROVIDER } from "../protocol/settings";
import * as files from "./documents/actions";
import { listEditorModels } from "./editorModels";
import { getKataGo } from "./katago";
import { resign, retryMistakes, turn } from "./moves";
import { pickFolder } from "./paths";
import { fullPath, writeSetting } from "./settings";
import type { Workbench } from "./workbench";

export function handlers(workbench: Workbench): Handlers {
  const { engine, games, library, providers, recent, sidebar, views } = workbench;
  return {
    ...passing(engine.request),
    "gos/freeName": ({ parent }) => engine.request("gos/freeName", { parent: fullPath(parent) }),
    "gos/undo": (demand) => turn(workbench, "undo", demand).then(() => ({})),
    "gos/redo": (demand) => turn(workbench, "redo", demand).then(() => ({})),
    "gos/studyAct": (params) => workbench.learn.act(params),
    "host/learn": ({ syllabus }) => workbench.learn.show(syllabus),
    "host/setSetting": async ({ key, value }) => {
      await writeSetting(key, value);
      await workbench.reconfigure();
    },
    "host/browse": ({ from }) => pickFolder(from),
    "host/create": (game) => library.create(game),
    "host/open": ({ path }) => library.openFolder(path),
    "host/openSgf": () => library.openFile(),
    "host/newRecord": (record) => files.newRecord(workbench, record),
    "host/beginRecord": ({ game, record }) => files.beginRecord(workbench, game, record),
    "host/copy": ({ text }) => vscode.env.clipboard.writeText(text),
    "host/copySgf": ({ game }) => files.copySgf(workbench, game),
    "host/pasteSgf": () => files.pasteSgf(workbench),
    "host/openAsText": ({ game }) => files.openAsText(workbench, game),
    "host/reopenWithEncoding": ({ game }) => files.reopenWithEncoding(workbench, game),
    "host/forget": ({ path }) => recent.forget(path),
    "host/close": ({ game }) => games.close(game),
    "host/sequel": (sequel) => library.sequel(sequel),
    "host/retryMistakes": ({ game }) => retryMistakes(workbench, game),
    "host/resign": ({ game }) => resign(workbench, game),
    "host/keepView": ({ game, view }) => views.keep(game, { view }),
    "host/keptView": async ({ game }) => (await views.get(game)).view ?? null,
    "host/select": async (selection) => void (await engine.request("gos/select", selection)),
    "host/export": (view) => library.export(view),
    "host/tellBoard": ({ game, command }) => workbench.tellBoard(game, command),
    "host/showSidebar": () => sidebar.show("game"),
    "host/setKey": ({ provider }) => providers.askForKey(provider),
    "host/removeKey": ({ provider }) => providers.removeKey(provider),
    "host/models": async (ref) =>
      ref.provider === EDITOR_PROVIDER
        ? listEditorModels()
        : [...(await engine.request("gos/models", ref)).models],
    "host/testModel": async (ref) => void (await engine.request("gos/testModel", ref)),
    "host/getKataGo": () => getKataGo(engine),
    "host/retry": () => engine.retry(),
    "host/showLog": () => workbench.log.show(),
  };
}
