// node scripts/windows.mjs [PYTEST'S ARGUMENTS]: the engine's tests on Windows Python, under Wine.
// It first checks the GitHub workflow, which runs them on the real thing.

import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

import { CACHE, findConda, installFromCondaForge } from "./codeServer.mjs";
import { DEVELOPMENT, installPython, venvProgram } from "./dependencies.mjs";
import { main, ROOT, run, Stop, which } from "./programs.mjs";

/** 3.12 aborts under Wine 8. */
const VERSION = "3.11";
const ACTIONLINT = "1.7.12";
const HOME = path.join(CACHE, "windows");
const [WINE, BASE, VENV] = ["wine", `python-${VERSION}`, `venv-${VERSION}`].map((name) =>
  path.join(HOME, name),
);
const PYTHON = path.join(VENV, "Scripts", "python.exe");
const LIBRARIES = path.join(VENV, "Lib", "site-packages");

const onDriveZ = (file) => `Z:${path.resolve(file).replaceAll("/", "\\")}`;

const ENVIRONMENT = {
  ...process.env,
  WINEPREFIX: WINE,
  WINEDEBUG: "-all",
  WINEDLLOVERRIDES: [
    "ucrtbase=n,b", // Microsoft's own C library, which comes with Python
    "mscoree,mshtml,winemenubuilder.exe=", // no .NET, browser or menu entries
    "mountmgr.sys,winebus.sys=", // no devices: asking for the volume makes each `stat` slow
  ].join(";"),
  WINEPATH: [BASE, path.join(BASE, "Library", "bin")].map(onDriveZ).join(";"),
  PYTHONPATH: onDriveZ(ROOT),
  // What is compiled here stays apart from what this system's Python compiled in the checkout.
  PYTHONPYCACHEPREFIX: onDriveZ(path.join(HOME, "bytecode")),
  NUMBA_CACHE_DIR: onDriveZ(path.join(HOME, "kernels")),
  PYTHONDONTWRITEBYTECODE: undefined,
  // The outside programs that are installed here are Linux's, and so count as missing.
  CI: undefined,
  XDG_CACHE_HOME: undefined,
};

const wine = (...parameters) => run("wine", parameters, { env: ENVIRONMENT });

function need(program, debianPackage) {
  if (which(program)) return program;
  throw new Stop(`This needs ${program} on PATH. On Debian, install ${debianPackage}.`);
}

/** Makes `folder` afresh, unless that has once been finished. */
function make(folder, work) {
  const stamp = path.join(folder, ".installed");
  if (existsSync(stamp)) return;
  console.log(`Making ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  work();
  writeFileSync(stamp, "");
}

function setUpWine() {
  wine("winecfg", "-v", "win10");
  const library = path.join(WINE, "drive_c/windows/system32/bcryptprimitives.dll");
  if (existsSync(library)) return;
  const compiler = need("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-win32");
  run(compiler, ["-shared", "-o", library, "scripts/wine/bcryptprimitives.c", "-ladvapi32"]);
}

/** Brings the environment to exactly the pins, which takes no time when it has them. */
function installLibraries() {
  installPython("uv");
  const pins = DEVELOPMENT.map((part) => `requirements/${part}.txt`);
  run(venvProgram("uv"), [
    ...["pip", "sync", "--quiet", "--require-hashes", "--only-binary", ":all:"],
    ...["--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION],
    ...["--target", LIBRARIES, ...pins],
  ]);
  cpSync(
    path.join(ROOT, "scripts/wine/sitecustomize.py"),
    path.join(LIBRARIES, "sitecustomize.py"),
  );
}

function checkWorkflows(conda) {
  const folder = path.join(CACHE, `actionlint-${ACTIONLINT}`);
  installFromCondaForge(conda, `actionlint=${ACTIONLINT}`, folder);
  run(path.join(folder, "bin", "actionlint"), []);
}

await main(() => {
  const conda = findConda();
  if (!conda) throw new Stop("This needs micromamba, mamba or conda on PATH.");
  checkWorkflows(conda);
  need("wine", "wine and wine64");
  installFromCondaForge(conda, `python=${VERSION}`, BASE, { CONDA_SUBDIR: "win-64" });
  make(WINE, setUpWine);
  // As a user has it: there, Python is a launcher that starts the real one.
  make(VENV, () =>
    wine(path.join(BASE, "python.exe"), "-m", "venv", "--without-pip", onDriveZ(VENV)),
  );
  installLibraries();
  run(process.execPath, ["scripts/pages.mjs"]);
  const remembered = `--override-ini=cache_dir=${onDriveZ(path.join(HOME, "pytest"))}`;
  wine(PYTHON, "-m", "pytest", "--quiet", remembered, ...process.argv.slice(2));
});
