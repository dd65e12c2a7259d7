// Record files as documents. These run in the oldest VS Code too.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";

import type { Editor } from "./editor";
import { expect, test } from "./fixtures";
import { RecordFile } from "./recordFile";

const RECORD = "(;GM[1]FF[4]SZ[9];B[cc];W[gg])";
const LONGER = "(;GM[1]FF[4]SZ[9];B[cc];W[gg];B[gc];W[cg];B[ee]C[From outside])";

const commentBox = (editor: Editor) => editor.field("Comment on this move");

/** Does something while the engine cannot answer. */
async function whileEngineIsBusy(editor: Editor, act: () => Promise<void>) {
  const engine = editor.server.enginePid();
  process.kill(engine, "SIGSTOP");
  await act().finally(() => process.kill(engine, "SIGCONT"));
}

test("Undo takes back only the edits, in step with VS Code's own", async ({ editor }) => {
  const { board, history, page } = editor;
  const file = await new RecordFile(editor, "undo.sgf", RECORD).open();
  await editor.command("GOs: Undo Move");
  await expect(editor.toast("to take back")).toBeVisible();
  await board.play([0, 0], [0, 1], [0, 2], [0, 3], [0, 4]);
  await file.expectDirty(true);
  await editor.button("Undo").click();
  await expect(history).toHaveCount(6);
  await board.click([4, 4], { button: "right" });
  await board.press("Control+z Control+z Control+z Control+z Control+z");
  await expect(board.refusal).toContainText("to take back");
  await expect(history).toHaveCount(2);
  await file.expectDirty(false);
  expect(file.text).toBe(RECORD);

  await editor.command("GOs: Redo");
  await expect(history).toHaveCount(3);
  await editor.command("GOs: Redo");
  await expect(history).toHaveCount(4);
  await page.locator(".tab.active").click();
  await page.locator(".part.statusbar").focus();
  await page.keyboard.press("Control+z");
  await expect(history).toHaveCount(3);
  await page.keyboard.press("Control+s");
  await file.expectDirty(false);
  expect(file.text).toContain("B[aa]");

  // As many edits as were saved, but another one.
  await editor.button("Undo").click();
  await expect(history).toHaveCount(2);
  await board.play([8, 8]);
  await file.expectDirty(true);
  await editor.command("File: Revert File");
  await expect(history.last()).toContainText(/A9|0,0/);
  await file.expectDirty(false);
  await file.discard();
});

test("a comment typed just before saving or closing is kept", async ({ editor }) => {
  const file = await new RecordFile(editor, "typed.sgf", RECORD).open();
  await whileEngineIsBusy(editor, async () => {
    await commentBox(editor).pressSequentially("Too slow");
    await editor.page.keyboard.press("Control+s");
    await editor.page.waitForTimeout(300);
  });
  await expect.poll(() => file.text).toContain("C[Too slow]");
  await file.expectDirty(false);

  await whileEngineIsBusy(editor, async () => {
    await commentBox(editor).pressSequentially(" here");
    await file.tab.click({ button: "middle" });
    await expect(file.tab).toHaveCount(0);
  });
  await file.expectDirty(true);
  await file.expectInFront();
  await expect(commentBox(editor)).toHaveValue("Too slow here");
  await file.discard();
  expect(file.text).not.toContain("here");
});

test("edits and the place outlive the engine and the window, and spare an outside change", async ({
  editor,
}) => {
  const { board, history, page, server } = editor;
  const file = await new RecordFile(editor, "outside.sgf", LONGER).open();
  file.write(RECORD);
  await expect(history).toHaveCount(2);
  await file.expectDirty(false);

  await board.play([0, 0]);
  await history.first().click();
  await expect(editor.standing).toContainText("Looking at move 1");
  const drafts = () => server.files("user/User/globalStorage/gos.gos/drafts").join();
  await expect.poll(() => drafts()).toContain("B[aa]");
  const killed = server.enginePid();
  process.kill(killed, "SIGKILL");
  await expect.poll(() => [killed, NaN].includes(server.enginePid())).toBe(false);
  await editor.command("GOs: Undo Move");
  await expect(editor.toast("to take back")).toBeVisible();
  await expect(history).toHaveCount(3);
  await expect(editor.standing).toContainText("Looking at move 1");

  file.write(LONGER);
  await history.nth(1).click();
  await expect(editor.standing).toContainText("Looking at move 2");
  await page.waitForTimeout(1500); // VS Code asks for a backup a second after an edit
  await editor.reload();
  await file.expectInFront();
  await file.expectDirty(true);
  await expect(history).toHaveCount(3);
  await expect(editor.standing).toContainText("Looking at move 2");
  await page.keyboard.press("Control+s");
  await expect(editor.toast("changed outside")).toBeVisible();
  expect(file.text).toBe(LONGER);
  await file.expectDirty(true);
  await editor.toast("changed outside").getByRole("button", { name: "Overwrite" }).click();
  await file.expectDirty(false);
  expect(file.text).toContain("B[aa]");

  await board.play([8, 8]);
  file.write(LONGER);
  await page.keyboard.press("Control+s");
  await editor.toast("changed outside").getByRole("button", { name: "Discard" }).click();
  await expect(history).toHaveCount(5);
  await file.expectDirty(false);
  await file.discard();
});

test("a renamed file keeps its edits", async ({ editor }) => {
  const { page } = editor;
  const file = await new RecordFile(editor, "before.sgf", RECORD).open();
  await editor.board.play([0, 0]);
  await editor.board.button("1:1").click();
  await file.expectDirty(true);
  await editor.command("File: Reveal Active File in Explorer View");
  await page.locator(".explorer-folders-view .focused", { hasText: file.name }).waitFor();
  await editor.rename("after.mgt");

  const renamed = new RecordFile(editor, "after.mgt");
  await renamed.expectDirty(true);
  await expect(file.tab).toHaveCount(0);
  expect(renamed.text).toBe(RECORD);
  await editor.showSidebar();
  await renamed.expectInFront();
  await expect(editor.board.zoom).toHaveValue("100%");
  await expect(editor.history).toHaveCount(3);
  await editor.command("File: Save");
  await expect.poll(() => renamed.text).toContain("B[aa]");
  expect(fs.existsSync(file.path)).toBe(false);
  await renamed.discard();
});

test("a refused file says why, opens once repaired, and takes another encoding", async ({
  editor,
}) => {
  const file = new RecordFile(editor, "broken.sgf", "(;GM[1]SZ[9];B[cc];W[zz])");
  await file.openTab();
  await expect(editor.panel.getByRole("alert")).toContainText(/zz/, { timeout: 200_000 });
  // "Иван" in KOI8-R, under a CA that fits too.
  file.write(Buffer.from("(;CA[ISO-8859-1]SZ[9]PB[\xe9\xd7\xc1\xce];B[cc])", "latin1"));
  await file.expectInFront();
  await editor.command("GOs: Reopen with Encoding");
  await editor.page.locator(".quick-input-list .monaco-list-row", { hasText: "koi8-r" }).click();
  await expect(editor.sidebar.getByRole("group", { name: "Black" })).toContainText("Иван");
  await file.discard();
  await file.open();
  await expect(editor.sidebar.getByRole("group", { name: "Black" })).toContainText("Иван");
  await file.discard();
});

test("a GIB file opens, and its edits go to an SGF file beside it", async ({ editor }) => {
  const gib = "\\HS\n\\[GAMEBLACKNAME=Lee\\]\n\\HE\n\\GS\nSTO 0 2 1 15 3\nSTO 0 3 2 3 15\n\\GE\n";
  const file = await new RecordFile(editor, "tygem.gib", gib).open();
  await editor.board.play([0, 0]);
  await file.expectDirty(true);
  await editor.page.keyboard.press("Control+s");
  await editor.toast("is not SGF").getByRole("button", { name: "Save as SGF" }).click();
  const copy = new RecordFile(editor, "tygem.sgf");
  await editor.answerDialog(copy.path);
  await copy.expectInFront();
  await expect(file.tab).toHaveCount(0);
  expect(file.text).toBe(gib);
  expect(copy.text.replaceAll("\n", "")).toMatch(/PB\[Lee\].*;B\[pd\];W\[dp\];B\[aa\]/);
  await copy.discard();
});

test("Git's diff shows both boards, and its side cannot be edited", async ({ editor }) => {
  const file = new RecordFile(editor, "repository/tracked.sgf", RECORD);
  const git = (...words: string[]) => execFileSync("git", words, { cwd: path.dirname(file.path) });
  git("init", "--quiet");
  git("add", ".");
  file.write(LONGER);
  await editor.setSettings({ "git.enabled": true });
  await file.open();
  await expect(
    editor.page.locator(".activitybar [aria-label*='pending change']").first(),
  ).toBeVisible();
  await editor.page.locator(".editor-actions [aria-label^='Open Changes']").click();
  const sides = editor.page.locator('iframe.webview.ready:not([src*="webviewView"]):visible');
  await expect(sides).toHaveCount(2);
  const boards = [0, 1].map((side) => sides.nth(side).contentFrame().frameLocator("#active-frame"));
  const passes = boards.map((board) => board.locator(".status-bar .pass:enabled"));
  for (const board of boards) await board.locator(".stage canvas").waitFor();
  expect((await passes[0].count()) + (await passes[1].count())).toBe(1);
  await editor.page.screenshot({ path: test.info().outputPath("diff.png") });
  await editor.command("View: Close All Editors");
});
