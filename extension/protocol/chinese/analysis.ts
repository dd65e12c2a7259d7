// The errors of the built-in search, and of getting KataGo.

export const ANALYSIS_ERRORS = {
  katago_absent: "尚未安装 KataGo。点击“获取 KataGo”即可下载（约 {size} MB）。",
  katago_absent_command: "尚未安装 KataGo。运行“gos katago install”即可下载（约 {size} MB）。",
  katago_download: "KataGo 下载失败，没有留下任何文件。内置分析不需要它。（{cause}）",
  katago_folder: "无法更改 KataGo 的文件夹 {path}：{cause}。",
  katago_no_build:
    "conda-forge 没有适用于这台电脑的 KataGo {version}。内置分析不需要它。（{cause}）",
  katago_no_rattler: "获取 KataGo 需要 Python 包 py-rattler，但尚未安装。",
  katago_no_room: "获取 KataGo 需要 {path} 中有 {needed} MB 空间，目前只有 {free} MB。",
  katago_offline: "连不上 conda-forge，无法获取 KataGo。请检查网络后重试。内置分析不需要它。",
  katago_unfit:
    "conda-forge 的 KataGo 无法在这台电脑上运行。在 x86 上，它需要支持 AVX2 的处理器。{cause}",
  level_not_builtin: "“职业”难度由 KataGo 来下，而这里只能使用内置对手。可选：{choices}。",
  pro_refused: "“职业”难度由 KataGo 来下，这里最强的是“大师”。{cause}",
  search_failed: "搜索无法启动：{reason}",
  search_missing: "搜索需要 Python 包 numba，但尚未安装。“普通”及以下的难度不需要它。",
};
