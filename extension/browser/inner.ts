// Gives a page in a frame what VS Code gives a webview.

import "./theme.css";
import "./touch.css";

import type { Letter } from "../protocol/link";
import { keep, kept } from "./kept";

Object.assign(window, {
  acquireVsCodeApi: () => ({
    postMessage: (detail: Letter) =>
      window.frameElement?.dispatchEvent(new CustomEvent("letter", { detail })),
    getState: () => kept("sessionStorage", location.pathname),
    setState: (state: unknown) => keep("sessionStorage", location.pathname, state),
  }),
});

// The canvas follows the body's class.
const dark = matchMedia("(prefers-color-scheme: dark)");
dark.addEventListener("change", () => document.body.classList.toggle("dark", dark.matches));
