// `npm start`, on machines that have different things on PATH.

import { spawn, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";

import { VSIX } from "../../scripts/vsix.mjs";
import { printed } from "../e2e/server";

vi.setConfig({ testTimeout: 240_000 });

let home;

// As code-server does, it names the address that it got, or fails if the port is in $HOME/taken.
const SERVING = `
while [ $# -gt 0 ] && [ "$1" != --bind-addr ]; do shift; done
[ $# -gt 0 ] || exit 0
[ -e "$HOME/taken" ] && [ "$2" != 127.0.0.1:0 ] && echo "error listen EADDRINUSE" >&2 && exit 1
echo "HTTP server listening on http://$2/"`;

function standIn(name) {
  const script = `#!/bin/sh\necho "$@" "$GOS_SHOW_ON_START" >> "$HOME/calls"${SERVING}`;
  fs.writeFileSync(path.join(home, name), script, { mode: 0o755 });
  return () => fs.readFileSync(path.join(home, "calls"), "utf8").trim().split("\n");
}

function start() {
  const env = { PATH: home, HOME: home };
  const options = { env, encoding: "utf8" } as const;
  const run = spawnSync(process.execPath, ["scripts/start.mjs"], options);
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
    expect(calls()).toEqual([`--install-extension ${VSIX} --force `, "--new-window 1"]);
  });

  it("serves code-server on loopback, with a password, on another port if need be", () => {
    const calls = standIn("code-server");
    fs.writeFileSync(path.join(home, "taken"), "");
    const [, password] = /password (\S{20,})/.exec(start());
    expect(calls()[1]).toContain("--bind-addr 127.0.0.1:8719 --auth password 1");
    expect(calls()[2]).toContain("--bind-addr 127.0.0.1:0 --auth password 1");
    const config = /--config (\S+)/.exec(calls()[1])[1];
    expect(fs.readFileSync(config, "utf8")).toContain(password);
  });

  it("otherwise names the .vsix and serves GOs to the browser", async () => {
    const command = ["scripts/start.mjs", "--no-open", "--port", "0"];
    const child = spawn(process.execPath, command, {
      env: { PATH: home, HOME: home },
      detached: true,
    });
    try {
      const all = await printed(child, /^[^]*GOs is at \S+\s/);
      expect(all).toContain(`choose ${VSIX}`);
      expect(await (await fetch(/http:\S+/.exec(all)[0])).text()).toContain("frame.js");
    } finally {
      process.kill(-child.pid);
    }
  }, 120_000);
});
