// Gives the editor a language model that always takes the first candidate.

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

exports.activate = () =>
  vscode.lm.registerLanguageModelChatProvider("test", {
    provideLanguageModelChatInformation: async () => [MODEL],
    provideTokenCount: async (_model, text) => Math.ceil(String(text).length / 4),
    provideLanguageModelChatResponse: async (_model, _messages, _options, progress) => {
      const answer = { move: "A", remark: "<b>Chosen</b> in the editor." };
      progress.report(new vscode.LanguageModelTextPart(JSON.stringify(answer)));
    },
  });
