// An extension for the tests. It gives the editor a language model that always takes the first
// candidate, and changes settings on request, because code-server does not watch settings.json.

const fs = module.require("node:fs");
const vscode = module.require("vscode");

const MODEL = {
  id: "first-choice",
  name: "First choice",
  family: "test",
  version: "1",
  maxInputTokens: 8000,
  maxOutputTokens: 200,
  capabilities: {},
};

async function serveSettings(request) {
  if (fs.existsSync(request)) {
    for (const [key, value] of Object.entries(JSON.parse(fs.readFileSync(request, "utf8")))) {
      await vscode.workspace.getConfiguration().update(key, value ?? undefined, true);
    }
    fs.rmSync(request, { force: true });
  }
  setTimeout(serveSettings, 100, request);
}

exports.activate = () => {
  if (vscode.workspace.workspaceFolders) serveSettings(process.env.GOS_E2E_SETTINGS);
  vscode.lm?.registerLanguageModelChatProvider("test", {
    provideLanguageModelChatInformation: async () => [MODEL],
    provideTokenCount: async (_model, text) => Math.ceil(String(text).length / 4),
    provideLanguageModelChatResponse: async (_model, _messages, _options, progress) => {
      const answer = { move: "A", remark: "<b>Chosen</b> in the editor." };
      progress.report(new vscode.LanguageModelTextPart(JSON.stringify(answer)));
    },
  });
};
