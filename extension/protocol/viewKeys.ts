// Which characters may cycle the board's views.

/** The board's own keys. P and U are here because a view key answers to either case. */
export const BOARD_KEYS = "p u + = - 0 [ ] { } ?";

export function isViewKey(key: unknown): boolean {
  return (
    typeof key === "string" &&
    /^\S$/u.test(key) &&
    key === key.toLowerCase() &&
    !BOARD_KEYS.includes(key)
  );
}
