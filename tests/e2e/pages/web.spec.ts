// What `gos web` does in the editor's place, and what a phone gets from it.

import * as fs from "node:fs";
import * as path from "node:path";

import { expect, test } from "../fixtures";
import { Phone, Site, type Tab } from "../site";

const RECORD = "(;SZ[9]PB[<i>Ann</i>];B[cc];W[gg]C[Calm.];B[gc])";

async function upload(tab: Tab, name: string, buffer: Buffer) {
  await tab.goHome();
  const choosing = tab.page.waitForEvent("filechooser");
  await tab.sidebar.getByRole("button", { name: /^Open SGF/ }).click();
  await (await choosing).setFiles({ name, mimeType: "text/plain", buffer });
}

test("an uploaded record is saved as it is edited, outlasts a reload and is downloaded", async ({
  tab,
}) => {
  await upload(tab, "club.sgf", Buffer.from(RECORD));
  await tab.history.nth(1).click();
  await tab.field("Comment on this move").fill("Too calm.");
  const kept = () => fs.readFileSync(path.join(tab.games, "Records/club.sgf"), "utf8");
  await expect.poll(kept).toContain("C[Too calm.]");
  await tab.page.reload();
  await expect(tab.field("Comment on this move")).toHaveValue("Too calm.");
  const downloading = tab.page.waitForEvent("download");
  await tab.board.button("Export this view as SVG").click();
  expect((await downloading).suggestedFilename()).toBe("club.svg");

  await upload(tab, "notes.sgf", Buffer.from("Not a record"));
  await expect(tab.banner).toContainText("notes.sgf");
  await tab.sidebar.getByRole("listitem").filter({ hasText: "club.sgf" }).click();
  await expect(tab.sidebar.getByRole("group", { name: "Black" })).toContainText("<i>Ann</i>");
});

test("a lesson's progress and a setting are kept, and the key leaves the address", async ({
  tab,
}) => {
  expect(tab.page.url()).not.toContain("#");
  await tab.button("New to Go? Start Here").click();
  await tab.board.click([3, 3]);
  await expect(tab.board.panel).toHaveAttribute("data-verdict", "solved");
  await expect(tab.button("Lesson 1: Stones and liberties")).toBeVisible();
  await tab.button("Settings").click();
  await tab.field("Language").selectOption("zh");
  await expect(tab.tab).toHaveText("学围棋");
  await tab.page.reload();
  await expect(tab.panel.locator("html")).toHaveAttribute("lang", "zh-CN");
  await expect(tab.panel.locator(".question")).toBeVisible();
});

test("a file named on the command line opens, but not for one who lacks the key", async ({
  tab,
}) => {
  const site = new Site();
  fs.writeFileSync(path.join(site.home, "named.sgf"), RECORD);
  await site.start(path.join(site.home, "named.sgf"));
  try {
    await tab.page.goto(site.url.split("#")[0]!);
    await expect(tab.banner).toContainText("Open the address that gos web printed");
    await tab.page.goto(site.url);
    await expect(tab.history).toHaveCount(3);
  } finally {
    await site.stop();
  }
});

test("a phone loads little, waits for no clock, pinches and turns; a watcher only looks", async ({
  tab,
  chrome,
}) => {
  await tab.fillForm({ dimension: 3, size: 4, friend: true });
  await tab.field("Clock").selectOption("absolute");
  await tab.startGame();
  const watching = await tab.field("Link to watch").inputValue();
  const phone = await Phone.open(chrome, "about:blank");
  const sizes: Promise<{ responseBodySize: number }>[] = [];
  phone.page.on("requestfinished", (request) => sizes.push(request.sizes()));
  await phone.page.goto(await tab.field("Link to play White").inputValue());
  await expect(phone.page.getByRole("heading")).toHaveText("You play White");
  await expect(tab.panel.locator(".clock.running")).toHaveCount(0);
  await phone.page.getByRole("button", { name: "To the Board" }).tap();
  await expect(tab.panel.locator(".clock.running")).toHaveCount(1);
  await tab.board.play([1, 1, 1]);
  const loaded = (await Promise.all(sizes)).reduce((sum, it) => sum + it.responseBodySize, 0);
  console.log(`The guest's page: ${loaded} bytes`);
  expect(loaded).toBeLessThan(300_000);
  await phone.page.screenshot({ path: test.info().outputPath("overview.png") });

  await phone.panel.getByRole("tab", { name: "3D" }).tap();
  const touch = await phone.page.context().newCDPSession(phone.page);
  const swipe = async (...places: number[][]) => {
    for (const [step, xs] of [...places, []].entries()) {
      const type = step === 0 ? "touchStart" : xs.length ? "touchMove" : "touchEnd";
      const touchPoints = xs.map((x, id) => ({ x, y: 300, id }));
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  };
  const before = await phone.board.placeOf([3, 3, 3]);
  await swipe([180], [200], [220]);
  await expect.poll(() => phone.board.placeOf([3, 3, 3])).not.toEqual(before);
  const zoom = parseInt(await phone.board.zoom.inputValue());
  await swipe([160, 200], [150, 210], [130, 230]);
  await expect
    .poll(async () => parseInt(await phone.board.zoom.inputValue()))
    .toBeGreaterThan(zoom);
  await expect(tab.history).toHaveCount(1);
  await phone.page.screenshot({ path: test.info().outputPath("solid.png") });

  const watcher = await Phone.open(chrome, watching);
  await expect(watcher.board.announcement).toContainText("Move 1: Black");
  await expect(watcher.board.button("Pass")).toBeDisabled();
  await expect(watcher.panel.getByLabel("Say something")).toHaveCount(0);
  await phone.close();
  await expect(watcher.panel.locator(".company")).toContainText("Whitenot connected");
  await expect(tab.panel.locator(".clock.running")).toHaveCount(0);
  await watcher.close();
});

test("a friend is invited from the home page, and loses the seat to the pencil", async ({
  tab,
  chrome,
}) => {
  await tab.button("A friend").click();
  await tab.sidebar.getByRole("button", { name: "11-D crystal" }).click();
  const phone = await Phone.open(chrome, await tab.field("Link to play White").inputValue());
  await phone.page.getByRole("button", { name: "To the Board" }).tap();
  await tab.board.play((await tab.board.crystal()).points[40]!);
  await phone.put((await tab.board.crystal()).points[41]!);
  await phone.page.screenshot({ path: test.info().outputPath("crystal.png") });
  const link = phone.page.url();
  await tab.button("Change who plays White").click();
  await tab.field("Played by").selectOption("human");
  await tab.button("Apply").click();
  await expect(phone.banner).toContainText("withdrawn");
  await expect(tab.button("Hint")).toBeVisible();

  await tab.button("Change who plays White").click();
  await tab.field("Played by").selectOption("friend");
  await tab.button("Apply").click();
  await expect(tab.field("Link to play White")).not.toHaveValue(link);
  await phone.close();
});
