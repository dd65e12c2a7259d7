// The game tree at 10,000 nodes: node benchmarks/rendering/tree.mjs
//
// Each frame scrolls by a screenful, so that every node in sight is new.

/* global window, document, requestAnimationFrame */

import { distinctPoints, seeded, snapshotOf, treeOf } from "./games.mjs";
import { bundlePanel, launch, processorTimer, showGame } from "./page.mjs";

const FRAMES = 240;

/** Runs in the page. */
async function scroll(frames) {
  const twigs = document.querySelector(".twigs");
  for (let frame = 0; frame < frames; frame++) {
    const { clientWidth, clientHeight, scrollWidth, scrollHeight } = twigs;
    twigs.scrollTo((frame * clientWidth) % scrollWidth, (frame * clientHeight) % scrollHeight);
    await new Promise(requestAnimationFrame);
  }
}

const below = seeded(1);
const snapshot = snapshotOf(
  [19, 19],
  distinctPoints(250, () => [below(19), below(19)]),
);
const [browser, panel] = await Promise.all([launch(), bundlePanel()]);
try {
  console.log("| Nodes | Opening, ms | Scrolling, ms a frame |\n| --- | --- | --- |");
  for (const count of [250, 10_000]) {
    const page = await browser.newPage({ viewport: { width: 1000, height: 760 } });
    await showGame(page, panel, snapshot);
    await page.evaluate(
      (text) => (window.toHost = (method) => (method === "gos/tree" ? JSON.parse(text) : null)),
      JSON.stringify(treeOf(count, 250, 1)),
    );
    const timed = await processorTimer(page);
    const opening = await timed(() =>
      page.evaluate(async () => {
        document.querySelector(".timeline [aria-pressed]").click();
        while (!document.querySelector(".tree[data-nodes]"))
          await new Promise(requestAnimationFrame);
      }),
    );
    const scrolling = await timed(() => page.evaluate(scroll, FRAMES));
    console.log(`| ${count} | ${opening.toFixed(0)} | ${(scrolling / FRAMES).toFixed(1)} |`);
    await page.close();
  }
} finally {
  await browser.close();
}
