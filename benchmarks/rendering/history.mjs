// Scrolling the sidebar's history of 10,000 moves: node benchmarks/rendering/history.mjs
//
// Each frame scrolls by more than a screenful, so that every row in sight is new.

/* global document, requestAnimationFrame */

import { distinctPoints, seeded, snapshotOf } from "./games.mjs";
import { bundlePanel, launch, processorTimer, showGame } from "./page.mjs";

const FRAMES = 240;

/** Runs in the page. Returns the milliseconds between frames, and the most rows in the page. */
async function scroll(frames) {
  const list = document.querySelector(".history");
  const gaps = [];
  let rows = 0;
  let before = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < frames; frame++) {
    list.scrollTop -= 900;
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - before);
    before = now;
    rows = Math.max(rows, list.querySelectorAll("[role=option]").length);
  }
  return { gaps: gaps.sort((one, other) => one - other), rows };
}

const shape = Array(11).fill(19);
const below = seeded(3);
const snapshot = snapshotOf(
  shape,
  distinctPoints(10_000, () => shape.map(below)),
);
const [browser, sidebar] = await Promise.all([launch(), bundlePanel("sidebar")]);
try {
  const page = await browser.newPage({ viewport: { width: 300, height: 760 } });
  await showGame(page, sidebar, snapshot, ".history");
  const timed = await processorTimer(page);
  let gaps, rows;
  const processor = await timed(async () => ({ gaps, rows } = await page.evaluate(scroll, FRAMES)));
  console.log(`${(processor / FRAMES).toFixed(1)} ms of processor time a frame`);
  const [median, slow] = [0.5, 0.95].map((share) => gaps[FRAMES * share].toFixed(1));
  console.log(`${median} ms a frame at the median, ${slow} ms at the 95th percentile`);
  console.log(`At most ${rows} rows in the page`);
} finally {
  await browser.close();
}
