import { execFileSync } from "node:child_process";
import * as path from "node:path";

import type { Editor } from "../tests/e2e/editor";
import { expect, test } from "../tests/e2e/fixtures";
import { PYTHON } from "./dependencies.mjs";
import { ROOT } from "./programs.mjs";

test.setTimeout(900_000);

/** Opens a sample game, and returns its last move. */
async function open(editor: Editor, name: string, ...game: (number | string)[]) {
  const folder = path.join(editor.games, name);
  const making = ["-m", "scripts.sample_game", folder, ...game.map(String)];
  execFileSync(PYTHON, making, { cwd: ROOT });
  await editor.fullyReady();
  await editor.command("GOs: Open Game Folder");
  await editor.answerDialog(folder);
  await expect(editor.sidebar.locator("h1")).toHaveText(name);
  await editor.board.canvas.waitFor();
  return editor.saved(folder).at(-1).coordinates;
}

async function dress(editor: Editor, theme: string, language: string) {
  await editor.setSettings({ "workbench.colorTheme": theme, "gos.language": language });
  await expect(editor.panel.locator("html")).toHaveAttribute("lang", new RegExp(`^${language}`));
  await expect(editor.panel.locator("body")).toHaveAttribute(
    "data-vscode-theme-id",
    new RegExp(`${theme}$`),
  );
}

async function shoot({ page }: Editor, file: string) {
  await page.waitForTimeout(600);
  await page.screenshot({
    path: path.isAbsolute(file) ? file : path.join(ROOT, "docs/images", file),
  });
}

test("an 11-D crystal, and the home page", async ({ editor }) => {
  await open(editor, "Eleven dimensions", 11, 19, 44, "hard", 80);
  for (const language of ["zh", "en"]) {
    await dress(editor, "Dark Modern", language);
    await shoot(editor, language === "en" ? "crystal.png" : "crystal-zh.png");
  }
  await editor.goHome();
  await editor.sidebar.locator(".starter").first().locator("circle").first().waitFor();
  await shoot(editor, "home.png");
});

test("19x19 with hints", async ({ editor }) => {
  await open(editor, "Evening game", 2, 19, 86, "hard");
  await editor.button("Hint").click();
  await editor.sidebar.getByRole("list", { name: "Hint" }).waitFor();
  await shoot(editor, "game.png");
});

test("a torus", async ({ editor }, info) => {
  await editor.fullyReady();
  await editor.fillForm({ size: 9, wrap: "XY", level: "normal" });
  await shoot(editor, info.outputPath("form.png"));
  await editor.startGame();
  const hints = editor.sidebar.getByRole("list", { name: "Hint" }).locator(".point");
  for (let turn = 1; turn <= 12; turn++) {
    await editor.button("Hint").click();
    await editor.play(await hints.first().innerText());
    await expect(editor.history.last()).toContainText(String(2 * turn));
  }
  await editor.button("Hint").click();
  await hints.first().waitFor();
  await editor.board.drag([3, 3], 130, 70);
  await shoot(editor, "torus.png");
});

test("5^3 in 3D", async ({ editor }) => {
  await open(editor, "Cube", 3, 5, 34, "normal");
  await editor.board.showView("3d");
  await shoot(editor, "space.png");
});

test("19^11", async ({ editor }) => {
  await editor.newGame({ name: "Hilbert space", dimension: 11, size: 19 });
  // Each move is the centre, stepped along these axes: up for a number, down for its negative.
  const fight = [
    [1],
    [],
    [-2],
    [2],
    [3],
    [-1],
    [-4],
    [5],
    [6],
    [1, 2],
    [-7],
    [-1, -2],
    [8],
    [2, 2],
  ];
  fight.push([-9], [11], [-3], [-1, -1], [1, -2], [2, 4], [2, -1], [1, 1, 2], [10], [-6]);
  for (const steps of [...fight, [1, 1], [-1, -2, -2]]) {
    const point = Array(11).fill(9);
    for (const step of steps) point[Math.abs(step) - 1] += Math.sign(step);
    await editor.play(point.join());
  }
  await editor.board.hover(Array(11).fill(9));
  await shoot(editor, "eleven.png");
});

test("an analysed game", async ({ editor }) => {
  await open(editor, "Lesson", 2, 9, 40, "normal");
  await editor.button("Analyse Game").click();
  const mistakes = editor.sidebar.getByRole("list", { name: "Your mistakes" });
  await mistakes.getByRole("button").first().click({ timeout: 200_000 });
  await dress(editor, "Light Modern", "en");
  await shoot(editor, "review.png");
});

test("5^4 in the Overview", async ({ editor }) => {
  const last = await open(editor, "Tesseract", 4, 5, 120, "normal");
  await editor.board.showView("overview");
  for (const language of ["en", "zh"]) {
    await dress(editor, "Dark Modern", language);
    await editor.board.hover(last);
    await shoot(editor, language === "en" ? "overview.png" : "overview-zh.png");
  }
});

test("every view, theme and language in a small window", async ({ editor }, info) => {
  await open(editor, "Small window", 4, 5, 120, "easy");
  await editor.page.setViewportSize({ width: 760, height: 560 });
  const edge = (await editor.page.locator(".part.sidebar").boundingBox())!;
  await editor.page.mouse.move(edge.x + edge.width, 300);
  await editor.page.mouse.down();
  await editor.page.mouse.move(edge.x + 200, 300, { steps: 4 });
  await editor.page.mouse.up();
  for (const theme of ["Dark Modern", "Light Modern", "High Contrast"]) {
    for (const language of ["en", "zh"]) {
      await dress(editor, theme.replace("High", "Default High"), language);
      for (const view of ["2d", "3d", "matrix", "overview"] as const) {
        await editor.board.showView(view);
        await shoot(editor, info.outputPath(`${theme} ${language} ${view}.png`));
      }
      const gear = editor.sidebar.locator("header button").last();
      await gear.click();
      await shoot(editor, info.outputPath(`${theme} ${language} settings.png`));
      await gear.click();
    }
  }
});
