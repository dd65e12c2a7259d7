// Which rows of a long list are worth putting in the page.

export const ROW_HEIGHT = 22;
const SPARE_ROWS = 12;

/** The first row to render, and the one after the last. */
export function rowWindow(scrollTop: number, height: number, count: number): [number, number] {
  const last = Math.min(count, Math.ceil((scrollTop + height) / ROW_HEIGHT) + SPARE_ROWS);
  const shown = Math.ceil(height / ROW_HEIGHT) + 2 * SPARE_ROWS;
  return [Math.max(0, last - shown), last];
}

/** The nearest scroll position at which a row can be seen whole. */
export function scrollToShow(row: number, scrollTop: number, height: number): number {
  return Math.max(
    0,
    Math.min(row * ROW_HEIGHT, Math.max(scrollTop, (row + 1) * ROW_HEIGHT - height)),
  );
}
