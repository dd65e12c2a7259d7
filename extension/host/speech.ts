// What the host says to the user, in the language of the moment.

import * as vscode from "vscode";

import type { Named } from "../protocol/names";
import { problemOf, problemText } from "../protocol/problems";
import { translator } from "../protocol/text";
import { language } from "./settings";
import { HOST } from "./text";

export const say = translator(HOST, language);

export function errorText(error: unknown, game?: Named): string {
  return problemText(problemOf(error), language(), game);
}

/** A notification turns `[text](command:…)` into a link, and a path or a model may hold that. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

export function showError(error: unknown, ...actions: string[]): Thenable<string | undefined> {
  return vscode.window.showErrorMessage(withoutLinks(errorText(error)), ...actions);
}
