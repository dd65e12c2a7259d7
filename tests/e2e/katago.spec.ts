// The real KataGo, as the analyst and as the opponent.

import * as fs from "node:fs";
import * as path from "node:path";

import { CACHE } from "../../scripts/codeServer.mjs";
import { expect, needs, test } from "./fixtures";
import { RecordFile } from "./recordFile";

/** KataGo with a small network, behind a script that notes each process that it starts. */
function watchedKataGo(folder: string) {
  const home = path.join(CACHE, "katago-home/fetched");
  const models = path.join(home, "etc/conda/test-files/katago/0/cpp/tests/models");
  const small = (name: string) => /^g170-b6c96-.*\.bin\.gz$/.test(name);
  const found = fs.existsSync(models) ? fs.readdirSync(models).find(small) : undefined;
  const model = path.join(models, needs(found, "node scripts/installTestPrograms.mjs"));
  const [program, notes] = [path.join(folder, "my katago"), path.join(folder, "katago-pids")];
  const script = `#!/bin/sh\necho $$ >> '${notes}'\nexec '${home}/bin/katago' "$@"\n`;
  fs.writeFileSync(program, script, { mode: 0o755 });
  const pids = () => fs.readFileSync(notes, "utf8").trim().split("\n").map(Number);
  return { program, model, pids };
}

test("KataGo reviews 19x19 and plays, and its hanging or dying costs no move", async ({
  editor,
}) => {
  const katago = watchedKataGo(editor.server.workspace);
  const page = editor.sidebar.locator("main");
  await editor.goHome();
  await editor.button("Settings").click();
  await editor.field("Analyst").selectOption("katago");
  await editor.field("KataGo program").fill(`${katago.program} gone`);
  await editor.button("Test KataGo").click();
  await expect(editor.alert).toContainText("Cannot find a program", { timeout: 200_000 });
  await editor.field("KataGo program").fill(katago.program);
  await editor.field("KataGo network").fill(katago.model);
  await editor.button("Test KataGo").click();
  await expect(page).toContainText(/KataGo [\d.]+ \(g170-b6c96.*answered/, { timeout: 90_000 });
  await editor.setSettings({ "gos.thinkSeconds": 0.3 });

  const folder = await editor.newGame({ size: 19 });
  await editor.play("Q16", "A1", "D4", "D16", "R4");
  await editor.button("Hint").click();
  await editor.sidebar.getByRole("list", { name: "Hint" }).waitFor({ timeout: 90_000 });
  const started = katago.pids();

  process.kill(started.at(-1)!, "SIGSTOP");
  try {
    await editor.button("Analyse Game").click();
    await expect(page).toContainText("Analysing 0 of 6");
    await editor.button("Cancel").click();
    await expect(page).toContainText("This line has not been analysed");
    await editor.play("P3");
    await editor.button("Analyse Game").click();
    await expect(page).toContainText("Analysing 0 of 7");
    expect(katago.pids()).toEqual(started);
  } finally {
    process.kill(started.at(-1)!, "SIGKILL");
  }
  await expect(editor.alert).toContainText("KataGo stopped");
  await expect(editor.history).toHaveCount(6);
  expect(editor.saved(folder)).toHaveLength(6);

  await editor.button("Analyse Game").click();
  const mistakes = editor.sidebar.getByRole("list", { name: "Largest mistakes" });
  const worst = mistakes.getByRole("listitem").first();
  await expect(worst).toHaveText(/^2A1−\d+\.\d$/, { timeout: 90_000 });
  await expect(page).toContainText("Judged by KataGo");
  expect(katago.pids()).toHaveLength(started.length + 1);

  await editor.button("Change who plays Black").click();
  await editor.field("Played by").selectOption("katago");
  await editor.button("Apply").click();
  await expect(editor.history).toHaveCount(7, { timeout: 90_000 });
  await expect(editor.sidebar.getByRole("group", { name: "Black" })).toContainText("KataGo");
  await editor.button("Close the game").click();
});

test("a newcomer gets KataGo from an opened record, and saves its review", async ({ editor }) => {
  const { page, sidebar } = editor;
  const record = "(;SZ[19]KM[6.5];B[pd];W[aa];B[dp];W[dd];B[qp])";
  const file = await new RecordFile(editor, "first.sgf", record).open();
  await editor.button("Get KataGo").click();
  await expect(page.locator(".monaco-dialog-box")).toContainText(/\d+ MB/);
  await page.screenshot({ path: test.info().outputPath("question.png") });
  await page.getByRole("button", { name: "Download", exact: true }).click();
  const mistakes = sidebar.getByRole("list", { name: "Largest mistakes" });
  await expect(mistakes.getByRole("listitem").first()).toContainText("A19", { timeout: 200_000 });
  await expect(sidebar.locator("main")).toContainText("Judged by KataGo");
  await expect(editor.button("Get KataGo")).toBeHidden();
  await page.screenshot({ path: test.info().outputPath("review.png") });

  const printed = path.join(editor.server.workspace, "printed.html");
  await editor.button("Save for Printing…").click();
  await editor.answerDialog(printed);
  await expect.poll(() => fs.existsSync(printed)).toBe(true);
  await editor.command("GOs: Remove KataGo");
  await expect(editor.button("Get KataGo")).toBeVisible();
  await file.discard();
});
