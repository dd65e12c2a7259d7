import { expect, it } from "vitest";

import { blend } from "../../../extension/webview/board/paint/crowd";

const square = (grey) => ({ size: 2, pixels: new Int32Array(4).fill((255 << 16) | grey) });
const greysAndAlphas = (sheet) => [...sheet].map((pixel) => [pixel & 0xffff, pixel >> 16]);

it("lets an opaque stone hide the one behind, and a faded one show it", () => {
  const sheet = new Int32Array(3);
  blend(sheet, 3, square(200), { x: 0, y: 0 }, 1);
  blend(sheet, 3, square(0), { x: 1, y: 0 }, 0.5);
  expect(greysAndAlphas(sheet)).toEqual([
    [200, 255],
    [100, 255],
    [0, 127],
  ]);
  blend(sheet, 3, square(30), { x: 0, y: 0 }, 1);
  expect(greysAndAlphas(sheet)[0]).toEqual([30, 255]);
});

it("cuts a stone off at the edges, and wraps none of it into another row", () => {
  const sheet = new Int32Array(9);
  blend(sheet, 3, square(1), { x: 2, y: -1 }, 1);
  blend(sheet, 3, square(2), { x: -1, y: 2 }, 1);
  blend(sheet, 3, square(3), { x: 5, y: 0 }, 1);
  expect(greysAndAlphas(sheet).map(([grey]) => grey)).toEqual([0, 0, 1, 0, 0, 0, 2, 0, 0]);
});
