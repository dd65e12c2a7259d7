import { LADDER } from "../../extension/protocol/wire";
import type { Editor } from "./editor";
import { expect, test } from "./fixtures";

const starter = (editor: Editor, name: string) =>
  editor.sidebar.getByRole("group", { name: "Play the computer" }).getByRole("button", { name });

test("one click starts a game in 11-D, which ends in a count and offers more", async ({
  editor,
}) => {
  test.setTimeout(500_000);
  await editor.fullyReady();
  await editor.goHome();
  await starter(editor, "11-D crystal").click();
  await expect(editor.standing).toHaveText("Black to play");
  await expect(editor.sidebar.locator(".game")).toContainText("19^11");
  const name = await editor.sidebar.locator("h1").innerText();

  const hints = editor.sidebar.getByRole("list", { name: "Hint" }).locator(".point");
  for (let turn = 1; turn <= 4; turn++) {
    await editor.button("Hint").click();
    await editor.play(await hints.first().innerText({ timeout: 60_000 }));
    await expect(editor.history).toHaveCount(2 * turn);
  }
  await expect(async () => {
    if (await editor.standing.getByText("Black to play").isVisible()) {
      await editor.button("Pass").click({ timeout: 2000 });
    }
    await expect(editor.button("Accept Score")).toBeEnabled({ timeout: 300 });
  }).toPass({ timeout: 300_000, intervals: [100] });
  const result = await editor.sidebar.locator(".count > strong").innerText();
  await editor.button("Accept Score").click();
  await expect(editor.standing).toHaveText(result);
  await expect(editor.button("Review")).toBeVisible();

  const board = editor.saved(`${editor.games}/${name}`, "config.json");
  await editor.button("Rematch").click();
  await expect(editor.standing).toHaveText("Black to play");
  const rematch = await editor.sidebar.locator("h1").innerText();
  expect(rematch).not.toBe(name);
  expect(editor.saved(`${editor.games}/${rematch}`, "config.json").rules).toEqual(board.rules);

  await editor.goHome();
  const games = editor.sidebar.getByRole("list", { name: "Your games" }).getByRole("listitem");
  await expect(games.nth(1)).toContainText(result);
  await expect(editor.sidebar.getByRole("table", { name: "Your record" })).toContainText("19^11");
});

test("a win moves Match me up, and the end of the game offers the next level", async ({
  editor,
}) => {
  // No stone can be played on one point, so the komi alone decides.
  await editor.fillForm({ dimension: 0, level: "match" });
  const matchMe = editor.field("Difficulty").locator("option").first();
  await expect(matchMe).toHaveText(/\(.+\)/);
  const lowest = await matchMe.innerText();
  await editor.field("Komi").fill("-0,5");
  await editor.startGame();
  await editor.button("Pass").click();
  await editor.button("Accept Score").click({ timeout: 200_000 });
  await expect(editor.standing).toHaveText("Black wins by 0.5");
  await editor.sidebar.getByRole("button", { name: /^Next Level/ }).click();
  await expect(editor.standing).toHaveText("Black to play");
  await editor.button("Change who plays White").click();
  await expect(editor.field("Difficulty")).toHaveValue(LADDER[1].name ?? LADDER[1].level);

  await editor.fillForm({ dimension: 0, level: "match" });
  await expect(matchMe).toHaveText(/\(.+\)/);
  expect(await matchMe.innerText()).not.toBe(lowest);
  await editor.startGame();
});

test("the form takes a side for each axis, outlasts the settings, and starts on Enter", async ({
  editor,
}) => {
  await editor.fillForm({ name: "Layers", size: [5, 5, 2] });
  await expect(editor.sidebar.locator("main")).toContainText("50 points");
  await editor.button("Settings").click();
  await editor.button("Back").click();
  await expect(editor.field("Z")).toHaveValue("2");
  await editor.field("Komi").fill("3.5");
  await editor.field("Komi").press("Enter");
  await expect(editor.sidebar.locator("h1")).toHaveText("Layers");
  await expect(editor.sidebar.locator(".game")).toContainText("5×5×2 · komi 3.5");
});

test("a board too large for a contest says so, and offers its crystal", async ({ editor }) => {
  await editor.fillForm({ dimension: 4, size: 7 });
  await expect(editor.sidebar.locator("main")).toContainText("for exploring");
  await editor.button("Play on its Crystal of 80").click();
  const lines = editor.sidebar.locator(".preview path").first();
  const today = await lines.getAttribute("d");
  await editor.field("Seed").fill("7");
  await expect(lines).not.toHaveAttribute("d", today!);
  await editor.startGame();
  await expect(editor.button("Territory")).toBeVisible();
});
