import * as fs from "node:fs";
import * as path from "node:path";

import { playWholeGame } from "./basics";
import { expect, test } from "./fixtures";

test("the defaults start a game with no typing, and names count up", async ({ editor }) => {
  test.setTimeout(400_000);
  const first = await editor.newGame();
  expect(editor.saved(first, "config.json")).toMatchObject({ dimension: 2, size: 9 });
  await expect(editor.standing).toHaveText("Black to play");
  const number = Number(path.basename(first).slice("Game".length));
  fs.mkdirSync(path.join(editor.games, `Game${number + 1}`));
  expect(path.basename(await editor.newGame())).toBe(`Game${number + 2}`);
});

test("a recent game continues in a click; missing and damaged ones are said", async ({
  editor,
}) => {
  const gone = await editor.newGame({ name: "Gone" });
  const damaged = await editor.newGame({ name: "Damaged" });
  await editor.play("2,2", "3,3");
  await editor.newGame({ name: "Kept" });
  await editor.play("4,4");
  fs.rmSync(gone, { recursive: true });
  fs.truncateSync(path.join(damaged, "history.json"), 90);
  await editor.button("Close the game").click();

  const recent = (name: string) => editor.sidebar.getByRole("listitem").filter({ hasText: name });
  await expect(recent("Damaged")).toContainText("Cannot be read");
  const search = editor.sidebar.getByRole("searchbox");
  if (await search.isVisible()) await search.fill("gone");
  await expect(recent("Gone")).toContainText("Folder not found");
  await editor.button("Remove Gone from the list").click();
  await expect(recent("Gone")).toHaveCount(0);
  await editor.button("Back to Kept").click();
  await expect(editor.standing).toHaveText("White to play");

  await editor.goHome();
  await recent("Damaged").click();
  const toast = editor.toast("cut short");
  await toast.getByRole("button", { name: "Open the Position in a New Game" }).click();
  await expect(editor.history).toHaveText([/Stones placed/]);
  await expect.poll(() => editor.board.colorAt([3, 3])).toBe(-1);
  expect(fs.statSync(path.join(damaged, "history.json")).size).toBe(90);
});

test("a game is captured in, reloaded, scored, resumed and settled", async ({ editor }) => {
  test.setTimeout(500_000);
  await editor.fullyReady();
  const folder = await playWholeGame(editor);
  await editor.button("Resume Play").click();
  await expect(editor.standing).toHaveText("White to play");
  await editor.board.play([4, 0]);
  await editor.command("GOs: Pass");
  await expect(editor.standing).toHaveText("White to play");
  await editor.button("Pass").click();

  await expect(editor.sidebar.locator("main")).toContainText("mark it dead or alive");
  const count = editor.sidebar.locator(".count");
  const proposed = await count.innerText();
  await editor.board.click([4, 4]);
  await expect.poll(() => count.innerText()).not.toBe(proposed);
  const result = await count.locator("strong").innerText();

  const corrected = await count.innerText();
  const upsets = {
    "looking back": async () => {
      await editor.history.first().click();
      await editor.button("Go to the End").click();
    },
    "a reload": () => editor.reload(),
    "a killed engine": () => editor.killEngine(),
    "accepting and undoing": async () => {
      await editor.button("Accept Score").click();
      await expect(editor.standing).toHaveText(result);
      await editor.button("Undo").click();
    },
  };
  for (const [name, upset] of Object.entries(upsets)) {
    await upset();
    await expect(editor.button("Accept Score"), name).toBeEnabled({ timeout: 90_000 });
    expect(await count.innerText(), name).toBe(corrected);
  }
  await expect(editor.button("Resign")).toBeEnabled();
  await editor.button("Accept Score").click();
  await expect(editor.board.result).toContainText(result);
  expect(editor.saved(folder).at(-1).type).toBe("score");

  await editor.button("Close the game").click();
  await editor.button("Open Game Folder…").click();
  await editor.answerDialog(folder);
  await expect(editor.standing).toHaveText(result);
});

test("a killed engine is restarted, and the game goes on", async ({ editor }) => {
  const folder = await editor.newGame();
  await editor.play("2,2", "3,3");
  // This move is typed while the next engine starts.
  await editor.killEngine(() => editor.play("E5"));
  await expect(editor.history).toHaveText([/C7/, /D6/, /E5/]);
  expect(editor.saved(folder)).toHaveLength(3);
});

test("a second window, with no workspace, reads the game until the first lets go", async ({
  editor,
}) => {
  const folder = await editor.newGame();
  await editor.play("2,2");
  const other = await editor.secondWindow();
  await other.button("Open Game Folder…").click();
  await other.answerDialog(folder);
  await expect(other.sidebar.locator("main")).toContainText("open in another window");
  await expect(other.button("Pass")).toBeDisabled();

  await editor.play("3,3");
  await expect(other.history).toHaveText([/C7/, /D6/]);
  await editor.button("Close the game").click();
  await other.play("4,4");
  await expect(other.history).toHaveText([/C7/, /D6/, /E5/]);
  await other.newGame();
  await other.close();
});
