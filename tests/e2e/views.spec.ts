import * as fs from "node:fs";
import * as path from "node:path";

import { expect, test } from "./fixtures";

test("2D is centred, zooms by wheel and bar, and pans without playing", async ({ editor }) => {
  const { board, page } = editor;
  const folder = await editor.newGame({ dimension: 2, size: 9 });
  const offCentre = async () => {
    const [box, tengen] = [(await board.canvas.boundingBox())!, (await board.placeOf([4, 4]))!];
    return Math.hypot(tengen.x - box.width / 2, tengen.y - box.height / 2);
  };
  expect(await offCentre()).toBeLessThan(2);
  const fitted = await board.zoom.inputValue();
  await board.hover([5, 3]);
  await expect(board.readout).toHaveText("D4");

  await board.button("1:1").click();
  await expect(board.zoom).toHaveValue("100%");
  await board.hover([4, 4]);
  for (const [key, delta, zoom] of [
    ["Control", -120, "110%"],
    ["Meta", 120, "100%"],
  ] as const) {
    await page.keyboard.down(key);
    await page.mouse.wheel(0, delta);
    await expect(board.zoom).toHaveValue(zoom);
    await page.keyboard.up(key);
  }
  await board.button("Zoom out").click();
  await expect(board.zoom).toHaveValue("90%");
  await board.zoom.fill("9000");
  await board.zoom.press("Enter");
  await expect(board.zoom).toHaveValue("500%");
  await expect(board.button("Zoom in")).toBeDisabled();

  const before = (await board.placeOf([4, 4]))!;
  await board.drag([4, 4], 60, -40);
  expect(await board.placeOf([4, 4])).toEqual({ x: before.x + 60, y: before.y - 40 });
  await board.play([4, 3]);
  expect(editor.saved(folder)).toMatchObject([{ coordinates: [4, 3] }]);
  await board.button("Fit").click();
  await expect(board.zoom).toHaveValue(fitted);
  expect(await offCentre()).toBeLessThan(2);

  // With no 3D view to visit, the cycle has two stops.
  await board.press("q q");
  await board.expectView("matrix");
});

test("3D turns with the drag, zooms, and plays the point that it shows", async ({ editor }) => {
  const { board, page, panel } = editor;
  const folder = await editor.newGame({ dimension: 3, size: 5 });
  await board.showView("3d");
  const [near, indicator] = [(await board.placeOf([4, 2, 2]))!, await board.corner()];
  await board.drag([2, 2, 2], 30, 20);
  const turned = (await board.placeOf([4, 2, 2]))!;
  expect(turned.x).toBeGreaterThan(near.x);
  expect(turned.y).toBeGreaterThan(near.y);
  expect(await board.corner()).not.toBe(indicator);

  await board.button("1:1").click();
  await board.hover([2, 2, 2]);
  await page.mouse.wheel(0, -120);
  await expect(board.zoom).toHaveValue("110%");
  await board.hover([1, 3, 4]);
  await expect(panel.locator(".point-tip")).toHaveText("1,3,4");
  await board.play([1, 3, 4]);

  await board.button("Isolate layer").click();
  await board.showSlice([0, 0, 1]);
  const inner = (await board.placeOf([2, 2, 1]))!;
  await board.canvas.click({ position: { x: inner.x + 6, y: inner.y - 5 } });
  await expect(board.announcement).toContainText("Move 2: White 2,2,1.");
  expect(editor.saved(folder)).toHaveLength(2);
});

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

test("a stone is captured in 4-D with clicks on the Overview alone", async ({ editor }) => {
  const { board, panel } = editor;
  await editor.newGame({ dimension: 4, size: 5 });
  await board.play(
    [1, 0, 0, 0],
    [0, 0, 0, 0],
    [0, 1, 0, 0],
    [4, 4, 4, 4],
    [0, 0, 1, 0],
    [2, 4, 4, 4],
  );
  await expect(panel.locator(".atari")).toHaveText(/White\s*0,0,0,0\s*0,0,0,1/);
  await board.hover([0, 0, 0, 0]);
  await expect(board.readout).toHaveText("0,0,0,0 White · 1 stone · 1 liberty");
  expect(await board.colorAt([2, 4, 4, 4])).toBe(-1);
  await board.play([0, 0, 0, 1]);
  await expect(board.announcement).toContainText("Black 0,0,0,1. Captures 1.");
  expect(await board.colorAt([0, 0, 0, 0])).toBe(0);

  // In 2D, a group's liberties on other slices are counted, and are one click away.
  await board.showView("2d");
  await board.click([4, 4, 4, 4]);
  await expect(board.readout).toContainText("4 liberties (2 off this slice)");
  await board.button("Go to 4,4,3,4").click();
  await expect(board.track(2)).toHaveAttribute("aria-valuenow", "3");
  await board.button("Next slice with stones").click();
  await expect(board.track(2)).toHaveAttribute("aria-valuenow", "4");
  await panel.getByLabel("Axis that runs across").selectOption("W");
  await expect(board.track(1)).toHaveAttribute("aria-valuenow", "4");
  await board.play([2, 4, 4, 3]);
  await expect(board.announcement).toContainText("White 2,4,4,3.");
});

test("3^11 is played from the keyboard and the axis strip", async ({ editor }) => {
  const { board, panel } = editor;
  const folder = await editor.newGame({ dimension: 11, size: 3 });
  await expect(panel.locator(".strip .cell")).toHaveCount(33);
  await panel.getByRole("application").focus();
  await board.press("ArrowUp ArrowRight Shift+ArrowLeft Shift+ArrowUp Shift+ArrowRight");
  await expect(panel.locator(".announce-cursor")).toHaveText("0,2,0,1,1,1,1,1,1,1,2: empty");
  await board.press("Enter");
  await expect(board.announcement).toHaveText("Move 1: Black 0,2,0,1,1,1,1,1,1,1,2. White to play");
  await board.press("Shift+P");
  await expect(board.announcement).toContainText("Move 2: White Pass.");
  await board.press("Shift+U");
  await expect(board.turn).toHaveText("White to play");
  await board.button("0,2,0,1,1,1,0,1,1,1,2 · empty").click();
  await expect(board.track(6)).toHaveAttribute("aria-valuenow", "0");
  await expect.poll(() => editor.saved(folder)).toHaveLength(2);

  await editor.play("2,2,2,2,2,2,2,2,2,2,2");
  await expect(board.track(6)).toHaveAttribute("aria-valuenow", "2");
  await board.button("Follow the last move").click();
  await expect(board.button("Follow the last move")).toHaveAttribute("aria-pressed", "false");
  await editor.play("0,0,0,0,0,0,0,0,0,0,0");
  await expect(board.announcement).toContainText("Move 4");
  await expect(board.track(6)).toHaveAttribute("aria-valuenow", "2");
  await board.showView("matrix");
  await expect(panel.locator("pre")).toHaveText("[[ 0, 0, 0], [ 0, 0, 0], [ 0, 0, 1]]");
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
