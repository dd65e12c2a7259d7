// What was typed, edited or timed is kept, whichever way the player turns next.

import type { Dialog } from "@playwright/test";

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

/** VS Code stores what its tabs hold now and then, and as a page goes, which a browser may cut short. */
function loseWindowState(): void {
  IDBObjectStore.prototype.put = function (_, key) {
    return this.get(key!) as IDBRequest;
  };
}

test("a reload of the browser keeps an edit, and brings back none that was undone", async ({
  editor,
}) => {
  const { page } = editor;
  const file = await new RecordFile(editor, "reloaded.sgf", RECORD).open();
  const box = editor.field("Comment on this move");
  const type = async (text: string) => {
    await page.evaluate(loseWindowState);
    await box.fill(text);
    await expect(editor.panel.getByRole("note")).toContainText(text);
  };
  const reload = async (after: number) => {
    await page.waitForTimeout(after);
    await page.reload();
    await editor.showSidebar();
    await file.expectInFront();
  };
  const accept = (dialog: Dialog) => void dialog.accept();
  page.on("dialog", accept);
  await editor.reload(); // so that VS Code has stored its tabs
  await file.expectInFront();

  await type("Once VS Code has asked for a backup");
  await reload(2500);
  await expect(box).toHaveValue("Once VS Code has asked for a backup");
  await type("Before it asks");
  await reload(0);
  await expect(box).toHaveValue("Before it asks");
  await file.expectDirty(true);

  await editor.command("File: Revert File");
  await expect(box).toHaveValue("");
  await type("Undone");
  await editor.button("Undo").click();
  await file.expectDirty(false);
  await reload(0);
  await expect(box).toHaveValue("");
  page.off("dialog", accept);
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
