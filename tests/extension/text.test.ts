import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";

import { BROWSER } from "../../extension/browser/text";
import { HOST } from "../../extension/host/text";
import english from "../../extension/package.nls.json";
import chinese from "../../extension/package.nls.zh-cn.json";
import { CHINESE_ERRORS } from "../../extension/protocol/errorsChinese";
import { HOST_PROBLEMS, problemText } from "../../extension/protocol/problems";
import { RESIGNING } from "../../extension/protocol/resigning";
import ERROR_TEMPLATES from "./errorTemplates.json";

const paired = (en, zh) =>
  Object.fromEntries(Object.keys({ ...en, ...zh }).map((key) => [key, [en[key], zh[key]]]));

const tables = {
  host: HOST,
  browser: BROWSER,
  resigning: RESIGNING,
  hostProblems: HOST_PROBLEMS,
  engineErrors: paired(ERROR_TEMPLATES, CHINESE_ERRORS),
  manifest: paired(english, chinese),
};
for (const file of readdirSync("extension/webview/text")) {
  Object.assign(tables, await import(`../../extension/webview/text/${file.replace(".ts", "")}.ts`));
}

const placeholders = (text) => [...new Set(text.match(/\{\w+\}/g))].sort();

describe.each(Object.entries(tables))("the texts of %s", (_, table) => {
  it("are all in both languages, with the same placeholders", () => {
    expect(Object.keys(table).length).toBeGreaterThan(0);
    for (const [key, [en, zh]] of Object.entries(table)) {
      expect(en, key).toBeTruthy();
      expect(zh, key).toBeTruthy();
      expect(placeholders(zh), key).toEqual(placeholders(en));
      if (/[a-z]{3}/.test(en.replace(/\{\w+\}/g, ""))) expect(zh, key).toMatch(/\p{Script=Han}/u);
    }
  });
});

it("has a text for each that the manifest names, and no command with a fixed title", () => {
  const manifest = readFileSync("package.json", "utf8");
  const named = new Set([...manifest.matchAll(/"%([\w.]+)%"/g)].map((match) => match[1]));
  expect([...named].sort()).toEqual(Object.keys(english).sort());
  for (const { title } of JSON.parse(manifest).contributes.commands) expect(title).toMatch(/^%/);
});

it("translates an error's cause too, and leaves braces in a detail alone", () => {
  const cause = { code: "disk_full", message: "", details: { path: "/{cause}" } };
  const problem = { code: "not_saved", message: "In English", details: { cause } };
  expect(problemText(problem, "zh")).toBe("刚才的操作已撤回。无法写入 /{cause}：磁盘已满。");
  expect(problemText(problem, "en")).toBe("In English");
});
