// The errors of the Python library's own calls.

export const LIBRARY_ERRORS = {
  bad_setup: "摆子须把各点对应到 Color 或 0，并可指定轮到哪一方；收到的却是 {value}。",
  bad_whole_number: "{name} 必须是 {least} 到 {limit} 之间的整数，不能是 {value}。",
  not_a_game_object: "{value} 不是 Game。",
  setup_without_liberty: "{point} 所在的棋块将没有气。",
};
