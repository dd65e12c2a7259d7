import { expect, it, vi } from "vitest";

import { complete, listEditorModels } from "../../extension/host/editorModels";

const editor = vi.hoisted(() => ({ models: [] as object[] }));

vi.mock("vscode", () => ({
  CancellationTokenSource: class {
    dispose() {}
  },
  LanguageModelChatMessage: { User: String },
  lm: { selectChatModels: async () => editor.models },
}));

const token = { isCancellationRequested: false, onCancellationRequested: () => ({ dispose() {} }) };
const ask = (name: string) => complete({ model: name, prompt: "" }, token);

function model(vendor: string, id: string, ...parts: string[]) {
  return { vendor, id, sendRequest: async () => ({ text: parts }), countTokens: async () => 7 };
}

it("tells apart the models of vendors that share an id", async () => {
  editor.models = [model("one", "m", "first"), model("two", "m", "sec", "ond")];
  expect(await listEditorModels()).toEqual(["m (one)", "m (two)"]);
  expect(await ask("m (two)")).toEqual({ text: "second", tokens: 7 });
  expect(await ask("m (three)")).toEqual({ failure: "NotFound" });
});

it("takes a bare id for the first such model that answers", async () => {
  editor.models = [model("mute", "a/m"), model("one", "a/m", "first"), model("two", "a/m", "2")];
  expect((await ask("a/m")).text).toBe("first");
  expect((await ask("a/m (mute)")).text).toBe("");
});

it("keeps a reply whose tokens cannot be counted", async () => {
  editor.models = [{ ...model("one", "m", "B"), countTokens: () => Promise.reject(new Error()) }];
  expect(await ask("m")).toEqual({ text: "B", tokens: 0 });
});

it.each([
  [{ name: "LanguageModelError", code: "Blocked" }, "Blocked"],
  [{ name: "ChatQuotaExceeded" }, "ChatQuotaExceeded"],
  [{ name: "ChatRateLimited", code: "Unknown" }, "ChatRateLimited"],
])("tells the engine which failure of the editor's model %o is", async (error, failure) => {
  const sendRequest = () => Promise.reject(Object.assign(new Error("why"), error));
  editor.models = [{ ...model("one", "m"), sendRequest }];
  expect(await ask("m")).toEqual({ failure, text: "why" });
});
