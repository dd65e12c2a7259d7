import { playWholeGame } from "./basics";
import { expect, test } from "./fixtures";

test("VS Code 1.80 sets up the engine and plays a game to its score", async ({ editor }) => {
  test.setTimeout(400_000);
  const folder = await playWholeGame(editor);
  // The game began during the set-up, and its count waits for the compiler.
  await editor.fullyReady();
  await editor.button("Accept Score").click();
  await expect(editor.board.result).toContainText("wins by");
  expect(editor.saved(folder).at(-1).type).toBe("score");

  await editor.newGame({ dimension: 4, size: 3, level: "easy" });
  await editor.board.play([1, 1, 1, 1]);
  await expect(editor.history).toHaveCount(2);
});
