// The main job, which every supported version of VS Code must do.

import type { Editor } from "./editor";
import { expect } from "./fixtures";

export async function playWholeGame(editor: Editor) {
  const { board } = editor;
  const folder = await editor.newGame({ size: 5 });
  await board.play([0, 1], [0, 2], [1, 0], [1, 3], [2, 1], [2, 2], [4, 4], [1, 1], [1, 2]);
  const black = editor.sidebar.getByRole("group", { name: "Black" });
  await expect(black).toContainText("Captures: 1");
  expect(await board.colorAt([1, 1])).toBe(0);

  await editor.reload();
  await expect(editor.standing).toHaveText("White to play", { timeout: 60_000 });
  await expect(black).toContainText("Captures: 1");
  await board.click([1, 1]);
  await expect(board.refusal).toContainText("retakes the ko");

  await editor.button("Pass").click();
  await expect(editor.standing).toHaveText("Black to play");
  await editor.button("Pass").click();
  await expect(editor.standing).toHaveText("Scoring");
  return folder;
}
