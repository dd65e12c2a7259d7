// The command palette.

import * as vscode from "vscode";

import { pointText } from "../protocol/game";
import type { ViewName } from "../protocol/messages";
import type { Mutation } from "../protocol/wire";
import type { OpenGame } from "./games";
import { resign } from "./moves";
import { say, showError } from "./speech";
import type { Workbench } from "./workbench";

const LEAST_DIMENSION: Record<ViewName, number> = { "2d": 0, "3d": 3, matrix: 0, overview: 3 };

const seen = ({ game, revision }: OpenGame): Mutation => ({ game, revision });

export function registerCommands(workbench: Workbench): vscode.Disposable[] {
  const { engine, games, library, sidebar } = workbench;

  const onGame = (act: (game: OpenGame) => unknown) => async (): Promise<unknown> => {
    // The window's game may still be on its way back after a reload.
    if (!games.active) await workbench.wake();
    return games.active
      ? act(games.active)
      : void vscode.window.showInformationMessage(say("noGame"));
  };

  async function playPoint(game: OpenGame): Promise<void> {
    const example = pointText(game.shape.map((side) => side >> 1));
    const text = await vscode.window.showInputBox({ prompt: say("pointPrompt", { example }) });
    if (text !== undefined) await engine.request("gos/play", { ...seen(game), text });
  }

  async function chooseView({ game, shape }: OpenGame): Promise<void> {
    const items = (Object.keys(LEAST_DIMENSION) as ViewName[])
      .filter((view) => shape.length >= LEAST_DIMENSION[view])
      .map((view) => ({ view, label: say(view) }));
    const picked = await vscode.window.showQuickPick(items);
    if (picked) workbench.tellBoard(game, { name: "view", view: picked.view });
  }

  function openAsText(uri?: unknown): unknown {
    const open = (file: vscode.Uri): unknown =>
      vscode.commands.executeCommand("vscode.openWith", file, "default");
    return uri instanceof vscode.Uri
      ? open(uri)
      : onGame(({ game }) => open(vscode.Uri.file(game)))();
  }

  const commands: Record<string, (argument?: unknown) => unknown> = {
    newGame: () => sidebar.show("create"),
    openGame: (uri) => library.openFolder(uri instanceof vscode.Uri ? uri.fsPath : undefined),
    openFile: () => library.openFile(),
    openAsText,
    openSettings: () => sidebar.show("settings"),
    showLog: () => workbench.log.show(),
    showBoard: onGame(({ game }) => workbench.tellBoard(game, { name: "focus" })),
    chooseView: onGame(chooseView),
    play: onGame(playPoint),
    pass: onGame((game) => engine.request("gos/pass", seen(game))),
    undo: onGame((game) => engine.request("gos/undo", seen(game))),
    resign: onGame(({ game }) => resign(workbench, game)),
    hint: onGame(({ game }) => engine.request("gos/hint", { game })),
    estimate: onGame(({ game }) => engine.request("gos/estimate", { game })),
    analyse: onGame(({ game }) => engine.request("gos/review", { game })),
    continueFromHere: onGame(({ game }) => library.continueFrom(game)),
    exportSgf: onGame(({ game }) => library.export({ game, format: "sgf" })),
    exportSvg: onGame(({ game }) => workbench.tellBoard(game, { name: "exportSvg" })),
    exportArray: onGame(({ game }) => library.export({ game, format: "json" })),
  };

  return Object.entries(commands).flatMap(([name, command]) => {
    const run = async (argument?: unknown): Promise<void> => {
      try {
        void workbench.wake();
        await command(argument);
      } catch (error) {
        void showError(error);
      }
    };
    // The last two give the palette its titles in each language: see scripts/palette.mjs.
    const ids = [`gos.${name}`, `_gos.${name}.en`, `_gos.${name}.zh`];
    return ids.map((id) => vscode.commands.registerCommand(id, run));
  });
}
