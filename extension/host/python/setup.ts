// Getting Python from inside VS Code: where to look, with progress and a way to cancel.

import * as vscode from "vscode";

import { hostProblem, problemOf, ProblemError } from "../../protocol/problems";
import { fullPath, readSettings } from "../settings";
import { say } from "../speech";
import { prepareEnvironment, type Environment } from "./environment";

interface PythonExtension {
  environments?: { getActiveEnvironmentPath(): { path: string } };
}

async function pythonOfExtension(): Promise<string[]> {
  // Its choice can be a program that the workspace supplies.
  if (!vscode.workspace.isTrusted) return [];
  try {
    const api = await vscode.extensions
      .getExtension<PythonExtension>("ms-python.python")
      ?.activate();
    return api?.environments ? [api.environments.getActiveEnvironmentPath().path] : [];
  } catch {
    return [];
  }
}

export function installProblem(error: unknown): ProblemError {
  if (error instanceof ProblemError) return error;
  return hostProblem("install_failed", problemOf(error).details);
}

export async function setUpPython(
  context: vscode.ExtensionContext,
  log: vscode.OutputChannel,
  abort: AbortController,
  onInstall: () => void,
): Promise<Environment> {
  const typed = readSettings().pythonPath.trim();
  let progress: vscode.Progress<{ message: string }> | undefined;
  const showProgress = (): Thenable<unknown> =>
    vscode.window.withProgress(
      {
        location: vscode.ProgressLocation.Notification,
        title: say("settingUp"),
        cancellable: true,
      },
      (shown, token) => {
        progress = shown;
        token.onCancellationRequested(() => abort.abort());
        return Promise.allSettled([preparing]);
      },
    );
  const preparing: Promise<Environment> = prepareEnvironment({
    cwd: vscode.Uri.joinPath(context.globalStorageUri, "python").fsPath,
    bundle: context.asAbsolutePath("dist/engine"),
    log: (text) => log.append(text),
    signal: abort.signal,
    chosenPython: /^["~]/.test(typed) ? fullPath(typed) : typed,
    otherPythons: pythonOfExtension,
    report: (step) => {
      if (!progress) void showProgress();
      progress?.report({ message: say(step) });
      onInstall();
    },
  });
  try {
    return await preparing;
  } catch (error) {
    throw abort.signal.aborted ? hostProblem("install_cancelled") : installProblem(error);
  }
}
