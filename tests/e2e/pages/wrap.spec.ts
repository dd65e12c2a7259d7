import { expect, test } from "../fixtures";

test("a rolled torus captures across its edge, through a copy, and Fit rolls it back", async ({
  tab,
}) => {
  const { board } = tab;
  await tab.newGame({ dimension: 2, size: 9, wrap: "XY" });
  await expect(tab.panel.getByRole("application")).toHaveAccessibleName(/9×9 torus/);
  await board.play([0, 1], [0, 0], [1, 0], [4, 4], [8, 0], [4, 5]);
  const [corner, next] = [(await board.placeOf([0, 0]))!, (await board.placeOf([1, 1]))!];
  const spacing = next.x - corner.x;

  // White's stone goes to the left edge's third line, and its last liberty stays on the right.
  await board.drag([3, 3], 0, 2 * spacing);
  await expect.poll(() => board.placeOf([7, 0])).toEqual(corner);
  await board.canvas.click({ position: { x: corner.x - spacing, y: corner.y + 2 * spacing } });
  await expect(board.announcement).toContainText("Black J9. Captures 1");
  expect([await board.colorAt([0, 0]), await board.colorAt([0, 8])]).toEqual([0, 1]);

  await board.button("Fit").click();
  await expect.poll(() => board.placeOf([0, 0])).toEqual(corner);
});
