// The colours that the canvas takes from the editor. The board keeps its own in every theme.

export interface Theme {
  font: string;
  foreground: string;
  muted: string;
  accent: string;
  /** No grain and no fading, with black lines and outlined stones. */
  highContrast: boolean;
}

export const INK = "#33220d";
/** Chosen to stand out on wood and on both colours of stone. */
export const BLUE = "#0a62d0";
export const GREEN = "#0b7d4b";
export const RED = "#d92d20";
export const EDGE = "#a5742f";
/** Of what is out of view: closed points, and those that a record hides. */
export const VEIL_OPACITY = 0.18;
export const AXIS_COLORS = ["#e5534b", "#2ea043", "#3b8eea"] as const;

export function readTheme(): Theme {
  const style = getComputedStyle(document.body);
  const color = (name: string): string => style.getPropertyValue(`--vscode-${name}`) || style.color;
  return {
    font: style.fontFamily,
    foreground: style.color,
    muted: color("descriptionForeground"),
    accent: color("focusBorder"),
    highContrast: document.body.className.includes("vscode-high-contrast"),
  };
}

/** Returns the way to stop. */
export function watchTheme(changed: () => void): () => void {
  const observer = new MutationObserver(changed);
  observer.observe(document.documentElement, { attributeFilter: ["style"] });
  observer.observe(document.body, { attributeFilter: ["class"] });
  return () => observer.disconnect();
}
