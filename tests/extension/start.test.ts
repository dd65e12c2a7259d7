// `npm start`, on machines that have different things on PATH.

import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";

import { VSIX } from "../../scripts/vsix.mjs";

vi.setConfig({ testTimeout: 240_000 });

let home;

function standIn(name) {
  fs.writeFileSync(path.join(home, name), '#!/bin/sh\necho "$@" >> "$HOME/calls"\n', {
    mode: 0o755,
  });
  return () => fs.readFileSync(path.join(home, "calls"), "utf8").trim().split("\n");
}

function start(input = "", ...parameters) {
  const env = { PATH: home, HOME: home };
  const options = { env, input, encoding: "utf8" } as const;
  const run = spawnSync(process.execPath, ["scripts/start.mjs", ...parameters], options);
  expect(run.status, run.stderr).toBe(0);
  return run.stdout;
}

beforeEach(() => void (home = fs.mkdtempSync(path.join(os.tmpdir(), "gos-start-"))));
afterEach(() => fs.rmSync(home, { recursive: true }));

// The stand-ins are shell scripts, and on macOS a real editor would be found off PATH.
describe.runIf(process.platform === "linux")("npm start", () => {
  it("installs the extension in the editor that it finds, and opens that", () => {
    const calls = standIn("codium");
    start();
    expect(calls()).toEqual([`--install-extension ${VSIX} --force`, "--new-window"]);
  });

  it("serves code-server on loopback, with a password", () => {
    const calls = standIn("code-server");
    const [, password] = /password (\S{20,})/.exec(start());
    expect(calls()[1]).toMatch(/--bind-addr 127\.0\.0\.1:\d+ --auth password/);
    const config = /--config (\S+)/.exec(calls()[1])[1];
    expect(fs.readFileSync(config, "utf8")).toContain(password);
  });

  it("otherwise names the .vsix and starts the terminal game", () => {
    const printed = start("4,4\n", "--level", "easy");
    expect(printed).toContain(`choose ${VSIX}`);
    expect(printed).toMatch(/^2\. white/m);
  });
});
