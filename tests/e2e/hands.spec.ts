// Who has the keys, among the editor's parts.

import { expect, test } from "./fixtures";

test("after a click on any control, the keys are the board's", async ({ editor }) => {
  const { board, panel, page } = editor;
  const folder = await editor.newGame({ dimension: 11, size: 19 });
  const points = () => editor.saved(folder).map((move) => move.coordinates?.join());
  const at = (z: number, w = 9) => [9, 9, z, w, 9, 9, 9, 9, 9, 9, 9].join();

  await board.button(`${at(12)} · empty`).click({ button: "right" });
  await board.press("Enter");
  await expect.poll(points).toEqual([at(12)]);
  await board.button(`Go to ${at(12, 10)}`).click();
  await board.press("Enter");
  await expect.poll(points).toEqual([at(12), at(12, 10)]);

  await board.button("Pass").click();
  await expect(board.announcement).toContainText("Move 3: Black Pass.");
  await board.press("Enter");
  await board.button("Undo").click();
  await expect(board.turn).toHaveText("Black to play");
  await board.press("Enter ArrowUp");
  await board.showView("matrix");
  await expect(panel.locator("pre .cursor")).toHaveText("0");
  await board.press("Enter");
  await expect(board.announcement).toContainText("Move 3: Black 8,9,12,10,");

  await board.press("Control+a");
  expect(await board.panel.evaluate(() => String(getSelection()))).toMatch(/^\[\[[^a-z]*\]\]$/);
  const across = panel.getByLabel("Axis that runs across");
  await across.focus();
  await across.selectOption("Z");
  await board.press("w w");
  await board.expectView("3d");
  await expect(across).toHaveValue("2");
  expect(await board.panel.evaluate(() => String(getSelection()))).toBe("");

  await board.showView("2d");
  await page.setViewportSize({ width: 900, height: 600 });
  await expect(panel.locator(".strip-line").last()).toBeInViewport({ ratio: 1 });
  await page.screenshot({ path: test.info().outputPath("small.png") });
  await page.setViewportSize({ width: 1280, height: 800 });
});

test("a board that is slow to come up leaves the keys with someone who types", async ({
  editor,
}) => {
  const { page, panel } = editor;
  await editor.command("View: Close All Editors");
  await editor.fillForm({ dimension: 2, size: 9 });
  await editor.button("Start Game").click();
  // VS Code itself focuses the board's frame until it has put a page in it.
  const frame = 'iframe.webview.ready:not([src*="purpose=webviewView"]):visible';
  await page.frameLocator(frame).locator("iframe").first().waitFor({ state: "attached" });
  await editor.entry.fill("C");
  await panel.locator("canvas").first().waitFor();
  await expect(editor.board.turn).toHaveText("Black to play");
  await page.keyboard.type("3\n");
  await expect(editor.history).toHaveText([/C3/]);
});
