// The command palette.

import * as vscode from "vscode";

import { isVeiled } from "../protocol/game";
import type { ViewName } from "../protocol/messages";
import { pointLabel } from "../protocol/names";
import { ProblemError } from "../protocol/problems";
import { AXIS_NAMES, type Mutation } from "../protocol/wire";
import * as files from "./documents/actions";
import type { OpenGame } from "./games";
import { getKataGo } from "./katago";
import { resign, retryMistakes, turn } from "./moves";
import { errorText, say, withoutLinks } from "./speech";
import type { Workbench } from "./workbench";

const seen = ({ game, revision }: OpenGame): Mutation => ({ game, revision });

function viewsOf({ shape, crystal }: OpenGame): ViewName[] {
  const views: ViewName[] =
    shape.length < 3 ? ["2d", "matrix"] : ["2d", "3d", "matrix", "overview"];
  return crystal ? ["crystal", ...views] : views;
}

export function registerCommands(workbench: Workbench): vscode.Disposable[] {
  const { engine, games, library, records, sidebar } = workbench;

  /** A move goes to whatever the player is doing. Any other command would show a hidden record. */
  const onGame =
    (act: (game: OpenGame) => unknown, isMove = false) =>
    async (): Promise<unknown> => {
      // The game may still be on its way back, after a reload or a restart of the engine.
      await Promise.all([workbench.wake(), engine.start(), records.settled()]);
      const [refusal, game] = [records.active?.refusal, games.active];
      if (refusal) throw new ProblemError(refusal);
      if (game && (isMove || !isVeiled(game))) return act(game);
      return void vscode.window.showInformationMessage(say(game ? "veiled" : "noGame"));
    };

  /** These work on a file that is refused, too. */
  const onFile = (act: (workbench: Workbench, game: string) => unknown) => (): unknown =>
    records.active
      ? act(workbench, records.active.game)
      : onGame(({ game }) => act(workbench, game))();

  async function playPoint(game: OpenGame): Promise<void> {
    const example = pointLabel(
      game,
      game.crystal?.points[0] ?? game.shape.map((side) => side >> 1),
    );
    const step =
      game.shape.length > 2 && game.status.lastMove && `${AXIS_NAMES[game.shape.length - 1]}+`;
    const prompt = step
      ? say("pointOrStepPrompt", { example, step })
      : say("pointPrompt", { example });
    const text = await vscode.window.showInputBox({ prompt });
    if (text === undefined) return;
    // The board stays in sight of the box, so the move is for the position as it is by now.
    await engine.start();
    await engine.request("gos/play", { ...seen(games.get(game.game) ?? game), text });
  }

  async function chooseView(game: OpenGame): Promise<void> {
    const items = viewsOf(game).map((view) => ({ view, label: say(view) }));
    const picked = await vscode.window.showQuickPick(items);
    if (picked) workbench.tellBoard(game.game, { name: "view", view: picked.view });
  }

  async function reviewAndRetry({ game, status: { review } }: OpenGame): Promise<void> {
    if (!review?.complete) await engine.request("gos/review", { game });
    // Whoever has cancelled the analysis wants no questions.
    if (games.get(game)?.status.review?.complete) await retryMistakes(workbench, game);
  }

  const veil = (activity: "solving" | "guessing") =>
    onGame(async ({ game }) => {
      await engine.request("gos/veil", { game, activity });
      workbench.tellBoard(game, { name: "focus" });
    });

  const commands: Record<string, (argument?: unknown) => unknown> = {
    showHome: () => sidebar.show("home"),
    newGame: () => sidebar.show("create"),
    newRecord: () => sidebar.show("create", true),
    openGame: (uri) => library.openFolder(uri instanceof vscode.Uri ? uri.fsPath : undefined),
    openFile: () => library.openFile(),
    pasteSgf: () => files.pasteSgf(workbench),
    openAsText: (uri) =>
      uri instanceof vscode.Uri ? files.openAsText(workbench, uri) : onFile(files.openAsText)(),
    reopenWithEncoding: onFile(files.reopenWithEncoding),
    openSettings: () => sidebar.show("settings"),
    learn: () => workbench.learn.show({ subject: "course" }),
    puzzles: () => workbench.learn.show(null),
    dailyPuzzle: () => workbench.learn.show({ subject: "daily" }),
    tryProblem: veil("solving"),
    guessMoves: veil("guessing"),
    getKataGo: () => getKataGo(engine),
    removeKataGo: async () => {
      await engine.request("gos/removeKataGo", {});
      void vscode.window.showInformationMessage(say("removed"));
    },
    showLog: () => workbench.log.show(),
    showBoard: onGame(({ game }) => workbench.tellBoard(game, { name: "focus" })),
    chooseView: onGame(chooseView),
    play: onGame(playPoint, true),
    pass: onGame((game) => engine.request("gos/pass", seen(game)), true),
    undo: onGame(({ game }) => turn(workbench, "undo", { game }, true)),
    redo: onGame(({ game }) => turn(workbench, "redo", { game }, true)),
    resign: onGame(({ game }) => resign(workbench, game)),
    hint: onGame(({ game }) => engine.request("gos/hint", { game })),
    estimate: onGame(({ game }) => engine.request("gos/estimate", { game })),
    analyse: onGame(({ game }) => engine.request("gos/review", { game })),
    retryMistakes: onGame(reviewAndRetry),
    continueFromHere: onGame(({ game }) => library.sequel({ game })),
    copySgf: onGame(({ game }) => files.copySgf(workbench, game)),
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
        void vscode.window.showErrorMessage(withoutLinks(errorText(error, games.active)));
      }
    };
    // The last two give the palette its titles in each language: see scripts/palette.mjs.
    const ids = [`gos.${name}`, `_gos.${name}.en`, `_gos.${name}.zh`];
    return ids.map((id) => vscode.commands.registerCommand(id, run));
  });
}
