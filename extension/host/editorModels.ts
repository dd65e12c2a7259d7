// The editor's own language models. `vscode.lm` came with VS Code 1.90, later than our typings.

import * as vscode from "vscode";

import type { Completion, CompletionResult } from "../protocol/wire";

interface ChatModel {
  id: string;
  vendor: string;
  countTokens(text: string): Thenable<number>;
  sendRequest(
    messages: unknown[],
    options: object,
    token: vscode.CancellationToken,
  ): Thenable<{ text: AsyncIterable<string> }>;
}

interface LanguageModelApi {
  lm?: { selectChatModels?(): Thenable<ChatModel[]> };
  LanguageModelChatMessage: { User(content: string): unknown };
}

const api = vscode as unknown as LanguageModelApi;

export const hasEditorModels = typeof api.lm?.selectChatModels === "function";

const allModels = async (): Promise<ChatModel[]> => (await api.lm?.selectChatModels?.()) ?? [];

/** Vendors share ids, and an id may hold a slash or a colon. */
const nameOf = ({ id, vendor }: ChatModel): string => `${id} (${vendor})`;

export async function listEditorModels(): Promise<string[]> {
  return [...new Set((await allModels()).map(nameOf))];
}

async function ask(
  model: ChatModel,
  prompt: string,
  token: vscode.CancellationToken,
): Promise<{ text: string; tokens: number }> {
  const messages = [api.LanguageModelChatMessage.User(prompt)];
  const response = await model.sendRequest(messages, {}, token);
  let text = "";
  for await (const part of response.text) text += part;
  // A vendor that cannot count must not cost the user the reply.
  return { text, tokens: await model.countTokens(prompt + text).then(undefined, () => 0) };
}

/** A bare id stands for the first vendor's model of that id that says anything. */
export async function complete(
  { model: name, prompt }: Completion,
  token: vscode.CancellationToken,
): Promise<CompletionResult> {
  const source = new vscode.CancellationTokenSource();
  const relay = token.onCancellationRequested(() => source.cancel());
  try {
    let result: CompletionResult = { failure: "NotFound" };
    for (const model of await allModels()) {
      if (token.isCancellationRequested) break;
      if (nameOf(model) !== name && model.id !== name) continue;
      result = await ask(model, prompt, source.token);
      // Some vendors register models only to fill a picker, and end every reply at once.
      if (result.text?.trim()) break;
    }
    return result;
  } catch (error) {
    const { code, name, message } = Object(error) as Partial<Error> & { code?: unknown };
    // Copilot tells its quota and its rate limit by the error's name alone.
    const failure = typeof code === "string" && code !== "Unknown" ? code : name;
    return { failure: failure ?? "Unknown", text: message ?? "" };
  } finally {
    relay.dispose();
    source.dispose();
  }
}
