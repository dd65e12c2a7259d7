// A code-server of our own on loopback, with the packaged extension installed.

import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";

import { codeServerCommand, LATEST, privateFlags } from "../../scripts/codeServer.mjs";
import { venvProgram } from "../../scripts/dependencies.mjs";
import { VSIX } from "../../scripts/vsix.mjs";

const QUIET = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Dark Modern",
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "files.autoSave": "off",
  "extensions.autoCheckUpdates": false,
  "telemetry.telemetryLevel": "off",
};
export const PROVIDER_VARIABLE = /^(OPENAI|ANTHROPIC|GOOGLE|GEMINI|DEEPSEEK|GOS_API)_/;

/** Resolves with the first match in what a process prints. */
export function printed(child: ChildProcess, pattern: RegExp): Promise<string> {
  return new Promise((resolve, reject) => {
    let seen = "";
    child.stdout!.on("data", (data) => {
      const match = pattern.exec((seen += data));
      if (match) resolve(match[0]);
    });
    child.on("exit", () => reject(new Error(`It ended before printing ${pattern}:\n${seen}`)));
  });
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export class Server {
  // GOS_E2E_HOME keeps the engine's environment between runs, which saves its set-up.
  readonly home = process.env.GOS_E2E_HOME ?? fs.mkdtempSync(path.join(os.tmpdir(), "gos-e2e-"));
  readonly workspace = path.join(this.home, "workspace");
  readonly settingsFile = path.join(this.home, "user/User/settings.json");
  readonly settingsRequest = path.join(this.home, "settings-request.json");
  readonly baseSettings: Record<string, unknown> = {
    ...QUIET,
    "gos.defaultSavePath": path.join(this.workspace, "games"),
  };
  url = "";
  private child?: ChildProcess;

  async start(version: string): Promise<void> {
    const [node, entry] = codeServerCommand(version)!;
    for (const name of [
      "workspace",
      "extensions",
      "user/logs",
      "user/Machine",
      "user/User/globalStorage/gos.gos/views",
      "settings-request.json",
      "progress.json",
      "katago",
      "private",
    ]) {
      fs.rmSync(path.join(this.home, name), { recursive: true, force: true });
    }
    fs.mkdirSync(this.workspace, { recursive: true });
    fs.mkdirSync(path.dirname(this.settingsFile), { recursive: true });
    fs.writeFileSync(this.settingsFile, JSON.stringify(this.baseSettings));
    const inherited = Object.entries(process.env).filter(([name]) => !PROVIDER_VARIABLE.test(name));
    // One version sets the engine up with uv, and the other with pip.
    const uv = version === LATEST ? [path.dirname(venvProgram("uv"))] : [];
    const env = {
      ...Object.fromEntries(inherited),
      PATH: [process.env.PATH, ...uv].join(path.delimiter),
      EXTENSIONS_GALLERY: "{}",
      GOS_PROGRESS: path.join(this.home, "progress.json"),
      GOS_KATAGO_HOME: path.join(this.home, "katago"),
      GOS_PRIVATE: path.join(this.home, "private"),
      GOS_E2E_SETTINGS: this.settingsRequest,
    };
    const flags = [entry, ...privateFlags(this.home)];
    const companion = path.join(this.home, "extensions/test.companion-1.0.0");
    fs.cpSync(path.join(__dirname, "companion"), companion, { recursive: true });
    execFileSync(node, [...flags, "--install-extension", process.env.GOS_VSIX ?? VSIX], { env });
    const serving = ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-workspace-trust"];
    this.child = spawn(node, [...flags, ...serving], { env, detached: true, stdio: "pipe" });
    this.child.stderr!.resume();
    this.url = await printed(this.child, /http:\/\/127\.0\.0\.1:\d+\//);
  }

  /** Every file under a folder of the profile, as path and text. */
  files(folder: string): [string, string][] {
    return fs
      .readdirSync(path.join(this.home, folder), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => path.join(entry.parentPath, entry.name))
      .sort()
      .map((file) => [file, fs.readFileSync(file, "utf8")]);
  }

  /** The process id of the running engine, from the extension's own logs, or else NaN. */
  enginePid(): number {
    const running = this.files("user/logs")
      .filter(([file]) => file.endsWith("GOs.log"))
      .flatMap(
        ([, log]) => /Engine started as process (\d+)\.(?![^]*Engine ended)/.exec(log)?.[1] ?? [],
      );
    return Number(running.map(Number).findLast(isAlive));
  }

  async stop(): Promise<void> {
    if (this.child?.exitCode === null) {
      process.kill(-this.child.pid!, "SIGKILL"); // its process group, with the extension hosts
      await once(this.child, "exit");
    }
    if (!process.env.GOS_E2E_HOME) fs.rmSync(this.home, { recursive: true, maxRetries: 5 });
  }
}
