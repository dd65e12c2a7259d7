// Writing a record and walking its tree, on the board.

import { execFileSync } from "node:child_process";

import { PYTHON } from "../../scripts/dependencies.mjs";
import { expect, test } from "./fixtures";
import { RecordFile } from "./recordFile";

/** sgfmill counts its rows from the bottom. */
const READ_PROBLEM = `
import json, sys
from sgfmill import common, sgf
game = sgf.Sgf_game.from_bytes(open(sys.argv[1], "rb").read())
def plain(value):
    if isinstance(value, str): return value
    if isinstance(value, (set, list)): return sorted(map(plain, value))
    return common.format_vertex(value) if isinstance(value[0], int) else ":".join(map(plain, value))
names = "AB AW PL LB TR SQ CR MA AR".split()
print(json.dumps([{name: plain(node.get(name)) for name in names if node.has_property(name)} for node in game.get_main_sequence()]))
`;

test("a marked-up problem is written on an empty board, and sgfmill reads it", async ({
  editor,
}) => {
  const { board, panel, page } = editor;
  const file = new RecordFile(editor, "problem.sgf", "");
  await file.openTab();
  await board.button("9×9").click({ timeout: 200_000 });
  await file.expectInFront();
  const use = async (tool: string, ...points: number[][]) => {
    await board.button(tool).click();
    for (const point of points) await board.click(point);
  };
  await use("Set up black stones", [0, 1], [1, 1], [1, 0], [5, 5], [4, 4], [5, 5]);
  await use("Set up white stones", [0, 2], [1, 2], [2, 1], [4, 4]);
  await board.button("White to play").click();
  await expect(board.turn).toHaveText("White to play");
  await use("Label", [0, 0], [2, 0]);
  await panel.getByLabel("The label's text").fill("要点");
  await board.click([2, 2]);
  await use("Number", [6, 0], [6, 1]);
  await use("Triangle", [1, 1], [7, 7]);
  await use("Square", [1, 2]);
  await use("Circle", [3, 3]);
  await use("Cross");
  await board.press("ArrowRight");
  await board.click([3, 4], { button: "right" });
  await board.press("Enter");
  await use("Arrow");
  await board.span([4, 4], [2, 2]);
  await use("Erase a mark or a stone", [7, 7], [0, 1]);
  await expect.poll(() => board.colorAt([0, 1])).toBe(0);
  await board.button("Undo").click();
  await expect.poll(() => board.colorAt([0, 1])).toBe(1);
  await page.screenshot({ path: test.info().outputPath("problem.png") });

  await editor.command("File: Save");
  await file.expectDirty(false);
  const nodes = JSON.parse(
    execFileSync(PYTHON, ["-c", READ_PROBLEM, file.path], { encoding: "utf8" }),
  );
  expect(nodes).toEqual([
    {
      ...{ AB: ["A8", "B8", "B9"], AW: ["B7", "C8", "C9", "E5"], PL: "w" },
      LB: ["A3:1", "A7:B", "A9:A", "B3:2", "C7:要点"],
      ...{ TR: ["B8"], SQ: ["C8"], CR: ["D6"], MA: ["E6"], AR: ["E5:C7"] },
    },
  ]);
  await board.showView("matrix");
  await expect(panel.locator("pre [data-sign='△']")).toHaveText("1");
  await editor.command("View: Close All Editors");
});

test("the tree is walked and edited, and a record's VW crops the board", async ({ editor }) => {
  const { board, panel, page } = editor;
  const lines = "(;SZ[19]VW[aa:gg];B[cc](;W[dc];B[dd])(;W[cd];B[dd];W[ce])(;W[ee]))";
  const file = await new RecordFile(editor, "corner.sgf", lines).open();
  await expect(panel.locator(".tree")).toHaveAttribute("data-nodes", "8");
  expect(await board.placeOf([9, 9])).toBeNull();
  await board.button("Show the part of the board that the record hides").click();
  await expect.poll(() => board.placeOf([9, 9])).not.toBeNull();

  await panel.locator(".twigs > div").click({ position: { x: 70, y: 70 } });
  await expect(board.announcement).toContainText("Move 2: White E15.");
  await board.press("Delete");
  await expect(panel.locator(".tree")).toHaveAttribute("data-nodes", "7");
  await board.press("ArrowRight");
  await expect(board.announcement).toContainText("Move 2: White D17.");
  await board.press("ArrowDown");
  await expect(board.announcement).toContainText("Move 2: White C16.");
  await board.button("Make this the main line").click();
  await expect(board.button("Variation")).toHaveCount(0);

  await editor.command("File: Save");
  await expect
    .poll(() => file.text.replace(/\s/g, ""))
    .toContain("(;W[cd];B[dd];W[ce])(;W[dc];B[dd]))");
  await file.expectDirty(false);
  await editor.reload();
  await expect(board.announcement).toContainText("Move 2: White C16.", { timeout: 60_000 });
  expect(await board.placeOf([9, 9])).not.toBeNull();

  await board.canvas.click({ button: "right" });
  await board.press("Control+c");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("VW[");
  await board.press("Control+v");
  await expect(page.locator(".tab.active")).toContainText("Pasted");
  await expect(panel.locator(".tree")).toHaveAttribute("data-nodes", "7");
  await editor.command("View: Close All Editors");
});
