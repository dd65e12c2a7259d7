// Bundles the extension's host and webviews. The targets are those of VS Code 1.80.

import { Buffer } from "node:buffer";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

import { build } from "esbuild";

import { ROOT } from "./programs.mjs";

const shared = { bundle: true, minify: true, logLevel: "warning", legalComments: "eof" };

export const webviewOptions = {
  ...shared,
  target: "chrome108",
  format: "iife",
  loader: { ".ttf": "file" },
  assetNames: "[name]",
};

const PAGES = {
  sidebar: "extension/webview/sidebar/main.tsx",
  board: "extension/webview/boardPage.tsx",
  learn: "extension/webview/learn/main.tsx",
};

/** The licences of what the bundles contain, which must travel with them. */
export function notices() {
  return ["preact/LICENSE", "vscode-jsonrpc/License.txt", "@vscode/codicons/LICENSE"].map(
    (file) =>
      `${path.dirname(file)}\n\n${readFileSync(path.join(ROOT, "node_modules", file), "utf8")}`,
  );
}

function html(name, bundles) {
  return `<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>GOs</title>
<link rel="icon" href="icon.svg">
${bundles.map((each) => `<link rel="stylesheet" href="${each}.css">`).join("\n")}
${bundles.map((each) => `<script type="module" src="${each}.js"></script>`).join("\n")}
</head>
<body class="${name}"><div id="root"></div></body>
</html>
`;
}

/** Every address in them is relative, so that they work under any path. */
export async function bundleForBrowsers() {
  const outdir = path.join(ROOT, "gos_engine/web/built");
  const { outputFiles } = await build({
    ...webviewOptions,
    absWorkingDir: ROOT,
    outdir,
    target: ["chrome108", "safari16", "firefox121"],
    format: "esm",
    splitting: true,
    write: false,
    entryPoints: {
      ...PAGES,
      frame: "extension/browser/frame.tsx",
      inner: "extension/browser/inner.ts",
    },
  });
  const files = {
    ...Object.fromEntries(outputFiles.map((file) => [path.basename(file.path), file.contents])),
    ...Object.fromEntries(
      Object.keys(PAGES).map((name) => [`${name}.html`, html(name, ["inner", name])]),
    ),
    "notices.txt": notices().join("\n\n----\n\n"),
    "icon.svg": readFileSync(path.join(ROOT, "extension/media/icon.svg")),
    "index.html": html("frame", ["frame"]),
  };
  // What has not changed is left alone, since an engine may be reading it.
  mkdirSync(outdir, { recursive: true });
  for (const name of new Set([...readdirSync(outdir), ...Object.keys(files)])) {
    const file = path.join(outdir, name);
    if (!(name in files)) rmSync(file);
    else if (!existsSync(file) || !readFileSync(file).equals(Buffer.from(files[name])))
      writeFileSync(file, files[name]);
  }
}

export async function bundle(root, outdir) {
  const place = { absWorkingDir: root, outdir };
  await Promise.all([
    build({
      ...shared,
      ...place,
      entryPoints: { host: "extension/host/main.ts" },
      platform: "node",
      target: "node16",
      external: ["vscode"],
      keepNames: true,
    }),
    build({ ...webviewOptions, ...place, entryPoints: PAGES }),
  ]);
}
