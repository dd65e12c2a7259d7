import { expect, it, vi } from "vitest";

import { complete } from "../../extension/host/editorModels";

const editor = vi.hoisted(() => ({ failure: {} }));

vi.mock("vscode", () => ({
  CancellationTokenSource: class {
    dispose() {}
  },
  LanguageModelChatMessage: { User: String },
  lm: { selectChatModels: async () => [{ sendRequest: () => Promise.reject(editor.failure) }] },
}));

it.each([
  [{ name: "LanguageModelError", code: "Blocked" }, "Blocked"],
  [{ name: "ChatQuotaExceeded" }, "ChatQuotaExceeded"],
  [{ name: "ChatRateLimited", code: "Unknown" }, "ChatRateLimited"],
])("tells the engine which failure of the editor's model %o is", async (error, failure) => {
  editor.failure = Object.assign(new Error("why"), error);
  const token = {
    isCancellationRequested: false,
    onCancellationRequested: () => ({ dispose() {} }),
  };
  expect(await complete({ model: "m", prompt: "" }, token)).toEqual({ failure, text: "why" });
});
