// Getting KataGo: the question of its size, and its progress. The engine does the fetching.

import * as vscode from "vscode";

import type { KataGoProgress } from "../protocol/wire";
import type { Engine } from "./engine";
import { say } from "./speech";

/** False if the user thought better of it. */
export async function getKataGo(engine: Engine): Promise<boolean> {
  const { installed, ...facts } = await engine.request("gos/kataGo", {});
  const ask = (): Thenable<unknown> =>
    vscode.window.showInformationMessage(say("getKataGo", facts), { modal: true }, say("download"));
  if (!installed && !(await ask())) return false;
  const look = {
    location: vscode.ProgressLocation.Notification,
    title: "KataGo",
    cancellable: true,
  };
  return vscode.window.withProgress(look, async (progress, token) => {
    const tell = ({ stage, fraction }: KataGoProgress): void =>
      progress.report({ message: say(stage, { percent: Math.floor(100 * fraction) }) });
    tell({ stage: "finding", fraction: 0 });
    const { rpc, request } = await engine.start();
    await engine.environment?.installFetcher();
    const listening = rpc.onNotification("gos/kataGoProgress", tell);
    try {
      if (!token.isCancellationRequested) await request("gos/getKataGo", {}, token);
    } catch (error) {
      if (!token.isCancellationRequested) throw error;
    } finally {
      listening.dispose();
    }
    return !token.isCancellationRequested;
  });
}
