import * as fs from "node:fs";
import * as path from "node:path";

import type { Editor } from "./editor";
import { expect, test } from "./fixtures";

const RECORD =
  "(;GM[1]FF[4]SZ[9]KM[6.5]PB[<i>Honinbo</i>]PW[吴清源]RE[W+R]EV[Club night]" +
  ";B[cc];W[gg]C[A calm reply.];B[gc];W[cg])";

async function openRecord(editor: Editor, name: string, text?: string) {
  const file = path.join(editor.server.workspace, name);
  if (text) fs.writeFileSync(file, text);
  await editor.command("GOs: Open SGF or Position");
  await editor.answerDialog(file);
  await expect(editor.sidebar.locator("h1")).toHaveText(name, { timeout: 200_000 });
  return file;
}

async function closeWithoutSaving(editor: Editor) {
  await editor.command("View: Revert and Close Editor");
  await expect(editor.sidebar.locator("h1")).not.toHaveText(/\.sgf$/);
}

test("an SGF file is stepped through, branched, commented, exported and reopened", async ({
  editor,
}) => {
  const { board } = editor;
  const file = await openRecord(editor, "club.sgf", RECORD);
  await expect(editor.sidebar.getByRole("group", { name: "Black" })).toContainText(
    "<i>Honinbo</i>",
  );
  await expect(editor.standing).toHaveText("White wins by resignation");
  await editor.history.nth(1).click();
  await expect(editor.field("Comment on this move")).toHaveValue("A calm reply.");
  await expect.poll(() => board.colorAt([2, 6])).toBe(0);
  await editor.sidebar.getByRole("listbox").press("ArrowDown");
  await expect.poll(() => board.colorAt([2, 6])).toBe(1);
  await expect(editor.page.locator(".tab.active")).not.toHaveClass(/dirty/);

  await board.play([4, 4]);
  const variations = editor.sidebar.getByRole("list", { name: "Variations" }).getByRole("listitem");
  await expect(variations).toHaveText([/C3main/, /E5/]);
  await editor.field("Comment on this move").fill("Tengen [instead]");
  await editor.button("Export as SGF").click();
  await editor.answerDialog(path.join(editor.server.workspace, "copy.sgf"));
  await expect(editor.page.locator(".tab.active")).toHaveClass(/dirty/);
  await closeWithoutSaving(editor);
  expect(fs.readFileSync(file, "utf8")).toBe(RECORD);

  const copy = await openRecord(editor, "copy.sgf");
  expect(fs.readFileSync(copy, "utf8")).toContain("EV[Club night]");
  await variations.last().getByRole("button").first().click();
  await expect(editor.field("Comment on this move")).toHaveValue("Tengen [instead]");
  await variations.last().getByRole("button", { name: "Delete this variation" }).click();
  await editor.button("Delete").click();
  await expect(editor.history.last()).toContainText("C3");
  await editor.command("File: Save");
  await expect.poll(() => fs.readFileSync(copy, "utf8")).not.toContain("Tengen");

  await expect(editor.sidebar.locator("main")).toContainText("you play move 3 again");
  await editor.button("Continue Playing from Here").click();
  await expect(editor.sidebar.locator("h1")).toHaveText(/^Game\d+$/);
  await expect(editor.page.locator(".tab.active")).toHaveText(/^Game\d+$/);
  await expect(board.announcement).toContainText("Move 2");
  await editor.play("5,5");
  await expect(editor.history).toHaveText([/C7/, /G3/, /Black\s*F4/]);
  await editor.command("View: Close All Editors");
});

test("a collection offers its games, and its text is at hand", async ({ editor }) => {
  await openRecord(editor, "two.sgf", `${RECORD}\n(;SZ[13]PB[Second]PW[Game];B[jj])`);
  await editor.panel.locator("select:has(option:text('Second'))").selectOption({ index: 1 });
  await expect(editor.history).toHaveText([/K4/]);
  await editor.command("GOs: Open as Text");
  await expect(editor.page.locator(".editor-instance .view-lines")).toContainText("PB[Second]");
  await editor.command("View: Close All Editors");
});

test("looking back writes nothing, and playing there keeps the old line", async ({ editor }) => {
  const folder = await editor.newGame({ dimension: 4, size: 3 });
  await editor.play("0,0,0,0", "1,1,1,1", "2,2,2,2");
  const written = () => fs.statSync(path.join(folder, "history.json")).mtimeMs;
  const before = written();
  await editor.history.first().click();
  await expect(editor.standing).toContainText("Looking at move 1");
  await expect.poll(() => editor.board.placeOf([0, 0, 0, 0])).not.toBeNull();
  expect(written()).toBe(before);

  await editor.play("0,1,2,0");
  expect(editor.saved(folder)[1]).toMatchObject({
    coordinates: [0, 1, 2, 0],
    variations: [[{ coordinates: [1, 1, 1, 1] }, { coordinates: [2, 2, 2, 2] }]],
  });
  const picture = path.join(editor.server.workspace, "view.svg");
  await editor.command("GOs: Export the View as SVG");
  await editor.answerDialog(picture);
  await expect
    .poll(() => fs.existsSync(picture) && fs.readFileSync(picture, "utf8"))
    .toContain("<svg");
});
