// The editor's own language models. `vscode.lm` came with VS Code 1.90, later than our typings.

import * as vscode from "vscode";

import type { Completion, CompletionResult } from "../protocol/wire";

interface ChatModel {
  id: string;
  countTokens(text: string): Thenable<number>;
  sendRequest(
    messages: unknown[],
    options: object,
    token: vscode.CancellationToken,
  ): Thenable<{ text: AsyncIterable<string> }>;
}

interface LanguageModelApi {
  lm?: { selectChatModels?(selector?: { id: string }): Thenable<ChatModel[]> };
  LanguageModelChatMessage: { User(content: string): unknown };
}

const api = vscode as unknown as LanguageModelApi;

export const hasEditorModels = typeof api.lm?.selectChatModels === "function";

export async function listEditorModels(): Promise<string[]> {
  const models = (await api.lm?.selectChatModels?.()) ?? [];
  return [...new Set(models.map((model) => model.id))];
}

export async function complete(
  { model: id, prompt }: Completion,
  token: vscode.CancellationToken,
): Promise<CompletionResult> {
  const source = new vscode.CancellationTokenSource();
  const relay = token.onCancellationRequested(() => source.cancel());
  try {
    const [model] = (await api.lm?.selectChatModels?.({ id })) ?? [];
    if (!model) return { failure: "NotFound" };
    const messages = [api.LanguageModelChatMessage.User(prompt)];
    const response = await model.sendRequest(messages, {}, source.token);
    let text = "";
    for await (const part of response.text) text += part;
    return { text, tokens: await model.countTokens(prompt + text) };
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
