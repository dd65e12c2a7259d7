// What was typed, edited or timed is kept, whichever way the player turns next.

import { expect, test } from "./fixtures";
import { RecordFile } from "./recordFile";

const RECORD = "(;GM[1]FF[4]SZ[9]RE[B+R]AB[aa][ii];W[cc];B[gg](;W[gc])(;W[cg]))";

test("Ctrl+Z in a text box undoes the text, and a comment follows its move", async ({ editor }) => {
  const { board, page } = editor;
  const file = await new RecordFile(editor, "typing.sgf", RECORD).open();
  const box = editor.field("Comment on this move");
  await board.button("First position").click();
  await expect.poll(() => board.colorAt([2, 2])).toBe(0);
  expect(await board.colorAt([0, 0])).toBe(1);
  await board.play([4, 4]);
  await box.click();
  await page.keyboard.type("soon");
  for (let press = 0; press < 5; press++) await page.keyboard.press("Control+z");
  await expect(box).toHaveValue("");
  await page.keyboard.type("kept");
  await editor.command("File: Save");
  await expect.poll(() => file.text).toContain("W[ee]C[kept]");

  await editor.sidebar.getByRole("button", { name: "Make this the main line" }).click();
  await expect(editor.sidebar.locator("main")).toContainText("The result B+R went with");
  await page.screenshot({ path: test.info().outputPath("result.png") });
  await file.discard();
});

test("an edit made just before the browser reloads is there after it", async ({ editor }) => {
  const { page } = editor;
  const file = await new RecordFile(editor, "reloaded.sgf", RECORD).open();
  await editor.reload(); // so that VS Code has stored its tabs
  await file.expectInFront();
  page.once("dialog", (dialog) => void dialog.accept());
  await editor.field("Comment on this move").fill("The last second");
  await expect(editor.panel.getByRole("note")).toContainText("The last second");
  await page.reload();
  await editor.showSidebar();
  await file.expectInFront();
  await expect(editor.field("Comment on this move")).toHaveValue("The last second");
  await file.expectDirty(true);
  await file.discard();
});

test("a closed board stops the clock, and Enter after Pass passes no more", async ({ editor }) => {
  await editor.fillForm({ dimension: 2, size: 9 });
  await editor.field("Clock").selectOption("absolute");
  await editor.field("Black's name").fill("Alexandra Dinerchtein");
  const folder = await editor.startGame();
  await editor.button("Pass").click();
  await expect(editor.standing).toHaveText("White to play");
  await editor.page.keyboard.press("Enter");
  await editor.command("View: Close Editor");
  await expect(editor.sidebar.locator("main")).toContainText("Your clock stands still");
  await editor.page.screenshot({ path: test.info().outputPath("stopped.png") });
  await editor.button("Show the board").click();
  await expect(editor.sidebar.locator("main")).not.toContainText("Your clock stands still");
  expect(editor.saved(folder)).toHaveLength(1);
});

test("an unsettled count says so, and the board shows the table's points", async ({ editor }) => {
  const { board } = editor;
  await editor.fillForm({ dimension: 2, size: 5 });
  await editor.field("Rules").selectOption("japanese");
  await editor.startGame();
  await editor.play(..."B5 C5 A4 D4 B3 C3 B2 B4 C4 C2 B4 C1 B1 A2".split(" "));
  await editor.button("Pass").click();
  await expect(editor.standing).toHaveText("White to play");
  await editor.button("Pass").click();
  await expect(board.panel).toContainText("The count is unsure", { timeout: 200_000 });
  expect((await board.marks("doubt")).map(({ point }) => point)).toContainEqual([0, 2]);
  const cells = await editor.sidebar.locator("tr.territory td").allInnerTexts();
  expect(await board.marks("owner")).toHaveLength(Number(cells[1]) + Number(cells[2]));
  await editor.page.screenshot({ path: test.info().outputPath("unsure.png") });
  await editor.button("Black Asks to Resume").click();
  await expect(editor.standing).toHaveText("White to play");
});
