import type { Texts } from "../../protocol/text";

/** Words that the sidebar and the board both use. */
export const TERMS = {
  black: ["Black", "黑棋"],
  white: ["White", "白棋"],
  pass: ["Pass", "停一手"],
  resigned: ["Resigned", "认输"],
  setup: ["Stones placed", "摆子"],
  resume: ["Play resumed", "继续对局"],
  score: ["Score agreed", "确认结果"],
  note: ["Note", "注释"],
  toPlay: ["{color} to play", "轮到{color}"],
  thinking: ["{name} is thinking…", "{name} 正在思考…"],
  winsBy: ["{color} wins by {margin}", "{color}胜 {margin} 目"],
  winsByResignation: ["{color} wins by resignation", "{color}中盘胜"],
  winsOnTime: ["{color} wins on time", "{color}超时胜"],
  wins: ["{color} wins", "{color}胜"],
  draw: ["Draw", "和棋"],
  easy: ["Easy", "简单"],
  normal: ["Normal", "普通"],
  hard: ["Hard", "高手"],
  master: ["Master", "大师"],
  cancel: ["Cancel", "取消"],
  dismiss: ["Dismiss", "关闭"],
} as const satisfies Texts;
