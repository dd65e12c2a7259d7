// The command palette, and game folders in the window around them.

import * as fs from "node:fs";
import * as path from "node:path";

import { expect, test } from "./fixtures";

test("the place outlives the engine, and Resign there is the player's own", async ({ editor }) => {
  await editor.newGame({ level: "easy" });
  await editor.play("A1", "J9");
  await expect(editor.history).toHaveCount(4);
  await editor.history.first().click();
  await expect(editor.standing).toContainText("Looking at move 1");
  await editor.killEngine();
  await expect(editor.standing).toContainText("Looking at move 1");

  await editor.command("GOs: Resign");
  const question = editor.page.locator(".monaco-dialog-box");
  await expect(question).toContainText("Resign this game as Black?");
  await question.getByRole("button", { name: "Resign" }).click();
  await expect(editor.standing).toHaveText("White wins by resignation");
  await editor.command("GOs: Resign");
  await expect(editor.toast("under way")).toBeVisible();
  await editor.command("Notifications: Clear All Notifications");
});

test("a game goes on in its renamed folder, and Resign asks which of two people", async ({
  editor,
}) => {
  const { page } = editor;
  const folder = await editor.newGame({ name: "Unnamed" });
  await editor.play("C3");
  await editor.command("View: Show Explorer");
  const rows = page.locator(".explorer-folders-view .monaco-list-row");
  await rows.filter({ hasText: "games" }).waitFor();
  if (!(await rows.filter({ hasText: "Unnamed" }).count())) {
    await rows.filter({ hasText: "games" }).click();
  }
  await rows.getByText("Unnamed").click();
  await editor.rename("Named");
  const renamed = path.join(editor.games, "Named");
  await expect.poll(() => fs.existsSync(renamed)).toBe(true);
  await editor.showSidebar();
  await expect(editor.history).toHaveCount(1);
  await expect(editor.board.turn).toHaveText("White to play");

  await editor.command("GOs: Resign");
  await page.locator(".monaco-dialog-box").getByRole("button", { name: "Black Resigns" }).click();
  await expect(editor.standing).toHaveText("White wins by resignation");
  expect(editor.saved(renamed)).toHaveLength(2);
  expect(fs.existsSync(folder)).toBe(false);
});

test("a clipboard that holds no game is refused, and leaves no file", async ({ editor }) => {
  await editor.page.evaluate(() => navigator.clipboard.writeText("(;SZ[9];B[zz])"));
  const pasted = () => fs.readdirSync(editor.games).filter((name) => name.startsWith("Pasted"));
  fs.mkdirSync(editor.games, { recursive: true });
  const before = pasted();
  await editor.command("GOs: Paste a Game");
  await expect(editor.toast("zz")).toBeVisible({ timeout: 200_000 }); // the engine may be installing
  expect(pasted()).toEqual(before);
  await editor.page.screenshot({ path: test.info().outputPath("refused.png") });
  await editor.command("Notifications: Clear All Notifications");
});
