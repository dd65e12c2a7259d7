import * as fs from "node:fs";
import * as path from "node:path";

import { playWholeGame } from "./basics";
import { expect, test } from "./fixtures";

test("the defaults start a game with no typing, and names count up", async ({ editor }) => {
  test.setTimeout(400_000);
  const first = await editor.newGame();
  expect(editor.saved(first, "config.json")).toMatchObject({ dimension: 2, size: 9 });
  await expect(editor.standing).toHaveText("Black to play");
  const number = Number(path.basename(first).slice("Game".length));
  fs.mkdirSync(path.join(editor.games, `Game${number + 1}`));
  expect(path.basename(await editor.newGame())).toBe(`Game${number + 2}`);
});

test("Easy answers, as either colour, and undo takes back both moves", async ({ editor }) => {
  await editor.newGame({ level: "easy" });
  await editor.board.play([4, 4]);
  await expect(editor.history).toHaveCount(2);
  await editor.button("Undo").click();
  await expect(editor.history).toHaveCount(0);

  await editor.newGame({ dimension: 3, size: 3, level: "easy", computer: "Black" });
  await expect(editor.history).toHaveCount(1);
  await expect(editor.standing).toHaveText("White to play");
});

test("typed coordinates are read as people write them, or refused with why", async ({ editor }) => {
  const folder = await editor.newGame({ dimension: 3, size: 9 });
  await editor.play("0,0,1", "2 5 8", "(0, 1, 0)", "２，５，７", "1,0,0,");
  expect(editor.saved(folder)[3].coordinates).toEqual([2, 5, 7]);
  const refusals = {
    "2,5,8": "is occupied",
    "0,0,0": "is suicide",
    "9,0,0": "off the board",
    "1,2": "Wrong number of coordinates",
    "<b>x</b>": 'Cannot read "<b>x</b>"',
  };
  for (const [typed, reason] of Object.entries(refusals)) {
    await editor.type(typed);
    await expect(editor.alert).toContainText(reason);
  }
  await expect(editor.history).toHaveCount(5);
});

test("a stone is captured across slices in 4-D", async ({ editor }) => {
  const folder = await editor.newGame({ dimension: 4, size: 3 });
  await editor.board.play([1, 0, 0, 0], [0, 0, 0, 0], [0, 1, 0, 0], [2, 2, 2, 2]);
  await editor.board.play([0, 0, 1, 0], [2, 2, 2, 1], [0, 0, 0, 1]);
  await expect(editor.history.last()).toContainText("captures 1");
  await editor.play("W+", "X+2 W-");
  await expect(editor.history.last()).toContainText("2,0,0,1");
  expect(await editor.board.colorAt([0, 0, 0, 0])).toBe(0);
  expect(editor.saved(folder, "GOs.json")[0][0][0]).toEqual([0, 1, -1]);
});

test("19^11 is said to be endless, and plays", async ({ editor }) => {
  await editor.fillForm({ dimension: 11, size: 19, level: "easy" });
  await expect(editor.sidebar.locator("main")).toContainText("116,490,258,898,219 points");
  await expect(editor.sidebar.locator("main")).toContainText("too large to ever fill");
  const folder = await editor.startGame();
  await editor.play("18,17,16,15,14,13,12,11,10,9,8");
  await expect(editor.history).toHaveCount(2);
  await expect.poll(() => editor.saved(folder, "GOs.json").stones.length).toBe(2);
  const point = editor.history.first().locator(".point");
  await expect(point).toHaveText("18,17,16,15,14,13,12,11,10,9,8");
  const [inner, outer] = [await point.boundingBox(), await editor.history.first().boundingBox()];
  expect(inner!.height).toBeLessThanOrEqual(outer!.height);
  expect(await point.evaluate((span) => span.scrollWidth <= span.clientWidth)).toBe(true);
  await expect(editor.button("Analyse Game")).toHaveCount(0);
});

test("0-D and 1-D boards play", async ({ editor }) => {
  await editor.newGame({ dimension: 0 });
  await editor.board.click([]);
  await expect(editor.board.refusal).toContainText("suicide");
  await editor.newGame({ dimension: 1, size: 5 });
  await editor.board.play([1], [3], [0], [2]);
  await expect(editor.history.last()).toContainText("captures 2");
});

test("a double click makes one move", async ({ editor }) => {
  await editor.newGame({ handicap: 2 });
  await expect(editor.standing).toHaveText("White to play");
  await editor.board.click([4, 4], { clickCount: 2, delay: 40 });
  await editor.button("Pass").dblclick({ delay: 40 });
  await expect(editor.sidebar.locator("main")).toContainText("A double click passes once");
  await editor.play("a9");
  await expect(editor.history).toHaveText([/Stones placed/, /E5/, /Pass/, /A9/]);
});

test("each of four quick clicks on Undo takes back a move", async ({ editor }) => {
  await editor.newGame();
  await editor.play("A1", "B2", "C3", "D4", "E5");
  await editor.button("Undo").click({ clickCount: 4 });
  await expect(editor.history).toHaveText([/A1/]);
});

test("either of two people can resign, and the question names them", async ({ editor }) => {
  await editor.newGame();
  await editor.button("Change who plays White").click();
  await editor.field("Player's name").fill("<b>Mei</b>");
  await editor.field("Player's name").press("Enter");
  await editor.button("Resign").click();
  await expect(editor.button("Black Resigns")).toBeVisible();
  await editor.button("<b>Mei</b> (White) Resigns").click();
  await expect(editor.standing).toHaveText("Black wins by resignation");
});

test("looking back against the computer, the player acts for their own side", async ({
  editor,
}) => {
  await editor.newGame({ level: "easy" });
  await editor.play("A1", "J9");
  await expect(editor.history).toHaveCount(4);
  await editor.history.nth(2).click();
  await expect(editor.sidebar.locator("main")).toContainText("instead of move 3");
  await editor.play("A9");
  await expect(editor.history.nth(2)).toHaveText(/^3Black\s*A9/);
  await expect(editor.history).toHaveCount(4);

  await editor.history.nth(2).click();
  await editor.button("Continue Playing from Here").click();
  await expect(editor.history).toHaveCount(2);
  await expect(editor.standing).toHaveText("Black to play");
  await expect(editor.sidebar.getByRole("group", { name: "White" })).toContainText("Easy");

  await editor.history.first().click();
  await editor.button("Resign").click();
  await expect(editor.button("White Resigns")).toHaveCount(0);
  await editor.button("Black Resigns").click();
  await expect(editor.standing).toHaveText("White wins by resignation");
});

test("any seat can be given to a person or to the computer", async ({ editor }) => {
  await editor.newGame();
  await editor.button("Change who plays Black").click();
  await editor.field("Played by").selectOption("builtin");
  await editor.field("Difficulty").selectOption("easy");
  await editor.button("Apply").click();
  await expect(editor.history).toHaveCount(1);
  await editor.button("Change who plays Black").click();
  await editor.field("Played by").selectOption("human");
  await editor.button("Apply").click();
  await editor.play("A1", "J9");
  await expect(editor.history).toHaveText([/./, /A1/, /J9/]);
});

test("bad names and taken folders are refused, and a Chinese name works", async ({ editor }) => {
  const folder = await editor.newGame({ name: "我的对局 & 'more'" });
  await editor.play("1,1");
  await editor.fillForm();
  const refusals = {
    "a/b": "cannot contain /",
    "..": "cannot end with a dot",
    "<img src=x>": "cannot contain <",
    "con.txt": "Windows reserves",
    "我的对局 & 'more'": "already holds a game",
  };
  for (const [name, reason] of Object.entries(refusals)) {
    await editor.field("Name").fill(name);
    await editor.button("Start Game").click();
    await expect(editor.alert).toContainText(reason);
  }
  expect(editor.saved(folder)).toHaveLength(1);
  await editor.field("Name").fill("Mended");
  await expect(editor.alert).toHaveCount(0);
  await editor.startGame();
});

test("a recent game continues in a click; missing and damaged ones are said", async ({
  editor,
}) => {
  const gone = await editor.newGame({ name: "Gone" });
  const damaged = await editor.newGame({ name: "Damaged" });
  await editor.play("2,2", "3,3");
  await editor.newGame({ name: "Kept" });
  await editor.play("4,4");
  fs.rmSync(gone, { recursive: true });
  fs.truncateSync(path.join(damaged, "history.json"), 90);
  await editor.button("Close the game").click();

  const recent = (name: string) => editor.sidebar.getByRole("listitem").filter({ hasText: name });
  await expect(recent("Damaged")).toContainText("Cannot be read");
  const search = editor.sidebar.getByRole("searchbox");
  if (await search.isVisible()) await search.fill("gone");
  await expect(recent("Gone")).toContainText("Folder not found");
  await editor.button("Remove Gone from the list").click();
  await expect(recent("Gone")).toHaveCount(0);
  await editor.button("Back to Kept").click();
  await expect(editor.standing).toHaveText("White to play");

  await editor.goHome();
  await recent("Damaged").click();
  const toast = editor.toast("cut short");
  await toast.getByRole("button", { name: "Open the Position in a New Game" }).click();
  await expect(editor.history).toHaveText([/Stones placed/]);
  await expect.poll(() => editor.board.colorAt([3, 3])).toBe(-1);
  expect(fs.statSync(path.join(damaged, "history.json")).size).toBe(90);
});

test("a game is captured in, reloaded, scored, resumed and settled", async ({ editor }) => {
  test.setTimeout(500_000);
  await editor.fullyReady();
  const folder = await playWholeGame(editor);
  await editor.button("Resume Play").click();
  await expect(editor.standing).toHaveText("White to play");
  await editor.board.play([4, 0]);
  await editor.command("GOs: Pass");
  await expect(editor.standing).toHaveText("White to play");
  await editor.button("Pass").click();

  await expect(editor.sidebar.locator("main")).toContainText("mark it dead or alive");
  const count = editor.sidebar.locator(".count");
  const proposed = await count.innerText();
  await editor.board.click([4, 4]);
  await expect.poll(() => count.innerText()).not.toBe(proposed);
  const result = await count.locator("strong").innerText();

  const corrected = await count.innerText();
  const upsets = {
    "looking back": async () => {
      await editor.history.first().click();
      await editor.button("Go to the End").click();
    },
    "a reload": () => editor.reload(),
    "a killed engine": () => editor.killEngine(),
    "accepting and undoing": async () => {
      await editor.button("Accept Score").click();
      await expect(editor.standing).toHaveText(result);
      await editor.button("Undo").click();
    },
  };
  for (const [name, upset] of Object.entries(upsets)) {
    await upset();
    await expect(editor.button("Accept Score"), name).toBeEnabled({ timeout: 90_000 });
    expect(await count.innerText(), name).toBe(corrected);
  }
  await expect(editor.button("Resign")).toBeEnabled();
  await editor.button("Accept Score").click();
  await expect(editor.board.result).toContainText(result);
  expect(editor.saved(folder).at(-1).type).toBe("score");

  await editor.button("Close the game").click();
  await editor.button("Open Game Folder…").click();
  await editor.answerDialog(folder);
  await expect(editor.standing).toHaveText(result);
});

test("a killed engine is restarted, and the game goes on", async ({ editor }) => {
  const folder = await editor.newGame();
  await editor.play("2,2", "3,3");
  // This move is typed while the next engine starts.
  await editor.killEngine(() => editor.play("E5"));
  await expect(editor.history).toHaveText([/C7/, /D6/, /E5/]);
  expect(editor.saved(folder)).toHaveLength(3);
});

test("a second window, with no workspace, reads the game until the first lets go", async ({
  editor,
}) => {
  const folder = await editor.newGame();
  await editor.play("2,2");
  const other = await editor.secondWindow();
  await other.button("Open Game Folder…").click();
  await other.answerDialog(folder);
  await expect(other.sidebar.locator("main")).toContainText("open in another window");
  await expect(other.button("Pass")).toBeDisabled();

  await editor.play("3,3");
  await expect(other.history).toHaveText([/C7/, /D6/]);
  await editor.button("Close the game").click();
  await other.play("4,4");
  await expect(other.history).toHaveText([/C7/, /D6/, /E5/]);
  await other.newGame();
  await other.close();
});
