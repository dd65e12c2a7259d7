import { useLayoutEffect, useRef } from "preact/hooks";

/** Subscribes once, and always calls the handler of the latest render. */
export function useListener<Event>(
  subscribe: (listener: (event: Event) => void) => () => void,
  handler: (event: Event) => void,
): void {
  const latest = useRef(handler);
  latest.current = handler;
  useLayoutEffect(() => subscribe((event) => latest.current(event)), []);
}
