// The errors of the built-in search.

export const ANALYSIS_ERRORS = {
  search_failed: "搜索无法启动：{reason}",
  search_missing: "搜索需要 Python 包 numba，但尚未安装。“简单”难度不需要它。",
};
