import { LADDER } from "../../../extension/protocol/wire";
import { expect, test } from "../fixtures";
import type { Tab } from "../site";

const starter = (tab: Tab, name: string) =>
  tab.sidebar.getByRole("group", { name: "Start a game" }).getByRole("button", { name });

test("one click starts a game in 11-D, which ends in a count and offers more", async ({ tab }) => {
  test.setTimeout(500_000);
  await tab.fullyReady();
  await tab.goHome();
  await starter(tab, "11-D crystal").click();
  await expect(tab.standing).toHaveText("Black to play");
  await expect(tab.sidebar.locator(".game")).toContainText("19^11");
  const name = await tab.sidebar.locator("h1").innerText();

  const hints = tab.sidebar.getByRole("list", { name: "Hint" }).locator(".point");
  for (let turn = 1; turn <= 4; turn++) {
    await tab.button("Hint").click();
    await tab.play(await hints.first().innerText({ timeout: 60_000 }));
    await expect(tab.history).toHaveCount(2 * turn);
  }
  await expect(async () => {
    if (await tab.standing.getByText("Black to play").isVisible()) {
      await tab.button("Pass").click({ timeout: 2000 });
    }
    await expect(tab.button("Accept Score")).toBeEnabled({ timeout: 300 });
  }).toPass({ timeout: 300_000, intervals: [100] });
  const result = await tab.sidebar.locator(".count > strong").innerText();
  await tab.button("Accept Score").click();
  await expect(tab.standing).toHaveText(result);
  await expect(tab.button("Review")).toBeVisible();

  const board = tab.saved(`${tab.games}/${name}`, "config.json");
  await tab.button("Rematch").click();
  await expect(tab.standing).toHaveText("Black to play");
  const rematch = await tab.sidebar.locator("h1").innerText();
  expect(rematch).not.toBe(name);
  expect(tab.saved(`${tab.games}/${rematch}`, "config.json").rules).toEqual(board.rules);

  await tab.goHome();
  const games = tab.sidebar.getByRole("list", { name: "Your games" }).getByRole("listitem");
  await expect(games.nth(1)).toContainText(result);
  await expect(tab.sidebar.getByRole("table", { name: "Your record" })).toContainText("19^11");
});

test("a win moves Match me up, and the end of the game offers the next level", async ({ tab }) => {
  // No stone can be played on one point, so the komi alone decides.
  await tab.fillForm({ dimension: 0, level: "match", computer: "Black" });
  const matchMe = tab.field("Difficulty").locator("option").first();
  await expect(matchMe).toHaveText(/\(.+\)/);
  const lowest = await matchMe.innerText();
  await tab.field("Komi").fill("2,5");
  await tab.startGame();
  await expect(tab.standing).toHaveText("White to play");
  await tab.button("Pass").click();
  await tab.button("Accept Score").click({ timeout: 200_000 });
  await expect(tab.standing).toHaveText("White wins by 2.5");
  await tab.sidebar.getByRole("button", { name: /^Next Level/ }).click();
  await expect(tab.standing).toHaveText("White to play");
  await tab.button("Change who plays Black").click();
  await expect(tab.field("Difficulty")).toHaveValue(LADDER[1].name ?? LADDER[1].level);

  await tab.fillForm({ dimension: 0, level: "match" });
  await expect(matchMe).toHaveText(/\(.+\)/);
  expect(await matchMe.innerText()).not.toBe(lowest);
  await tab.startGame();
});

test("the form takes a side for each axis, outlasts the settings, and starts on Enter", async ({
  tab,
}) => {
  await tab.fillForm({ name: "Layers", size: [5, 5, 2] });
  await expect(tab.sidebar.locator("main")).toContainText("50 points");
  await tab.button("Settings").click();
  await tab.button("Back").click();
  await expect(tab.field("Z")).toHaveValue("2");
  await tab.field("Komi").fill("3.5");
  await tab.field("Komi").press("Enter");
  await expect(tab.sidebar.locator("h1")).toHaveText("Layers");
  await expect(tab.sidebar.locator(".game")).toContainText("5×5×2 · komi 3.5");
});

test("a board too large for a contest says so, and offers its crystal", async ({ tab }) => {
  await tab.fillForm({ dimension: 4, size: 7 });
  await expect(tab.sidebar.locator("main")).toContainText("for exploring");
  await tab.button("Play on its Crystal of 80").click();
  const lines = tab.sidebar.locator(".preview path").first();
  const today = await lines.getAttribute("d");
  await tab.field("Seed").fill("7");
  await expect(lines).not.toHaveAttribute("d", today!);
  await tab.startGame();
  await expect(tab.button("Territory")).toBeVisible();
});
