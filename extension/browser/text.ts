import { FETCHING } from "../protocol/fetching";
import type { Texts } from "../protocol/text";

export const BROWSER = {
  ...FETCHING,
  board: ["Board", "棋盘"],
  sidebar: ["Menu", "菜单"],
  guestSidebar: ["Moves and Chat", "棋谱与聊天"],
  learn: ["Learn Go", "学围棋"],
  rules: ["Rules", "规则"],
  pick: ["Pick a board to begin.", "选一个棋盘开始。"],
  connecting: ["Connecting…", "正在连接…"],
  retrying: ["{cause} Trying again…", "{cause}正在重试…"],
  retry: ["Try Again", "重试"],
  cancel: ["Cancel", "取消"],
  dismiss: ["Dismiss", "关闭"],
  open: ["Open", "打开"],
  whichFolder: ["The full path of a game's folder", "对局文件夹的完整路径"],
  whichEncoding: ["The file's encoding", "选择文件的编码"],
  yourMove: ["Your move", "轮到你了"],
  playsBlack: ["You play Black", "你执黑"],
  playsWhite: ["You play White", "你执白"],
  yourName: ["Your name", "你的名字"],
  newcomer: ["New to Go? The rules in a few lines", "第一次下围棋？几句话讲清规则"],
  start: ["To the Board", "进入棋盘"],
  ruleTurns: [
    "Take turns to put a stone on an empty point. Stones never move.",
    "双方轮流在空点上落子，棋子落下后不再移动。",
  ],
  ruleCapture: [
    "Stones joined along the lines are a group. It is captured when no empty point touches it.",
    "沿线相连的同色棋子是一块棋。没有空点与它相邻时，它就被提走。",
  ],
  ruleLayers: [
    "On this board a point also touches the same point in the next layer.",
    "在这个棋盘上，每个点还与相邻层的同一位置相邻。",
  ],
  ruleCrystal: [
    "On a crystal, two points touch only where a line joins them, be it solid or broken.",
    "在晶体棋盘上，只有用线（实线或虚线）连着的两点才相邻。",
  ],
  ruleWrap: [
    "This board wraps round: a line that runs off one side comes back at the other. Faded points are copies of the far side, and dragging rolls the board.",
    "这个棋盘首尾相连：从一侧出去的线会从另一侧回来。淡色的点是另一侧的副本，拖动可以滚动棋盘。",
  ],
  ruleKo: [
    "You may not bring back an earlier position, or leave your own group with no empty point.",
    "不得重复先前的局面，也不得使自己的棋没有气。",
  ],
  ruleEnd: [
    "When both pass, you agree which stones are dead and count. Whoever holds more of the board wins.",
    "双方都停一手后，商定死子并计算胜负。占地多的一方获胜。",
  ],
  ruleTouch: [
    "Tap a point to see your stone there, and tap it again to play. Pinch to zoom.",
    "点一下预览落子，再点一下确认。双指可以缩放。",
  ],
} as const satisfies Texts;
