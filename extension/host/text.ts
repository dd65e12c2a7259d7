import type { Texts } from "../protocol/text";

export const HOST = {
  settingUp: ["Setting up the GOs engine", "正在安装 GOs 引擎"],
  findingPython: ["looking for Python…", "正在查找 Python…"],
  installingCore: ["installing its libraries…", "正在安装所需的库…"],
  openGame: ["Open Game", "打开对局"],
  chooseFolder: ["Choose Folder", "选择文件夹"],
  records: ["Game records and positions", "棋谱与局面"],
  openPosition: ["Open the Position in a New Game", "以此局面新建对局"],
  export: ["Export", "导出"],
  exported: ["Exported to {path}.", "已导出到 {path}。"],
  keyPrompt: [
    "Your key for {provider}. It is kept in secret storage, and sent only to {address}",
    "请输入 {provider} 的密钥。密钥保存在机密存储中，只会发送到 {address}",
  ],
  noGame: ["No game is open.", "当前没有打开的对局。"],
  pointPrompt: ["The point to play, such as {example}", "落子坐标，例如 {example}"],
  resignQuestion: ["Resign this game?", "确定认输吗？"],
  resign: ["Resign", "认输"],
  "2d": ["2D", "2D"],
  "3d": ["3D", "3D"],
  matrix: ["Matrix", "矩阵"],
  overview: ["Overview", "总览"],
} as const satisfies Texts;
