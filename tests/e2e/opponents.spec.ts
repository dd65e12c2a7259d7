import { spawn } from "node:child_process";

import { PYTHON } from "../../scripts/dependencies.mjs";
import { ROOT } from "../../scripts/programs.mjs";
import type { Editor } from "./editor";
import { expect, test } from "./fixtures";
import { printed } from "./server";

const KEY = "sk-planted-0123456789abcdef";

test.beforeEach(async ({ editor }) => {
  test.setTimeout(500_000);
  await editor.fullyReady();
});

async function commit(editor: Editor, label: string, value: string) {
  await editor.field(label).fill(value);
  await editor.field(label).press("Tab");
}

async function enterKey(editor: Editor, key: string) {
  await editor.button("Set Key…").click();
  await expect(editor.quickInput).toHaveAttribute("type", "password");
  await editor.quickInput.fill(key);
  await editor.quickInput.press("Enter");
  await expect(editor.sidebar.getByRole("group", { name: "API key" })).toContainText("Saved");
}

test("Master thinks visibly, can be cancelled, and outlives its engine", async ({ editor }) => {
  await editor.button("Settings").click();
  await commit(editor, "Master's seconds", "60");
  await expect.poll(() => editor.settings()).toMatchObject({ "gos.thinkSeconds": 60 });
  await editor.newGame({ size: 19, level: "master" });
  await editor.play("3,3");
  await expect(editor.standing).toContainText("Master is thinking");
  await editor.entry.fill("Q4");
  await editor.entry.press("Enter");
  await expect(editor.alert).toContainText("turn");
  await expect(editor.entry).toHaveValue("Q4");
  await editor.button("Cancel").click();
  await expect(editor.standing).toContainText("Master is paused");
  await editor.sidebar.getByRole("listbox").press("Home");
  await editor.button("Go to the End").click();
  await expect(editor.standing).toHaveText(/^Master is paused/);
  await editor.button("Continue").click();
  await expect(editor.standing).toContainText("Master is thinking");

  await editor.button("Settings").click();
  await commit(editor, "Master's seconds", "0,3");
  await expect.poll(() => editor.settings()).toMatchObject({ "gos.thinkSeconds": 0.3 });
  await editor.button("Back").click();
  process.kill(editor.server.enginePid(), "SIGKILL");
  await expect(editor.history).toHaveCount(2, { timeout: 90_000 });
  await expect(editor.board.announcement).toContainText("Move 2: White");
});

test("a provider is set up, recovers from a 401, and plays both colours", async ({ editor }) => {
  const serving = ["-m", "tests.players.llm.mock_server", "--key", KEY];
  const mock = spawn(PYTHON, serving, { cwd: ROOT });
  let requests = "";
  mock.stdout.on("data", (data) => (requests += data));
  try {
    const address = `http://127.0.0.1:${(await printed(mock, /^\d+\n/)).trim()}/v1`;
    await editor.goHome();
    await editor.button("Settings").click();
    // This provider has no address of its own, so nothing can go anywhere but to the mock.
    await editor.field("Opponent").selectOption("compatible");
    await commit(editor, "Server address", `${address}/old`);
    await commit(editor, "Model", "mock-go");
    await editor.field("Server address").fill(address);
    await editor.button("Test Connection").click();
    await expect(editor.alert).toContainText("API key");
    await editor.button("Back").click();
    await editor.fillForm({ size: 5, level: "normal" });
    await expect(editor.field("Server address")).toHaveValue(address);
    await enterKey(editor, "sk-wrong");
    await commit(editor, "Model", "mock-go");
    const folder = await editor.startGame();
    await editor.play("2,2");
    await expect(editor.alert).toContainText("did not accept the API key");
    await expect(editor.history).toHaveCount(1);

    await editor.button("Change Model").click();
    await enterKey(editor, KEY);
    await editor.button("List the models").click();
    await editor.field("Choose from 2…").selectOption("mock-go");
    await editor.button("Test Connection").click();
    await expect(editor.sidebar.locator("main")).toContainText("The model answered.");
    await editor.button("Apply").click();
    await expect(editor.history.last()).toContainText("A solid move.");
    await expect(editor.sidebar.locator("main")).toContainText(/[\d,]+ tokens used/);

    await editor.fillForm({ size: 5, level: "easy", computer: "Black" });
    await commit(editor, "Model", "mock-slow");
    await editor.startGame();
    await expect(editor.standing).toContainText("mock-slow is thinking");
    await expect.poll(() => requests).toContain("mock-slow");
    await editor.button("Cancel").click();
    await expect.poll(() => requests).toContain('"closed": true');

    const sent = requests;
    await editor.reload();
    await expect(editor.standing).toContainText("mock-slow is paused", { timeout: 60_000 });
    expect(requests).toBe(sent);
    await editor.button("Change who plays Black").click();
    await commit(editor, "Model", "no-such-model");
    await editor.button("Apply").click();
    await expect(editor.alert).toContainText('has no model "no-such-model"');
    await editor.button("Let the Built-in Opponent Move").click();
    await expect(editor.history).toHaveText([/built-in fallback/]);

    // The key belongs to the address that it was entered for.
    await editor.button("Settings").click();
    await expect(editor.sidebar.getByRole("group", { name: "API key" })).toContainText("Saved");
    await commit(editor, "Server address", `${address}/other`);
    await expect(editor.sidebar.getByRole("group", { name: "API key" })).toContainText("Optional");

    const files = ["user/logs", "user/Machine", "workspace"].flatMap((at) =>
      editor.server.files(at),
    );
    expect(files.some(([file]) => file.startsWith(folder))).toBe(true);
    const texts = [...files.flat(), JSON.stringify(await editor.settings())];
    texts.push(await editor.sidebar.locator("html").innerHTML());
    expect(texts.filter((text) => text.includes(KEY))).toEqual([]);
  } finally {
    mock.kill();
  }
});

test("a model of the editor's own plays with no key", async ({ editor }) => {
  await editor.fillForm({ size: 5, level: "easy", computer: "Black" });
  await editor.field("Opponent").selectOption("vscode");
  await editor.button("List the models").click();
  await editor.field("Choose from 1…").selectOption("first-choice (test)");
  await editor.button("Start Game").click();
  const consent = editor.page.getByRole("button", { name: "Allow" });
  await expect(async () => {
    if (await consent.isVisible()) await consent.click();
    await expect(editor.history).toHaveText([/<b>Chosen<\/b> in the editor/], { timeout: 1000 });
  }).toPass({ timeout: 40_000 });
});
