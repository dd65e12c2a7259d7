import type { JSX } from "preact";

/** A long point wraps after a comma. Clipped, two would look alike, and so would 10 and 1, 0. */
export function PointText({ label, grow }: { label: string; grow?: boolean }): JSX.Element {
  return (
    <span class={grow ? "point grow" : "point"}>
      {label.split(/(?<=,)/).flatMap((part) => [part, <wbr />])}
    </span>
  );
}
