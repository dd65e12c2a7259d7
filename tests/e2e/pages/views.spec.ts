import { expect, test } from "../fixtures";

test("2D is centred, zooms by wheel and bar, and pans without playing", async ({ tab }) => {
  const { board, page } = tab;
  const folder = await tab.newGame({ dimension: 2, size: 9 });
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
  expect(tab.saved(folder)).toMatchObject([{ coordinates: [4, 3] }]);
  await board.button("Fit").click();
  await expect(board.zoom).toHaveValue(fitted);
  expect(await offCentre()).toBeLessThan(2);

  // With no 3D view to visit, the cycle has two stops.
  await board.press("q q");
  await board.expectView("matrix");
});

test("3D turns with the drag, zooms, and plays the point that it shows", async ({ tab }) => {
  const { board, page, panel } = tab;
  const folder = await tab.newGame({ dimension: 3, size: 5 });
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
  expect(tab.saved(folder)).toHaveLength(2);
});

test("a stone is captured in 4-D with clicks on the Overview alone", async ({ tab }) => {
  const { board, panel } = tab;
  await tab.newGame({ dimension: 4, size: 5 });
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

test("3^11 is played from the keyboard and the axis strip", async ({ tab }) => {
  const { board, panel } = tab;
  const folder = await tab.newGame({ dimension: 11, size: 3 });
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
  await expect.poll(() => tab.saved(folder)).toHaveLength(2);

  await tab.play("2,2,2,2,2,2,2,2,2,2,2");
  await expect(board.track(6)).toHaveAttribute("aria-valuenow", "2");
  await board.button("Follow the last move").click();
  await expect(board.button("Follow the last move")).toHaveAttribute("aria-pressed", "false");
  await tab.play("0,0,0,0,0,0,0,0,0,0,0");
  await expect(board.announcement).toContainText("Move 4");
  await expect(board.track(6)).toHaveAttribute("aria-valuenow", "2");
  await board.showView("matrix");
  await expect(panel.locator("pre")).toHaveText("[[ 0, 0, 0], [ 0, 0, 0], [ 0, 0, 1]]");
});
