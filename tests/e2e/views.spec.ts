import * as fs from "node:fs";
import * as path from "node:path";

import { expect, test } from "./fixtures";

test("q and w cycle the views, each under the navigator, and Matrix copies", async ({ editor }) => {
  const { board, page, panel } = editor;
  const folder = await editor.newGame({ dimension: 3, size: 3 });
  await board.expectView("overview");
  await board.play([0, 1, 2], [2, 2, 0]);
  for (const [keys, view] of [
    ["q q", "2d"],
    ["q q", "3d"],
    ["q q", "matrix"],
    ["q q", "2d"],
    ["w w", "matrix"],
  ] as const) {
    await board.press(keys);
    await board.expectView(view);
    const [above, below] = [
      (await panel.locator("nav").boundingBox())!,
      (await panel.locator("main").boundingBox())!,
    ];
    expect(above.y + above.height).toBeLessThanOrEqual(below.y);
  }
  await board.button("Copy").click();
  await expect(board.button("Copied")).toBeVisible();
  const copied = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  await expect.poll(() => editor.saved(folder, "GOs.json")).toEqual(copied);
  expect([copied[0][1][2], copied[2][2][0]]).toEqual([1, -1]);
  await panel.locator("pre .minus-one").dblclick();
  expect(await board.panel.evaluate(() => String(getSelection()))).not.toBe("");

  await board.showView("2d");
  await board.zoom.pressSequentially("qq");
  const composing = { key: "q", isComposing: true };
  await board.canvas.dispatchEvent("keydown", composing);
  await board.canvas.dispatchEvent("keydown", composing);
  await board.zoom.press("Enter");
  await board.press("q w q x");
  await board.expectView("2d");

  await editor.button("Settings").click();
  await editor.field("Next view key").fill("n");
  await editor.field("Next view key").press("Enter");
  await expect.poll(() => editor.settings()).toMatchObject({ "gos.nextViewKey": "n" });
  await board.button("Show move numbers").click();
  await expect(board.button("Show move numbers")).toHaveAttribute("aria-pressed", "true");
  await board.press("q q n n");
  await board.expectView("3d");
});

test("the viewpoint survives hiding, reloading and closing, and no other game inherits it", async ({
  editor,
}) => {
  const { board, page } = editor;
  await editor.command("View: Close All Editors");
  const folder = await editor.newGame({ name: "Viewed", dimension: 4, size: 5 });
  await board.showView("3d");
  await board.showSlice([0, 0, 2, 4]);
  await board.drag([2, 2, 2, 4], 50, 25);
  await board.button("1:1").click();
  const diagonal = async () => {
    const [from, to] = [await board.placeOf([0, 0, 0, 4]), await board.placeOf([4, 4, 4, 4])];
    return [to!.x - from!.x, to!.y - from!.y].map(Math.round);
  };
  const before = await diagonal();
  const expectKept = async () => {
    await board.expectView("3d");
    await expect(board.track(3)).toHaveAttribute("aria-valuenow", "4");
    await expect(board.zoom).toHaveValue("100%");
    expect(await diagonal()).toEqual(before);
  };
  await editor.command("File: New Untitled Text File");
  await expect(page.locator(".tab.active")).toContainText("Untitled");
  await editor.command("View: Close Editor");
  await expectKept();
  await editor.reload();
  await expectKept();
  await board.button("Zoom in").click();
  await expect(board.zoom).toHaveValue("110%");
  const zoomed = Date.now();
  await board.button("1:1").click();
  // A message that is still on its way to the host goes with the page.
  await expect(() => {
    const kept = editor.server.files("user/User/globalStorage/gos.gos/views");
    expect(kept.some(([, text]) => JSON.parse(text).view?.keptAt > zoomed)).toBe(true);
  }).toPass({ timeout: 20_000 });
  await page.reload();
  await editor.showSidebar();
  await expectKept();
  await page.locator(".tab.active .codicon-close").click();
  await expect(page.locator(".tab.active")).toHaveCount(0);
  await editor.command("GOs: Show the Board");
  await expectKept();

  await board.button("Pass").click();
  await expect(board.turn).toHaveText("White to play");
  await board.button("Pass").click();
  await board.button("Accept score").click();
  await expect(board.result).toContainText("White wins by 6.5");
  await editor.newGame({ dimension: 4, size: 5 });
  await board.expectView("overview");
  await expect(board.turn).toHaveText("Black to play");
  await expect(board.result).toHaveCount(0);
  fs.rmSync(folder, { recursive: true });
  await editor.newGame({ name: "Viewed", dimension: 4, size: 5 });
  await board.expectView("overview");
});

test("a record is reviewed on the board, which follows the theme", async ({ editor }) => {
  const { board, page, panel } = editor;
  const file = path.join(editor.server.workspace, "lines.sgf");
  fs.writeFileSync(file, "(;SZ[9];B[cc]C[<b>Solid</b>](;W[gg];B[gc])(;W[ee]))(;SZ[5];B[cc])");
  await editor.command("GOs: Open SGF or Position");
  await editor.answerDialog(file);
  const count = panel.locator(".move-count");
  await expect(count).toHaveText("3/3", { timeout: 200_000 }); // the engine may be installing
  await board.button("First position").click();
  await expect(count).toHaveText("0/3");
  await panel.getByRole("application").press("ArrowRight");
  await expect(panel.getByRole("note")).toHaveText("<b>Solid</b>");
  await board.play([4, 4]);
  await expect(board.button("Variation")).toBeVisible();
  await board.press("ArrowUp");
  await expect(board.announcement).toContainText("White G3.");
  await panel.getByRole("slider", { name: "Move" }).fill("3");
  await expect(count).toHaveText("3/3");
  await expect(page.locator(".tab.active")).not.toHaveClass(/dirty/);

  const picture = path.join(editor.server.workspace, "lines.svg");
  await board.button("Export this view as SVG").click();
  await editor.answerDialog(picture);
  await expect.poll(() => fs.existsSync(picture)).toBe(true);
  await panel.getByLabel("Game in this collection").selectOption({ index: 1 });
  await expect(count).toHaveText("1/1");

  const drawn = () => board.canvas.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const chooseTheme = async (name: string, background: string) => {
    await editor.command("Preferences: Color Theme");
    await expect(editor.quickInput).toHaveAttribute("placeholder", /Select Color Theme/);
    await editor.quickInput.fill(name);
    await page.locator(".quick-input-list .monaco-list-row", { hasText: name }).first().click();
    await expect(panel.locator("body")).toHaveCSS("background-color", background);
    await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
  };
  await chooseTheme("Light Modern", "rgb(255, 255, 255)");
  const grained = await drawn();
  await chooseTheme("Dark High Contrast", "rgb(0, 0, 0)");
  await expect.poll(async () => (await drawn()) === grained).toBe(false);
});
