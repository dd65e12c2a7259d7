// Bundles the extension's host and webviews. The targets are those of VS Code 1.80.

import { build } from "esbuild";

const shared = { bundle: true, minify: true, logLevel: "warning", legalComments: "eof" };

export const webviewOptions = {
  ...shared,
  target: "chrome108",
  format: "iife",
  loader: { ".ttf": "file" },
  assetNames: "[name]",
};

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
    build({
      ...webviewOptions,
      ...place,
      entryPoints: {
        sidebar: "extension/webview/sidebar/main.tsx",
        board: "extension/webview/boardPage.tsx",
        learn: "extension/webview/learn/main.tsx",
      },
    }),
  ]);
}
