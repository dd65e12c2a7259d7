import type { Texts } from "../../protocol/text";

export const REFUSAL = {
  willOpen: ["The board opens as soon as the file is repaired.", "文件修复后，棋盘会自动打开。"],
  empty: [
    "This file is empty. Choose a board to begin a record in it.",
    "此文件为空。选择棋盘大小即可在其中新建棋谱。",
  ],
  openAsText: ["Open as Text", "以文本打开"],
  reopenWithEncoding: ["Reopen with Encoding…", "通过编码重新打开…"],
} as const satisfies Texts;
