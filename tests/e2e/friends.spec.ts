// Whole games between the packaged extension and a friend's phone.

import * as fs from "node:fs";
import * as path from "node:path";

import type { Editor } from "./editor";
import { expect, test } from "./fixtures";
import { proxy } from "./nginx";
import { Phone } from "./site";

async function invite(editor: Editor, options: Parameters<Editor["newGame"]>[0]) {
  await editor.fullyReady();
  await editor.setSettings({ "gos.listen": "127.0.0.1:0" });
  const folder = await editor.newGame({ ...options, friend: true });
  await expect(editor.sidebar.locator("main")).toContainText("Only this computer can open");
  return { folder, link: await editor.field("Link to play White").inputValue() };
}

const shoot = async (name: string, editor: Editor, phone: Phone) => {
  await editor.page.screenshot({ path: test.info().outputPath(`${name}-host.png`) });
  await phone.page.screenshot({ path: test.info().outputPath(`${name}-phone.png`) });
};

test("a friend plays a crystal to its count, through a refused undo, a reload and a crash", async ({
  editor,
  chrome,
}) => {
  test.setTimeout(500_000);
  const { board } = editor;
  const { folder, link } = await invite(editor, { dimension: 11, size: 19, crystal: 40, seed: 7 });
  const company = editor.panel.locator(".company");
  await expect(company).toContainText("Whitenot connected");
  await expect(editor.button("Hint")).toHaveCount(0);
  const phone = await Phone.open(chrome, link);
  await phone.page.getByLabel("Your name").fill("<b>Mei</b>");
  await phone.page.getByText("New to Go?").tap();
  await shoot("welcome", editor, phone);
  await phone.page.getByRole("button", { name: "To the Board" }).tap();
  await expect(company).toContainText("<b>Mei</b>connected");

  const { points } = await board.crystal();
  await board.play(points[0]!);
  await phone.put(points[19]!);
  await phone.board.button("Undo").tap();
  await expect(company).toContainText("<b>Mei</b> asks to take back a move.");
  await shoot("undo", editor, phone);
  await board.button("Decline").click();
  await expect(phone.board.panel).toContainText("The other player said no.");
  await phone.panel.getByLabel("Say something").fill("<img src=x> fair enough");
  await phone.board.button("Send").tap();
  await expect(company).toContainText("<img src=x> fair enough");

  await board.play(points[1]!);
  await phone.page.reload();
  await phone.put(points[18]!);
  await editor.killEngine();
  await expect(company).toContainText("<b>Mei</b>connected");
  await board.play(points[2]!);
  await phone.put(points[17]!);
  await expect(editor.sidebar.getByRole("list", { name: "Chat" })).toContainText("fair enough");

  await board.button("Pass").click();
  await phone.board.button("Pass").tap();
  await board.button("Accept score").click();
  await expect(phone.board.panel).toContainText("Black accepts this count.");
  await phone.board.button("Accept score").tap();
  await expect(board.result).toBeVisible();
  await expect(phone.board.result.locator("h2")).toHaveText(await editor.standing.innerText());
  expect(editor.saved(folder).map((it) => it.type)).toEqual([
    ...Array(6).fill("play"),
    ...["pass", "pass", "score"],
  ]);
  await shoot("over", editor, phone);

  await phone.board.button("Review").tap();
  await expect(editor.panel.locator(".graph-lead")).toBeVisible({ timeout: 90_000 });
  await editor.history.nth(2).click();
  await expect(phone.board.announcement).toContainText("Move 3:");
  await phone.board.button("Back").tap();
  await expect(board.announcement).toContainText("Move 2:");
  await shoot("review", editor, phone);
  await phone.turnTo("sidebar");
  const downloading = phone.page.waitForEvent("download");
  await phone.button("Export as SGF").tap();
  expect(fs.readFileSync(await (await downloading).path(), "utf8")).toContain("PW[<b>Mei</b>]");

  await editor.goHome();
  await editor.button("Stop Sharing").click();
  await expect(phone.banner).toBeVisible();
  await expect(fetch(link)).rejects.toThrow();
  await phone.close();
});

test("behind nginx, a count on 5x5x2 is disputed and settled, and the rematch swaps colours", async ({
  editor,
  chrome,
}) => {
  test.setTimeout(500_000);
  const { board } = editor;
  const { folder, link } = await invite(editor, { size: [5, 5, 2] });
  const nginx = await proxy(path.join(editor.server.home, "nginx"), new URL(link).host);
  try {
    await editor.field("Public address").fill(nginx.url);
    await editor.field("Public address").press("Enter");
    await expect(editor.field("Link to play White")).toHaveValue(nginx.url + new URL(link).hash);
    await expect(editor.sidebar.getByRole("img", { name: /^QR code/ })).toBeVisible();
    await editor.page.screenshot({ path: test.info().outputPath("invitation.png") });
    const look = { locale: "zh-CN", colorScheme: "dark", ignoreHTTPSErrors: true };
    const phone = await Phone.open(chrome, nginx.url + new URL(link).hash, look);
    await phone.page.getByRole("button", { name: "进入棋盘" }).tap();
    const passTwice = async () => {
      await board.button("Pass").click();
      await phone.board.button("停一手").tap();
      await expect(board.button("Accept score")).toBeEnabled({ timeout: 90_000 });
    };
    await board.play([1, 0, 0]);
    await phone.put([0, 0, 0]);
    await board.play([0, 1, 0]);
    await phone.put([3, 3, 1]);
    await passTwice();

    // Each marks it otherwise, so that neither's acceptance stands.
    await board.button("Accept score").click();
    const pending = phone.panel.locator(".pending");
    await expect(pending).toContainText("已确认");
    await shoot("count", editor, phone);
    await phone.tap([0, 0, 0]);
    await expect(pending).toHaveCount(0);
    await phone.board.button("继续对局").tap();
    await board.play([0, 0, 1]);
    await expect(board.announcement).toContainText("Captures 1.");
    await phone.put([3, 2, 1]);
    await passTwice();
    await phone.panel.locator(".count .actions button").first().tap();
    await expect(editor.panel.locator(".pending")).toContainText("White accepts this count.");
    await editor.button("Accept Score").click();
    await expect(phone.board.result).toBeVisible();
    expect(editor.saved(folder).at(-1).type).toBe("score");

    await board.button("Rematch").click();
    await phone.board.button("同意").tap();
    await expect(editor.sidebar.locator("h1")).not.toHaveText(path.basename(folder));
    await phone.put([2, 2, 0]);
    await expect(board.announcement).toContainText("Move 1: Black 2,2,0.");
    await phone.turnTo("sidebar");
    await shoot("rematch", editor, phone);

    await editor.button("Invitation").click();
    await editor.button("Withdraw: Link to play Black").click();
    await expect(phone.banner).toContainText("已被收回");
    expect(nginx.log()).toContain("/go/socket");
    const files = ["user/logs", "workspace"].flatMap((at) => editor.server.files(at));
    const key = new URL(link).hash.slice(1);
    expect([nginx.log(), ...files.flat()].filter((text) => text.includes(key))).toEqual([]);
    await editor.button("Stop Sharing").click();
    await phone.close();
  } finally {
    nginx.stop();
  }
});
