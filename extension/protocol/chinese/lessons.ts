// The errors of lessons, puzzles and guessing.

export const LESSONS_ERRORS = {
  attempt_over: "这一次已经结束。请再试一次，或做下一题。",
  no_hint: "这个文件没有说哪一手是对的。",
  no_problem: "{path} 里没有可做的题：没有作为答案的着法。",
  no_puzzle_fits: "没有同时符合这个目标、棋盘和难度的题目。",
  no_such_problem: "{path} 没有第 {number} 题：最后一题是第 {count} 题。",
  no_such_puzzle: "没有名为 {name} 的题目或课程。",
  nothing_to_guess: "这盘棋没有可猜的着法。",
  outside_region: "{point} 不在本题的范围内。请下在着色的点上。",
  progress_damaged: "{path} 已损坏，部分进度可能丢失。读出了 {count} 条记录。",
  progress_set_aside: "{path} 已损坏，原文件另存为 {copy}。保留了 {count} 条记录。",
};
