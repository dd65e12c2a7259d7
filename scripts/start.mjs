// npm start: build the extension, and open it in the best place that this machine offers.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";

import { CACHE, findConda, installCodeServer, LATEST, privateFlags } from "./codeServer.mjs";
import { installPython, PYTHON } from "./dependencies.mjs";
import { launch, main, ROOT, run, Stop, which } from "./programs.mjs";
import { buildVsix } from "./vsix.mjs";

// The extension shows its sidebar in a window that has this in its environment.
const SHOWING = { ...process.env, GOS_SHOW_ON_START: "1" };
// The same port each time, because the browser keeps the recent games by address.
const USUAL_PORT = 8719;
// On macOS an editor's command is not on PATH until its user asks for that.
const MAC_EDITORS = [
  "/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code",
  "/Applications/VSCodium.app/Contents/Resources/app/bin/codium",
  "/Applications/Cursor.app/Contents/Resources/app/bin/cursor",
];
const ROOM_FOR_THE_BOARD = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
};

/** Runs the server to its end. False if it ended because the port was taken. */
async function listen(program, flags, env, port, announce) {
  const address = ["--bind-addr", `127.0.0.1:${port}`, "--auth", "password"];
  const server = launch(program, [...flags, ...address], { env, cwd: os.homedir() });
  let printed = "";
  let url;
  for (const stream of [server.stdout, server.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      if (url) return void (stream === server.stderr && process.stderr.write(text));
      url = /listening on (http:\S+)\s/.exec((printed += text))?.[1];
      if (url) announce(url);
    });
  }
  const [status] = await once(server, "close");
  if (!url && port !== 0 && printed.includes("EADDRINUSE")) return false;
  if (status) throw new Stop(`${printed}code-server failed.`);
  return true;
}

/** In a profile of its own, so that a code-server's usual settings cannot open it to others. */
async function serve([program, ...start], vsix) {
  const home = path.join(CACHE, "profile");
  const config = path.join(home, "config.yaml");
  mkdirSync(home, { recursive: true });
  if (!existsSync(config)) {
    const text = `auth: password\npassword: gos-${randomBytes(12).toString("hex")}\n`;
    writeFileSync(config, text, { mode: 0o600 });
  }
  const settings = path.join(home, "user", "User", "settings.json");
  if (!existsSync(settings)) {
    mkdirSync(path.dirname(settings), { recursive: true });
    writeFileSync(settings, JSON.stringify(ROOM_FOR_THE_BOARD, null, 2));
  }
  const env = { ...SHOWING, EXTENSIONS_GALLERY: "{}" };
  for (const name of ["PASSWORD", "HASHED_PASSWORD", "PORT", "CODE_SERVER_HOST"]) delete env[name];
  const flags = [...start, ...privateFlags(home)];
  run(program, [...flags, "--install-extension", vsix, "--force"], { env });
  const password = /^password: (.*)$/m.exec(readFileSync(config, "utf8"))?.[1];
  const announce = (url) =>
    console.log(`\nOpen ${url} and enter the password ${password}\nCtrl+C stops the server.\n`);
  if (process.platform !== "linux" || env.DISPLAY || env.WAYLAND_DISPLAY) flags.push("--open");
  // Port 0 is whichever is free.
  for (const port of [USUAL_PORT, 0]) if (await listen(program, flags, env, port, announce)) return;
}

function fetchedCodeServer() {
  const conda = findConda();
  try {
    return conda && installCodeServer(LATEST, conda);
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    console.log(`code-server could not be installed: ${error.message}`);
    return undefined;
  }
}

await main(async () => {
  const vsix = await buildVsix();
  const editor = [...["code", "codium", "cursor"].map(which), ...MAC_EDITORS].find(
    (file) => file && existsSync(file),
  );
  if (editor) {
    run(editor, ["--install-extension", vsix, "--force"]);
    return run(editor, ["--new-window"], { env: SHOWING });
  }
  const server = which("code-server") ? [which("code-server")] : fetchedCodeServer();
  if (server) return serve(server, vsix);
  console.log(`No editor was found. In VS Code, run "Install from VSIX" and choose ${vsix}`);
  console.log("Meanwhile, here is GOs in your browser.");
  installPython("core", "extras", "katago");
  run(PYTHON, ["-m", "gos_engine", "web", ...process.argv.slice(2)], {
    env: { ...process.env, PYTHONPATH: ROOT },
  });
});
