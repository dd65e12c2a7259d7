// How long the board panel takes to draw: node benchmarks/rendering/run.mjs [PIXEL_RATIO]
//
// A sample runs from the input event until the canvas's pixels have been read back, which forces
// Chromium to finish drawing. The wait for the next screen refresh is left out. Beside the time on
// the clock stands the main thread's processor time, which other programs disturb far less.

/* global window, document, performance, KeyboardEvent, MessageChannel */

import { CRYSTALS, distinctPoints, seeded, snapshotOf } from "./games.mjs";
import { bundlePanel, launch, processorTimer, showGame } from "./page.mjs";

const SAMPLES = 80;
const WARM_UP = 32;
const IDLE_MS = 3000;

function scattered(shape, count) {
  const below = seeded(1);
  return snapshotOf(
    shape,
    distinctPoints(count, () => shape.map(below)),
  );
}

/** The three slices that are visited are half full, and the other stones are scattered. */
function crowded(shape, count) {
  const below = seeded(2);
  let made = 0;
  const near = () =>
    shape.map((side, axis) => (axis < 2 ? below(side) : axis === 2 ? 8 + below(3) : 9));
  const points = distinctPoints(count - 1, () => (made++ < 750 ? near() : shape.map(below)));
  const centre = shape.map(() => 9);
  return snapshotOf(shape, [...points.filter((point) => point.join() !== centre.join()), centre]);
}

function onCrystal({ shape, crystal }, count) {
  const below = seeded(3);
  const pick = () => crystal.points[below(crystal.points.length)];
  return snapshotOf(shape, distinctPoints(count, pick), {}, crystal);
}

const TURN = [{ key: "]" }];
const SLICE = ["ArrowRight", "ArrowLeft", "ArrowLeft", "ArrowRight"].map((key) => ({
  key,
  shiftKey: true,
}));
const CURSOR = [{ key: "ArrowRight" }, { key: "ArrowLeft" }];

const CASES = [
  ["Rotating 19^3 with 2,000 stones", scattered([19, 19, 19], 2000), "3d", TURN],
  ["Changing slice on 19^11 with 10,000 stones", crowded(Array(11).fill(19), 10_000), "2d", SLICE],
  [
    "Moving the cursor on the Overview of 5^4, 400 stones",
    scattered([5, 5, 5, 5], 400),
    "overview",
    CURSOR,
  ],
  ["Moving the cursor on 19x19 with 250 stones", scattered([19, 19], 250), "2d", CURSOR],
  [
    "Moving the cursor on a crystal of 160 points, 100 stones",
    onCrystal(CRYSTALS[2], 100),
    "crystal",
    CURSOR,
  ],
];

/** Runs in the page. Returns each sample's milliseconds. */
async function press({ keys, count }) {
  const stage = document.querySelector(".stage");
  const context = stage.querySelector("canvas").getContext("2d");
  const rendered = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
  const { requestAnimationFrame, cancelAnimationFrame } = window;
  let paint;
  window.requestAnimationFrame = (callback) => void (paint = callback);
  window.cancelAnimationFrame = () => (paint = undefined);
  const times = [];
  for (let sample = 0; sample < count; sample++) {
    await new Promise((resolve) => requestAnimationFrame(() => rendered().then(resolve)));
    paint = undefined;
    const start = performance.now();
    stage.dispatchEvent(
      new KeyboardEvent("keydown", { ...keys[sample % keys.length], bubbles: true }),
    );
    await rendered();
    paint();
    document.body.getBoundingClientRect();
    context.getImageData(0, 0, 1, 1);
    times.push(performance.now() - start);
  }
  Object.assign(window, { requestAnimationFrame, cancelAnimationFrame });
  return times.sort((one, other) => one - other);
}

/** Runs in the page. Every frame begins by clearing the canvas. */
async function framesWhileIdle(milliseconds) {
  const context = document.querySelector("canvas").getContext("2d");
  let frames = 0;
  context.clearRect = () => frames++;
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  return frames;
}

const deviceScaleFactor = Number(process.argv[2] ?? 1);
const [browser, panel] = await Promise.all([launch(), bundlePanel()]);
try {
  console.log(
    `Chromium ${browser.version()}, a 1000x760 panel, pixel ratio ${deviceScaleFactor}\n`,
  );
  console.log("| Case | Median, ms | 95th percentile, ms | Processor, ms | Idle frames |");
  console.log("| --- | --- | --- | --- | --- |");
  for (const [name, snapshot, view, keys] of CASES) {
    const page = await browser.newPage({
      viewport: { width: 1000, height: 760 },
      deviceScaleFactor,
    });
    await showGame(page, panel, snapshot);
    await page.click(`[role=tab][data-view="${view}"]`);
    const timed = await processorTimer(page);
    await page.evaluate(press, { keys, count: WARM_UP });
    let times;
    const processor =
      (await timed(async () => (times = await page.evaluate(press, { keys, count: SAMPLES })))) /
      SAMPLES;
    const figures = [times[SAMPLES * 0.5], times[SAMPLES * 0.95], processor].map((time) =>
      time.toFixed(1),
    );
    console.log(
      `| ${name} | ${figures.join(" | ")} | ${await page.evaluate(framesWhileIdle, IDLE_MS)} |`,
    );
    await page.close();
  }
} finally {
  await browser.close();
}
