import * as fs from "node:fs";
import * as path from "node:path";

import chinese from "../../extension/package.nls.zh-cn.json";
import { expect, test } from "./fixtures";

test("the settings page and settings.json keep in step both ways", async ({ editor }) => {
  const elsewhere = path.join(editor.server.workspace, "elsewhere");
  fs.mkdirSync(elsewhere);
  await editor.goHome();
  await editor.button("Settings").click();
  await editor.field("Mode").selectOption("pve");
  await editor.field("Difficulty").selectOption("hard");
  await editor.field("Next view key").fill("é");
  await editor.field("Next view key").press("Enter");
  await expect
    .poll(() => editor.settings())
    .toMatchObject({ "gos.mode": "pve", "gos.difficulty": "hard", "gos.nextViewKey": "é" });
  await editor.field("Previous view key").fill("ab");
  await editor.field("Previous view key").press("Enter");
  await expect(editor.alert).toContainText("one character");
  await expect(editor.field("Previous view key")).toHaveValue("w");
  for (const taken of ["p", "]", "É"]) {
    await editor.field("Previous view key").fill(taken);
    await editor.field("Previous view key").press("Enter");
    await expect(editor.field("Previous view key")).toHaveValue("w");
  }
  await editor.field("Previous view key").fill("B");
  await editor.field("Previous view key").press("Enter");
  await expect.poll(() => editor.settings()).toMatchObject({ "gos.previousViewKey": "b" });

  await editor.setSettings({ "gos.difficulty": "easy", "gos.previousViewKey": "z" });
  await expect(editor.field("Difficulty")).toHaveValue("easy");
  await expect(editor.field("Previous view key")).toHaveValue("z");

  await editor.field("Opponent").selectOption("anthropic");
  await editor.field("Workspace ID").fill(" wrkspc_01 ");
  await editor.field("Opponent").focus();
  await editor.field("Opponent").selectOption("builtin");
  // It belongs to the machine, and a served VS Code keeps those settings apart.
  await expect
    .poll(() => editor.server.files("user/Machine").join())
    .toContain('"gos.anthropicWorkspaceId": "wrkspc_01"');

  await editor.button("Browse…").click();
  await editor.answerDialog(elsewhere);
  await expect(editor.field("Default save path")).toHaveValue(elsewhere);
  await editor.fillForm();
  await expect(editor.field("Save location")).toHaveValue(elsewhere);
  await expect(editor.field("Mode")).toHaveValue("pve");
  await expect(editor.field("Difficulty")).toHaveValue("easy");
});

test("switching to Chinese is immediate, errors and command titles included", async ({
  editor,
}) => {
  await editor.newGame();
  await editor.play("2,2");
  await editor.button("Settings").click();
  await editor.field("Language").selectOption("zh");
  await editor.button("返回").click();
  await expect(editor.standing).toHaveText("轮到白棋");
  await expect(editor.board.turn).toHaveText("轮到白棋");
  await editor.type("2，2");
  await expect(editor.alert).toHaveText("C7 处已有棋子。");

  await editor.setSettings({ "gos.language": "auto" });
  await expect(editor.alert).toHaveText("C7 is occupied.");

  await editor.setSettings({ "gos.language": "zh" });
  await editor.command(`GOs: ${chinese["command.pass"]}`);
  await expect(editor.standing).toHaveText("轮到黑棋");
  await editor.setSettings({ "gos.language": "en" });
  await editor.command("GOs: Undo Move");
  await expect(editor.standing).toHaveText("White to play");
});

test("the walkthrough opens, with its pictures", async ({ editor }) => {
  await editor.command("Welcome: Open Walkthrough");
  await editor.quickInput.fill("Get Started with GOs");
  await editor.page.locator(".quick-input-list").getByText("Get Started with GOs").click();
  const picture = editor.page.locator(".getting-started-media img");
  await expect(picture).toHaveAttribute("alt", "Play a first game");
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await editor.command("View: Close Editor");
});
