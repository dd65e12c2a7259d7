// The mouse and then the keyboard, and clicks that come quickly.

import { expect, test } from "../fixtures";

test("quick clicks all count, but a double click plays or passes once", async ({ tab }) => {
  const { board, page } = tab;
  const folder = await tab.newGame({ dimension: 2, size: 9 });
  const box = (await board.canvas.boundingBox())!;
  const spots = await Promise.all([0, 1, 2, 3, 4].map((column) => board.placeOf([4, column])));
  await Promise.all(spots.map((spot) => page.mouse.click(box.x + spot!.x, box.y + spot!.y)));
  await expect(board.announcement).toContainText("Move 5: Black E5.");
  await board.button("Pass").dblclick();
  await expect(board.announcement).toContainText("Move 6: White Pass.");
  await board.button("Undo").click({ clickCount: 4 });
  await expect(board.announcement).toContainText("Move 2: White B5.");
  await expect(board.refusal).toHaveCount(0);
  expect(tab.saved(folder)).toHaveLength(2);

  // Zoomed in, the board holds still for a move at the edge, and for a visit to the Matrix.
  await board.zoom.fill("400");
  await board.zoom.press("Enter");
  const { x } = (await board.placeOf([4, 7]))!;
  await board.drag([4, 4], box.width - 12 - x, 0);
  const before = await board.placeOf([4, 7]);
  await board.play([4, 7]);
  await board.drag([4, 6], 90, 0);
  await board.showView("matrix");
  await board.showView("2d");
  expect(await board.placeOf([4, 7])).toEqual({ x: before!.x + 90, y: before!.y });
});

test("a crystal is played by mouse and keys, turns, and ends with a rematch", async ({ tab }) => {
  const { board, panel, page } = tab;
  await tab.newGame({ dimension: 11, size: 19, crystal: 80, seed: 7 });
  await board.expectView("crystal");
  await expect(panel.locator(".legend li")).toHaveCount(11);
  const { points, names, lines } = await board.crystal();
  const around = (index: number) =>
    lines.flatMap(([from, to]) => (from === index ? [to] : to === index ? [from] : []));
  const prey = [...points.keys()].find((index) => around(index).length === 2)!;
  const [first, second] = around(prey).map((index) => points[index]!);
  await board.play(first!, points[prey]!);
  await board.hover(points[prey]!);
  await expect(board.readout).toHaveText(`${names[prey]} White · 1 stone · 1 liberty`);
  await board.play(second!);
  await expect(board.announcement).toContainText("Captures 1.");

  await board.click(points[40]!, { button: "right" });
  await board.press("ArrowRight Enter");
  await expect(board.announcement).toContainText("Move 4: White");

  const flat = await board.placeOf(first!);
  await board.button("Turn in 11-D").click();
  await expect.poll(() => board.placeOf(first!)).not.toEqual(flat);
  await page.screenshot({ path: test.info().outputPath("turned.png") });
  await board.click(points[20]!);
  await expect.poll(() => board.placeOf(first!)).toEqual(flat);
  await expect(board.announcement).toContainText("Move 4: White");

  await board.showView("2d");
  expect(await board.placeOf([0, 0, ...first!.slice(2)])).toBeNull();
  await board.button("Show the whole board around the crystal").click();
  await board.click([0, 0, ...first!.slice(2)]);
  await expect(board.readout).toContainText("closed");
  await expect(board.refusal).toBeVisible();
  await board.showView("crystal");

  await board.button("Pass").click();
  await expect(board.turn).toHaveText("White to play");
  await board.button("Pass").click();
  await board.button("Accept score").click();
  const [result, drawn] = [await board.result.boundingBox(), await board.canvas.boundingBox()];
  expect(result!.y).toBeGreaterThanOrEqual(drawn!.y + drawn!.height - 1);
  await page.screenshot({ path: test.info().outputPath("over.png") });
  await board.button("Rematch").click();
  await expect(board.announcement).toHaveText("Start of the game. Black to play");
  expect((await board.crystal()).points).toEqual(points);
});

test("the clock warns and runs out, and each stone sounds unless it is muted", async ({ tab }) => {
  const { board, panel, page } = tab;
  await tab.fillForm({ dimension: 2, size: 9 });
  await tab.field("Clock").selectOption("absolute");
  await tab.field("Minutes").fill("0.25");
  await tab.startGame();
  await board.panel.evaluate(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (this: OscillatorNode, when) {
      const heard = this.frequency.value === 880 ? "beeps" : "tones";
      document.body.dataset[heard] = String(Number(document.body.dataset[heard] ?? 0) + 1);
      start.call(this, when);
    };
  });
  await board.play([2, 2]);
  await expect(panel.locator("body")).toHaveAttribute("data-tones", "6");
  await board.button("Turn the sound off").click();
  await expect(board.button("Turn the sound on")).toBeVisible();
  await board.play([6, 6]);
  await board.button("Turn the sound on").click();
  const clock = panel.getByRole("timer", { name: "Black's clock" });
  await expect(clock).toHaveClass(/short/);
  await page.screenshot({ path: test.info().outputPath("short.png") });
  await expect(board.result).toContainText("White wins on time");
  await expect(clock).toHaveText("0:00");
  await expect(panel.locator("body")).toHaveAttribute("data-tones", "6");
  await expect(panel.locator("body")).toHaveAttribute("data-beeps", /\d/);
});
