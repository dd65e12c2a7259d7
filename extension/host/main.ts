import * as vscode from "vscode";

import { BOARD_PANEL } from "./boardPanel";
import { handlers } from "./calls";
import { registerCommands } from "./commands";
import { SGF_EDITOR } from "./documents/editor";
import { LEARN_PANEL } from "./learn";
import { followRenames } from "./renames";
import { SIDEBAR } from "./sidebar";
import { Workbench } from "./workbench";

let workbench: Workbench | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("GOs");
  workbench = new Workbench(context, log, handlers);
  const { games, sidebar, board, learn, records } = workbench;
  // The sidebar holds half-filled forms and half-written comments, so it stays alive when hidden.
  const sidebarOptions = { webviewOptions: { retainContextWhenHidden: true } };
  context.subscriptions.push(
    log,
    vscode.window.registerWebviewViewProvider(SIDEBAR, sidebar, sidebarOptions),
    vscode.window.registerWebviewPanelSerializer(BOARD_PANEL, board),
    vscode.window.registerWebviewPanelSerializer(LEARN_PANEL, learn),
    vscode.window.registerCustomEditorProvider(SGF_EDITOR, records),
    games.onSwitch(() =>
      vscode.commands.executeCommand("setContext", "gos.inGame", !!games.active),
    ),
    ...registerCommands(workbench),
    ...followRenames(workbench),
  );
  // `npm start` sets it.
  if (process.env.GOS_SHOW_ON_START) void vscode.commands.executeCommand(`${SIDEBAR}.focus`);
}

export async function deactivate(): Promise<void> {
  await Promise.allSettled(workbench?.records.documents.map((each) => each.draft()) ?? []);
  await workbench?.engine.stop();
}
