import * as fs from "node:fs";
import * as path from "node:path";

import type { Point } from "../../extension/protocol/wire";
import type { Editor } from "./editor";
import { expect, test } from "./fixtures";

const verdict = (editor: Editor) => editor.panel.locator(".verdict");
const question = (editor: Editor) => editor.panel.locator(".question");

async function expectVerdict(editor: Editor, wanted: string) {
  await expect(editor.board.panel).toHaveAttribute("data-verdict", wanted);
}

async function answer(editor: Editor, point: Point, wanted: string) {
  const before = await editor.board.announcement.textContent();
  await editor.board.click(point);
  await expect(editor.board.announcement).not.toHaveText(before ?? "");
  await expectVerdict(editor, wanted);
}

async function openLesson(editor: Editor, title: string) {
  await editor.board.button("Lessons and puzzles").click();
  await editor.panel.getByRole("button", { name: title }).click();
  await expect(editor.panel.locator("h1")).toContainText(title);
}

test("a newcomer errs through lessons and a puzzle, and ends in a first game", async ({
  editor,
}) => {
  const { board, panel } = editor;
  await editor.goHome();
  await editor.button("New to Go? Start Here").click();
  await expect(question(editor)).toContainText("circled point", { timeout: 200_000 });
  await answer(editor, [0, 0], "failed");
  await expect(verdict(editor)).toContainText("try the circled point");
  await answer(editor, [3, 3], "solved");
  expect([await board.colorAt([0, 0]), await board.colorAt([3, 2])]).toEqual([0, -1]);
  await board.button("Next").dblclick();
  await expect(panel.locator("h1")).toContainText("Step 2 of 3");

  await editor.reload();
  await expect(panel.locator("h1")).toContainText("Step 2 of 3", { timeout: 60_000 });
  await editor.goHome();
  await expect(editor.button("Lesson 1: Stones and liberties")).toBeVisible();
  await editor.setSettings({ "gos.language": "zh" });
  await expect(question(editor)).toContainText("四口气");
  await editor.resetSettings();

  await openLesson(editor, "A capture on 19^11");
  await panel.locator(".strip-line").nth(7).locator(".adjacent").first().click();
  await expectVerdict(editor, "solved");

  await board.button("Lessons and puzzles").click();
  await panel.getByLabel("Difficulty").selectOption("3");
  await panel.getByRole("button", { name: "Capture, 4-D to 11-D" }).click();
  await panel.getByRole("tab", { name: "Map" }).click();
  await panel.locator(".question").click();
  for (const [keys, view] of [
    ["qq", "2d"],
    ["ww", "map"],
    ["ww", "matrix"],
    ["qq", "map"],
  ] as const) {
    await editor.page.keyboard.type(keys);
    await expect(board.panel).toHaveAttribute("data-view", view);
  }
  const chips = verdict(editor).locator(".chip");
  await expect(async () => {
    await board.button("Hint").click({ timeout: 1000 });
    await expect(chips).toHaveCount(1, { timeout: 1000 });
    await panel.locator(`.knot[data-point="${await chips.innerText()}"]`).click();
    await expect(verdict(editor)).toContainText("Correct", { timeout: 1000 });
  }).toPass({ timeout: 60_000 });
  await expect(verdict(editor)).toContainText("The marked stones are captured.");
  await board.button("Lessons and puzzles").click();
  await expect(panel.locator(".tally")).toContainText("1 missed");

  await panel.getByRole("button", { name: "Crystals 0/2" }).click();
  await board.button("Skip").click();
  await expect(panel.locator("h1")).toContainText("Step 2 of 2");
  await board.button("Answer").click();
  await board.button("Play a First Game").click();
  await expect(editor.standing).toHaveText("Black to play");
  await expect(editor.sidebar.getByRole("group", { name: "White" })).toContainText("Step 1");
  // The board takes the focus as it comes up, which would close the palette.
  await expect(panel.locator(".timeline")).toBeVisible();
  await board.play([4, 4]);
  await editor.command("View: Close All Editors");
});

test("a problem file opens on its question, and its moves can be guessed", async ({ editor }) => {
  const { board, panel } = editor;
  const file = path.join(editor.server.workspace, "problem.sgf");
  const text =
    "(;SZ[7]AB[cc][ec][bd][fd]AW[cd][ed]C[Win a <b>stone</b>.]" +
    "(;B[ce];W[dd]C[White connects.])(;B[dd];W[ce];B[ee]C[RIGHT]))";
  fs.writeFileSync(file, text);
  await editor.page.keyboard.press("Control+P");
  await editor.quickInput.fill(file);
  await editor.page.locator(".quick-input-list").getByText("problem.sgf").first().click();
  await expect(question(editor)).toHaveText("Win a <b>stone</b>.", { timeout: 200_000 });
  await expect(editor.sidebar.getByText("its moves are hidden")).toBeVisible();
  await expect(editor.history).toHaveCount(0);
  await answer(editor, [4, 2], "failed");
  await expect(verdict(editor)).toContainText("White connects.");
  await board.button("Try Again").click();
  await expectVerdict(editor, "open");
  await answer(editor, [3, 3], "open");
  await answer(editor, [4, 4], "solved");
  await editor.command("GOs: Resign");
  await expect(editor.page.getByText("hidden for an exercise").first()).toBeVisible();
  await expect(editor.page.locator(".tab.active.dirty")).toHaveCount(0);

  await editor.button("Show the Record").click();
  await editor.button("Guess the Moves").click();
  await expect(question(editor)).toHaveText("Where did Black play next?");
  await board.click([4, 2]);
  await expect(verdict(editor)).toContainText("1 of 1 at the first try");
  await board.button("Show the Record").click();
  await expect(panel.locator(".timeline")).toBeVisible();
  expect(fs.readFileSync(file, "utf8")).toBe(text);
  await editor.command("View: Close All Editors");
});
