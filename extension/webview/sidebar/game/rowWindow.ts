// How tall the rows of the move list are, and which of them are worth putting in the page.

const ONE_LINE = 22;
const FURTHER_LINE = 16;
const SPARE_ROWS = 12;
/** In pixels: what a row needs beside its point, and upper bounds for the point's characters. */
const WIDTHS = { rest: 96, digit: 8.5, comma: 4.5 };

/** Tall enough for the longest label to wrap: clipped, two points of 19^11 would look alike. */
export function rowHeight(labels: readonly string[], width: number): number {
  const widthOf = (label: string): number =>
    label.length * WIDTHS.digit - (label.split(",").length - 1) * (WIDTHS.digit - WIDTHS.comma);
  const longest = labels.reduce((most, label) => Math.max(most, widthOf(label)), 1);
  const room = Math.max(width - WIDTHS.rest, 60);
  // A line ends at a comma, and so may fall short by a coordinate.
  const lines = longest <= room ? 1 : Math.ceil(longest / (room - widthOf("18,")));
  return ONE_LINE + (lines - 1) * FURTHER_LINE;
}

/** The first row to render, and the one after the last. */
export function rowWindow(
  scrollTop: number,
  height: number,
  count: number,
  each: number,
): [number, number] {
  const last = Math.min(count, Math.ceil((scrollTop + height) / each) + SPARE_ROWS);
  const shown = Math.ceil(height / each) + 2 * SPARE_ROWS;
  return [Math.max(0, last - shown), last];
}

/** The nearest scroll position at which a row can be seen whole. */
export function scrollToShow(row: number, scrollTop: number, height: number, each: number): number {
  return Math.max(0, Math.min(row * each, Math.max(scrollTop, (row + 1) * each - height)));
}
