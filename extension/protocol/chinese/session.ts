// The errors of games in play, and of requests.

export const SESSION_ERRORS = {
  bad_request: "请求中没有可用的“{field}”。",
  illegal_choice: "{name} 选择了不合规则的着法。{cause}",
  internal: "引擎遇到意外的 {kind}，请查看日志。",
  no_such_move: "这一手已不在对局中。",
  not_an_sgf_file: "{path} 不是 SGF 文件。",
  not_open: "{path} 尚未打开。",
  not_saved: "刚才的操作已撤回。{cause}",
  not_scoring: "对局不在数子阶段。",
  not_your_turn: "现在轮到电脑。",
  relative_path: "“{path}”不是完整路径。",
  review_too_large: "这个棋盘太大，无法计算胜率。",
  stale: "局面已经变化，请重新查看。",
};
