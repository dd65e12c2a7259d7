// Rule sets, clocks, the game's information and the clipboard.

import * as fs from "node:fs";
import * as path from "node:path";

import { expect, test } from "./fixtures";

test("a Japanese game with a clock and names is counted, copied and pasted", async ({ editor }) => {
  await editor.fillForm({ size: 3 });
  await editor.field("Rules").selectOption("japanese");
  await editor.field("Komi").fill("0.5");
  await editor.field("Black's name").fill("Shusaku");
  await editor.field("Clock").selectOption("byoyomi");
  await editor.field("Periods").fill("1.5");
  await editor.button("Start Game").click();
  await expect(editor.alert).toContainText("whole number");
  await editor.field("Periods").fill("5");
  await editor.startGame();
  await editor.play("B1");
  for (const point of ["B2", "B3"]) {
    await editor.button("Pass").click();
    await expect(editor.standing).toHaveText("Black to play");
    await editor.play(point);
  }
  await editor.button("Pass").click();
  await expect(editor.standing).toHaveText("Black to play");
  await editor.button("Pass").click();
  await editor.button("Accept Score").click({ timeout: 200_000 });
  await expect(editor.sidebar.getByRole("table", { name: "Count" }).getByRole("row")).toHaveText([
    /Black.*White/,
    "Territory60",
    "Prisoners00",
    /^Komi0?0\.5$/,
    "Total60.5",
  ]);

  await editor.button("Game information").click();
  await expect(editor.field("Result")).toHaveCount(0);
  await editor.field("Black's rank").fill("4d");
  await editor.field("Event").fill("Castle [game]");
  await editor.field("Event").press("Enter");
  await expect(editor.sidebar.getByRole("group", { name: "Black" })).toContainText("Shusaku 4d");
  await editor.button("Copy as SGF").click();
  const clipboard = () => editor.page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(clipboard).toContain("EV[Castle [game\\]]");
  for (const part of ["RU[Japanese]", "TM[600]", "RE[B+5.5]"]) {
    expect(await clipboard()).toContain(part);
  }

  await editor.goHome();
  await editor.button("Paste SGF").click();
  await expect(editor.sidebar.locator(".game")).toContainText("Castle [game]");
  await expect(editor.standing).toHaveText("Black wins by 5.5");
  await editor.command("View: Close All Editors");
});

test("an empty record is made, and a comment typed just before saving is in it", async ({
  editor,
}) => {
  const file = path.join(editor.server.workspace, "empty.sgf");
  await editor.goHome();
  await editor.button("New Empty Record").click();
  await editor.field("Size").selectOption("13");
  await editor.button("Create Record…").click();
  await editor.answerDialog(file);
  await expect(editor.sidebar.locator("h1")).toHaveText("empty.sgf");
  await editor.field("Comment on the game").pressSequentially("Black to live");
  await editor.page.keyboard.press("Control+s");
  await expect.poll(() => fs.readFileSync(file, "utf8")).toContain("C[Black to live]");
  expect(fs.readFileSync(file, "utf8")).toContain("SZ[13]");
  await expect(editor.page.locator(".tab.active")).not.toHaveClass(/dirty/);
  await editor.command("View: Close All Editors");
});
