// The errors of games in play, and of requests.

export const SESSION_ERRORS = {
  bad_request: "请求中没有可用的“{field}”。",
  illegal_choice: "{name} 选择了不合规则的着法。{cause}",
  internal: "引擎遇到意外的 {kind}，请查看日志。",
  katago_untrusted: "KataGo 只能在受信任的工作区中运行。",
  mark_needs_end: "箭头或连线需要两个不同的点。",
  no_room_for_line: "要先有第一手，才能在旁边添加变化。",
  no_such_move: "这一手已不在对局中。",
  not_a_move: "这里没有可以改下的着手。",
  not_an_sgf_file: "{path} 不是 SGF 文件。",
  not_open: "{path} 尚未打开。",
  not_saved: "刚才的操作已撤回。{cause}",
  not_scoring: "对局不在数子阶段。",
  not_your_seat: "只能替真人一方认输。",
  not_your_turn: "现在轮到电脑。",
  nothing_to_redo: "没有可以重做的操作。",
  relative_path: "“{path}”不是完整路径。",
  review_too_large: "这个棋盘太大，无法计算胜率。",
  stale: "局面已经变化，请重新查看。",
  viewing_only: "这份副本只能查看。",
};
