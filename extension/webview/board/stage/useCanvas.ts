// What a canvas has to follow: the editor's theme, and its element's size in device pixels.

import { useLayoutEffect, useState } from "preact/hooks";

import type { Screen } from "../geometry/layout";
import { readTheme, type Theme, watchTheme } from "../paint/theme";

export function useTheme(): Theme {
  const [theme, setTheme] = useState(readTheme);
  useLayoutEffect(() => watchTheme(() => setTheme(readTheme())), []);
  return theme;
}

/** Returns the way to stop. */
export function watchSize(element: HTMLElement, resize: (screen: Screen) => void): () => void {
  let density: MediaQueryList | undefined;
  const measure = (): void => {
    const ratio = window.devicePixelRatio;
    const { clientWidth: width, clientHeight: height } = element;
    resize({ width: Math.floor(width * ratio), height: Math.floor(height * ratio), ratio });
    // Moving the window to another monitor changes the ratio and nothing else.
    density?.removeEventListener("change", measure);
    density = matchMedia(`(resolution: ${ratio}dppx)`);
    density.addEventListener("change", measure);
  };
  const observer = new ResizeObserver(measure);
  observer.observe(element);
  measure();
  return () => {
    observer.disconnect();
    density?.removeEventListener("change", measure);
  };
}
