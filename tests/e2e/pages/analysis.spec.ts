import { existsSync } from "node:fs";

import { which } from "../../../scripts/programs.mjs";
import { expect, needs, test } from "../fixtures";

test("the search gives hints, a territory estimate and a review", async ({ tab }) => {
  await tab.fullyReady();
  await tab.newGame();
  await tab.play("4,4", "0,0", "2,6", "8,8");
  await tab.button("Hint").click();
  const hints = tab.sidebar.getByRole("list", { name: "Hint" });
  await expect(hints.getByRole("listitem").first()).toContainText(/[A-J]\d.*\d+%/);
  await expect(tab.sidebar.locator("main")).toContainText("Best for Black");
  const rates = (await hints.getByText(/%$/).allInnerTexts()).map(parseFloat);
  expect(rates.length).toBeGreaterThan(1);
  expect(rates).toEqual(rates.toSorted((one, other) => other - one));
  await tab.button("Territory").click();
  await expect(tab.sidebar.locator("main")).toContainText("Black leads by about");

  await tab.button("Analyse Game").click();
  const mistakes = tab.sidebar.getByRole("list", { name: "Largest mistakes" });
  await mistakes.getByRole("button", { name: /^2 A9/ }).click({ timeout: 60_000 });
  await expect(tab.standing).toContainText("Looking at move 2");
  await tab.play("C7");
  await expect(tab.sidebar.locator("main")).toContainText("Only 3 of this line's 4 positions");

  await tab.button("Change who plays Black").click();
  await tab.field("Played by").selectOption("builtin");
  await tab.button("Apply").click();
  await expect(tab.sidebar.getByRole("list", { name: "Your mistakes" })).toContainText("A9");
});

test("GNU Go plays, once its command is set", async ({ tab }) => {
  const found = which("gnugo") ?? ["/usr/games/gnugo"].find(existsSync);
  const gnugo = needs(found, "apt-get install gnugo");
  await tab.fillForm({ dimension: 3, size: 3, level: "easy" });
  await tab.field("Opponent").selectOption("gtp");
  await tab.button("Start Game").click();
  await expect(tab.alert).toContainText("only on 2-D boards");
  await tab.field("Dimension").selectOption("2");
  await tab.field("Size").selectOption("9");
  await expect(tab.alert).toHaveCount(0);
  await tab.button("Start Game").click();
  await expect(tab.alert).toContainText("needs a command");

  await tab.field("Command").fill(`${gnugo} --mode gtp --level 1`);
  const folder = await tab.startGame();
  await tab.play("4,4");
  await expect(tab.history).toHaveCount(2);
  expect(JSON.stringify(tab.saved(folder, "config.json"))).not.toContain("--mode");
});

test("a game is reviewed, its mistakes are retried, and a hint's line is kept", async ({ tab }) => {
  const { board, panel, page } = tab;
  const folder = await tab.newGame({ dimension: 2, size: 9 });
  await tab.fullyReady();
  await board.play([4, 4], [0, 0], [2, 5], [8, 8], [5, 2]);
  const moves = () => tab.saved(folder).map((move) => `${move.player} ${move.coordinates}`);
  const played = moves();
  await tab.button("Analyse Game").click();
  await tab.button("Retry My Mistakes").click({ timeout: 90_000 });
  const bar = panel.locator(".retry");
  await expect(bar).toBeVisible({ timeout: 90_000 });
  await expect(panel.locator(".graph-lead b")).toHaveText(/^B\+\d/);
  await bar.getByLabel("Whose mistakes").selectOption("White");
  await expect(bar.locator("h2")).toHaveText(/^Mistake 1 of \d: move [24]$/);
  await expect.poll(() => board.marks("blunder")).toHaveLength(1);
  expect(await board.marks("better")).toEqual([]);
  await board.click((await board.marks("blunder"))[0]!.point);
  await expect(bar).toContainText("is the move that was played");
  await board.button("Answer").click();
  await expect.poll(() => board.marks("better")).toHaveLength(1);
  const { point: better } = (await board.marks("better"))[0]!;
  await board.press("Enter");
  await expect(bar).toContainText("is the analyst's move");
  await tab.button("Pass").click();
  await expect(bar).toContainText(/Pass (still )?loses|Pass is/);
  await tab.play("G7");
  await expect(bar).toContainText("G7");
  await expect(tab.button("Resign")).toBeDisabled();
  await page.screenshot({ path: test.info().outputPath("retry.png") });
  expect(moves()).toEqual(played);

  // The green "!" plays instead of the mistake, in its colour.
  await board.button("Stop retrying").click();
  await expect.poll(() => board.marks("better")).toHaveLength(1);
  await board.play(better);
  const last = tab.saved(folder).at(-1);
  expect(last).toMatchObject({ player: -1, coordinates: better, variations: [expect.anything()] });

  await board.button("Analyse a region").click();
  await board.span([4, 0], [6, 3]);
  await expect.poll(async () => (await board.marks("hint")).length).toBeGreaterThan(0);
  const hints = await board.marks("hint");
  expect(hints.filter(({ point }) => point[0]! < 4 || point[1]! > 3)).toEqual([]);
  await board.hover(hints[0]!.point);
  await expect.poll(async () => (await board.marks("sequel")).length).toBeGreaterThan(1);
  await page.screenshot({ path: test.info().outputPath("line.png") });
  await board.click(hints[0]!.point, { modifiers: ["Alt"] });
  await expect(board.button("Variation")).toBeVisible();
  await expect(board.button("Forward")).toBeEnabled();
  await board.button("Analyse live").click();
  await expect.poll(() => board.marks("hint")).toEqual([]);
});
