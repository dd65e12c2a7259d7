import { expect, it } from "vitest";

import { isViewKey } from "../../extension/protocol/viewKeys";

it("takes as a view key any one small character that the board does not use", () => {
  expect(["q", "é", "1", "棋"].every(isViewKey)).toBe(true);
  expect(["p", "u", "]", "0", "Q", " ", "", "ab", 7].filter(isViewKey)).toEqual([]);
});
