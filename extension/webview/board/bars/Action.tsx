import type { ComponentChildren, JSX } from "preact";

interface ActionProps {
  name?: string;
  primary?: boolean;
  disabled?: boolean;
  onClick: () => void;
  children: ComponentChildren;
}

/** A button that takes a double click as one. A second Pass would be the other player's. */
export function Action({
  name = "",
  primary,
  disabled,
  onClick,
  children,
}: ActionProps): JSX.Element {
  return (
    <button
      type="button"
      class={primary ? `${name} primary` : name}
      disabled={disabled}
      onClick={({ detail }) => detail <= 1 && onClick()}
    >
      {children}
    </button>
  );
}
