import { expect, it } from "vitest";

import { Steps } from "../../extension/host/documents/steps";

it("is clean exactly where undoing and redoing lead back to the file", () => {
  const steps = new Steps();
  steps.add();
  steps.add();
  steps.agree();
  steps.move(-1);
  expect([steps.dirty, steps.miscounted]).toEqual([true, false]);
  steps.move(1);
  expect(steps.dirty).toBe(false);
});

it("overrules VS Code when another edit takes the place of a saved one", () => {
  const steps = new Steps();
  steps.add();
  steps.agree();
  steps.move(-1);
  steps.add();
  expect(steps.miscounted).toBe(true);
  steps.agree();
  expect([steps.dirty, steps.miscounted]).toEqual([false, false]);
});

it("overrules VS Code when the edits since a restored draft are undone", () => {
  const steps = new Steps();
  steps.read("draft");
  steps.add();
  steps.move(-1);
  expect(steps.miscounted).toBe(true);
});

it("overrules VS Code after an undo that did nothing, but only once there is an edit", () => {
  const steps = new Steps();
  steps.read("file");
  steps.stray();
  expect(steps.miscounted).toBe(false);
  steps.add();
  expect(steps.miscounted).toBe(true);
});
