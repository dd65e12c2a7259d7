// The browser's own storage, which a private window may refuse. Nothing in it is needed.

type Store = "localStorage" | "sessionStorage";

export function kept<Value>(store: Store, name: string): Value | undefined {
  try {
    return (JSON.parse(window[store].getItem(`gos ${name}`) ?? "null") as Value) ?? undefined;
  } catch {
    return undefined;
  }
}

export function keep(store: Store, name: string, value: unknown): void {
  try {
    window[store].setItem(`gos ${name}`, JSON.stringify(value ?? null));
  } catch {
    // The page goes on without it.
  }
}
