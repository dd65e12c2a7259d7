// npm start: build the extension, and open it in the best place that this machine offers.

import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";

import { CACHE, findConda, installCodeServer, LATEST, privateFlags } from "./codeServer.mjs";
import { installPython, PYTHON } from "./dependencies.mjs";
import { main, ROOT, run, Stop, which } from "./programs.mjs";
import { buildVsix } from "./vsix.mjs";

const NEXT_STEP = 'Click the GOs icon in the activity bar, then "Create New Game".';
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

function freePort(wanted) {
  return new Promise((resolve, reject) => {
    const server = net.createServer();
    server.on("error", (error) => (wanted ? resolve(freePort(0)) : reject(error)));
    server.listen(wanted, "127.0.0.1", () => {
      const { port } = server.address();
      server.close(() => resolve(port));
    });
  });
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
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
  for (const name of ["PASSWORD", "HASHED_PASSWORD", "PORT", "CODE_SERVER_HOST"]) delete env[name];
  const flags = [...start, ...privateFlags(home)];
  run(program, [...flags, "--install-extension", vsix, "--force"], { env });
  // The same port each time, because the browser keeps the recent games by address.
  const address = `127.0.0.1:${await freePort(8719)}`;
  const password = /^password: (.*)$/m.exec(readFileSync(config, "utf8"))?.[1];
  console.log(`\nOpen http://${address} and enter the password ${password}`);
  console.log(`${NEXT_STEP} Ctrl+C stops the server.\n`);
  const serving = ["--bind-addr", address, "--auth", "password", "--log", "warn"];
  if (process.platform !== "linux" || env.DISPLAY || env.WAYLAND_DISPLAY) serving.push("--open");
  run(program, [...flags, ...serving], { env, cwd: os.homedir() });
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
    console.log(NEXT_STEP);
    return run(editor, ["--new-window"]);
  }
  const server = which("code-server") ? [which("code-server")] : fetchedCodeServer();
  if (server) return serve(server, vsix);
  console.log(`No editor was found. In VS Code, run "Install from VSIX" and choose ${vsix}`);
  console.log("Meanwhile, here is the terminal game.");
  installPython("core", "extras");
  const games = path.join(os.homedir(), "GOs");
  mkdirSync(games, { recursive: true });
  run(PYTHON, ["-m", "gos_engine", "play", ...process.argv.slice(2)], {
    cwd: games,
    env: { ...process.env, PYTHONPATH: ROOT },
  });
});
