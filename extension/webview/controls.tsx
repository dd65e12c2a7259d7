// Small parts that the sidebar and the board share.

import type { JSX } from "preact";

import type { Color } from "../protocol/wire";

export function Icon({ name, spin }: { name: string; spin?: boolean }): JSX.Element {
  return <i class={`codicon codicon-${name}${spin ? " spin" : ""}`} aria-hidden="true" />;
}

interface IconButtonProps {
  icon: string;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  pressed?: boolean;
}

export function IconButton(props: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button"
      title={props.label}
      aria-label={props.label}
      aria-pressed={props.pressed}
      disabled={props.disabled}
      onClick={() => props.onClick()}
    >
      <Icon name={props.icon} />
    </button>
  );
}

export function StoneDot({ color }: { color: Color }): JSX.Element {
  return <span class={`stone-dot ${color === 1 ? "black" : "white"}`} aria-hidden="true" />;
}

/** A key that belongs to an input method, such as the Enter that picks a Chinese character. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

type Chord = Pick<KeyboardEvent, "key" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey">;

export function turnOf({ key, shiftKey, ctrlKey, metaKey, altKey }: Chord): "undo" | "redo" | null {
  if (altKey || ctrlKey === metaKey) return null;
  if (key.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
  return key.toLowerCase() === "y" && ctrlKey && !shiftKey ? "redo" : null;
}

export const isTyping = (): boolean =>
  !!document.activeElement?.matches("input:not([type=range], [type=checkbox]), textarea");

/** The editor would take these keys for the record that is in front. */
export function keepUndoInTextBoxes(): void {
  document.addEventListener("keydown", (event) => {
    const way = turnOf(event);
    if (!way || !isTyping()) return;
    event.preventDefault();
    event.stopPropagation();
    document.execCommand(way);
  });
}
