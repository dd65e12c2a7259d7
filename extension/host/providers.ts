// Addresses and keys of language-model providers. A key is typed into VS Code's own password box,
// and leaves the host only in the reply to the engine's `gos/connection`.

import * as vscode from "vscode";

import { PROVIDERS, type Connection } from "../protocol/wire";
import { readSettings } from "./settings";
import { say, withoutLinks } from "./speech";

interface Secret {
  key: string;
  /** The address that the key was entered for, and the only one that it goes to. */
  baseUrl: string;
}

const presets: Partial<Record<string, { label: string; baseUrl: string }>> = PROVIDERS;
const secretName = (provider: string): string => `gos.key.${provider}`;

function address(provider: string): string {
  const url = readSettings().baseUrls[provider]?.trim() || presets[provider]?.baseUrl || "";
  return url.replace(/\/+$/, "");
}

export class Providers {
  constructor(private readonly secrets: vscode.SecretStorage) {}

  async connection(provider: string): Promise<Connection> {
    const stored = await this.secrets.get(secretName(provider));
    const secret = stored ? (JSON.parse(stored) as Secret) : undefined;
    const baseUrl = address(provider);
    const workspace = provider === "anthropic" ? readSettings().anthropicWorkspaceId : "";
    return { baseUrl, key: secret?.baseUrl === baseUrl ? secret.key : null, workspace };
  }

  async keyed(): Promise<string[]> {
    const names = Object.keys(PROVIDERS);
    const connections = await Promise.all(names.map((name) => this.connection(name)));
    return names.filter((_, place) => connections[place]?.key);
  }

  async askForKey(provider: string): Promise<void> {
    const baseUrl = address(provider);
    const label = presets[provider]?.label ?? provider;
    const prompt = withoutLinks(say("keyPrompt", { provider: label, address: baseUrl }));
    const typed = await vscode.window.showInputBox({
      prompt,
      password: true,
      ignoreFocusOut: true,
    });
    if (!typed?.trim()) return;
    const secret: Secret = { key: typed.trim(), baseUrl };
    await this.secrets.store(secretName(provider), JSON.stringify(secret));
  }

  async removeKey(provider: string): Promise<void> {
    await this.secrets.delete(secretName(provider));
  }
}
