import { expect, test } from "../fixtures";

test("Easy answers, as either colour, and undo takes back both moves", async ({ tab }) => {
  await tab.newGame({ level: "easy" });
  await tab.board.play([4, 4]);
  await expect(tab.history).toHaveCount(2);
  await tab.button("Undo").click();
  await expect(tab.history).toHaveCount(0);

  await tab.newGame({ dimension: 3, size: 3, level: "easy", computer: "Black" });
  await expect(tab.history).toHaveCount(1);
  await expect(tab.standing).toHaveText("White to play");
});

test("typed coordinates are read as people write them, or refused with why", async ({ tab }) => {
  const folder = await tab.newGame({ dimension: 3, size: 9 });
  await tab.play("0,0,1", "2 5 8", "(0, 1, 0)", "２，５，７", "1,0,0,");
  expect(tab.saved(folder)[3].coordinates).toEqual([2, 5, 7]);
  const refusals = {
    "2,5,8": "is occupied",
    "0,0,0": "is suicide",
    "9,0,0": "off the board",
    "1,2": "Wrong number of coordinates",
    "<b>x</b>": 'Cannot read "<b>x</b>"',
  };
  for (const [typed, reason] of Object.entries(refusals)) {
    await tab.type(typed);
    await expect(tab.alert).toContainText(reason);
  }
  await expect(tab.history).toHaveCount(5);
});

test("a stone is captured across slices in 4-D", async ({ tab }) => {
  const folder = await tab.newGame({ dimension: 4, size: 3 });
  await tab.board.play([1, 0, 0, 0], [0, 0, 0, 0], [0, 1, 0, 0], [2, 2, 2, 2]);
  await tab.board.play([0, 0, 1, 0], [2, 2, 2, 1], [0, 0, 0, 1]);
  await expect(tab.history.last()).toContainText("captures 1");
  await tab.play("W+", "X+2 W-");
  await expect(tab.history.last()).toContainText("2,0,0,1");
  expect(await tab.board.colorAt([0, 0, 0, 0])).toBe(0);
  expect(tab.saved(folder, "GOs.json")[0][0][0]).toEqual([0, 1, -1]);
});

test("19^11 is said to be endless, and plays", async ({ tab }) => {
  await tab.fillForm({ dimension: 11, size: 19, level: "easy" });
  await expect(tab.sidebar.locator("main")).toContainText("116,490,258,898,219 points");
  await expect(tab.sidebar.locator("main")).toContainText("too large to ever fill");
  const folder = await tab.startGame();
  await tab.play("18,17,16,15,14,13,12,11,10,9,8");
  await expect(tab.history).toHaveCount(2);
  await expect.poll(() => tab.saved(folder, "GOs.json").stones.length).toBe(2);
  const point = tab.history.first().locator(".point");
  await expect(point).toHaveText("18,17,16,15,14,13,12,11,10,9,8");
  const [inner, outer] = [await point.boundingBox(), await tab.history.first().boundingBox()];
  expect(inner!.height).toBeLessThanOrEqual(outer!.height);
  expect(await point.evaluate((span) => span.scrollWidth <= span.clientWidth)).toBe(true);
  await expect(tab.button("Analyse Game")).toHaveCount(0);
});

test("0-D and 1-D boards play", async ({ tab }) => {
  await tab.newGame({ dimension: 0 });
  await tab.board.click([]);
  await expect(tab.board.refusal).toContainText("suicide");
  await tab.newGame({ dimension: 1, size: 5 });
  await tab.board.play([1], [3], [0], [2]);
  await expect(tab.history.last()).toContainText("captures 2");
});

test("a double click makes one move", async ({ tab }) => {
  await tab.newGame({ handicap: 2 });
  await expect(tab.standing).toHaveText("White to play");
  await tab.board.click([4, 4], { clickCount: 2, delay: 40 });
  await tab.button("Pass").dblclick({ delay: 40 });
  await expect(tab.sidebar.locator("main")).toContainText("A double click passes once");
  await tab.play("a9");
  await expect(tab.history).toHaveText([/Stones placed/, /E5/, /Pass/, /A9/]);
});

test("each of four quick clicks on Undo takes back a move", async ({ tab }) => {
  await tab.newGame();
  await tab.play("A1", "B2", "C3", "D4", "E5");
  await tab.button("Undo").click({ clickCount: 4 });
  await expect(tab.history).toHaveText([/A1/]);
});

test("either of two people can resign, and the question names them", async ({ tab }) => {
  await tab.newGame();
  await tab.button("Change who plays White").click();
  await tab.field("Player's name").fill("<b>Mei</b>");
  await tab.field("Player's name").press("Enter");
  await tab.button("Resign").click();
  await expect(tab.button("Black Resigns")).toBeVisible();
  await tab.button("<b>Mei</b> (White) Resigns").click();
  await expect(tab.standing).toHaveText("Black wins by resignation");
});

test("looking back against the computer, the player acts for their own side", async ({ tab }) => {
  await tab.newGame({ level: "easy" });
  await tab.play("A1", "J9");
  await expect(tab.history).toHaveCount(4);
  await tab.history.nth(2).click();
  await expect(tab.sidebar.locator("main")).toContainText("instead of move 3");
  await tab.play("A9");
  await expect(tab.history.nth(2)).toHaveText(/^3Black\s*A9/);
  await expect(tab.history).toHaveCount(4);

  await tab.history.nth(2).click();
  await tab.button("Continue Playing from Here").click();
  await expect(tab.history).toHaveCount(2);
  await expect(tab.standing).toHaveText("Black to play");
  await expect(tab.sidebar.getByRole("group", { name: "White" })).toContainText("Easy");

  await tab.history.first().click();
  await tab.button("Resign").click();
  await expect(tab.button("White Resigns")).toHaveCount(0);
  await tab.button("Black Resigns").click();
  await expect(tab.standing).toHaveText("White wins by resignation");
});

test("any seat can be given to a person or to the computer", async ({ tab }) => {
  await tab.newGame();
  await tab.button("Change who plays Black").click();
  await tab.field("Played by").selectOption("builtin");
  await tab.field("Difficulty").selectOption("easy");
  await tab.button("Apply").click();
  await expect(tab.history).toHaveCount(1);
  await tab.button("Change who plays Black").click();
  await tab.field("Played by").selectOption("human");
  await tab.button("Apply").click();
  await tab.play("A1", "J9");
  await expect(tab.history).toHaveText([/./, /A1/, /J9/]);
});

test("bad names and taken folders are refused, and a Chinese name works", async ({ tab }) => {
  const folder = await tab.newGame({ name: "我的对局 & 'more'" });
  await tab.play("1,1");
  await tab.fillForm();
  const refusals = {
    "a/b": "cannot contain /",
    "..": "cannot end with a dot",
    "<img src=x>": "cannot contain <",
    "con.txt": "Windows reserves",
    "我的对局 & 'more'": "already holds a game",
  };
  for (const [name, reason] of Object.entries(refusals)) {
    await tab.field("Name").fill(name);
    await tab.button("Start Game").click();
    await expect(tab.alert).toContainText(reason);
  }
  expect(tab.saved(folder)).toHaveLength(1);
  await tab.field("Name").fill("Mended");
  await expect(tab.alert).toHaveCount(0);
  await tab.startGame();
});
