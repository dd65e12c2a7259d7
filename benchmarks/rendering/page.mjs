// The real board panel in a plain Chromium page, with a stand-in for the editor around it.

/* global window */

import { fileURLToPath } from "node:url";

import { chromium } from "@playwright/test";
import { build } from "esbuild";

import { webviewOptions } from "../../scripts/bundle.mjs";

const SETTINGS = {
  nextViewKey: "q",
  previousViewKey: "w",
  followLastMove: true,
  moveNumbers: false,
};
const EDITOR_STYLE = ":root { --vscode-font-size: 13px; --vscode-font-family: sans-serif }";

export function launch() {
  return chromium.launch({
    executablePath: process.env.GOS_CHROMIUM ?? "/usr/bin/chromium",
    args: ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"],
  });
}

/** The script and style sheet of the board or the sidebar. */
export async function bundlePanel(name = "board") {
  const { outputFiles } = await build({
    ...webviewOptions,
    entryPoints: [
      fileURLToPath(new URL(`../../extension/webview/${name}/main.tsx`, import.meta.url)),
    ],
    loader: { ".ttf": "dataurl" },
    outdir: "unwritten",
    write: false,
  });
  const text = (ending) => outputFiles.find(({ path }) => path.endsWith(ending)).text;
  return { script: text(".js"), style: text(".css") };
}

export function tell(page, message) {
  // As text, which crosses to the page far faster than 10,000 stones as objects.
  return page.evaluate(
    (text) => window.toPage({ method: "page/tell", params: JSON.parse(text) }),
    JSON.stringify(message),
  );
}

/** Shows a game. `window.toHost(method, params)`, if there is one, answers the panel's calls. */
export async function showGame(page, { script, style }, snapshot, ready = ".stage canvas") {
  // A page that has stopped drawing would look very fast.
  page.on("pageerror", (error) => {
    throw error;
  });
  await page.setContent('<!doctype html><div id="root"></div>');
  await page.addStyleTag({ content: style + EDITOR_STYLE });
  await page.evaluate(() => {
    window.acquireVsCodeApi = () => ({
      postMessage: async ({ loading, message: { id, method, params } }) => {
        window.toPage = (message) => window.postMessage({ loading, message }, "*");
        if (id !== undefined) {
          const nothing = method === "gos/group" ? { stones: [], liberties: [] } : null;
          window.toPage({ id, result: (await window.toHost?.(method, params)) ?? nothing });
        }
      },
      getState: () => undefined,
      setState: (state) => (window.kept = JSON.stringify(state)),
    });
  });
  await page.addScriptTag({ content: script });
  await tell(page, {
    type: "app",
    app: {
      language: "en",
      settings: SETTINGS,
      engine: { stage: "ready", extras: "ready" },
      recent: [],
    },
  });
  await tell(page, { type: "snapshot", snapshot });
  await page.locator(ready).waitFor();
}

/** Returns a function that gives the milliseconds of the page's main thread that some work takes. */
export async function processorTimer(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const now = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
  };
  return async (work) => {
    const before = await now();
    await work();
    return (await now()) - before;
  };
}
