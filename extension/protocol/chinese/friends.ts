// The errors of friends' games, and of GOs in a browser.

export const FRIENDS_ERRORS = {
  bad_chat: "{path} 不是聊天记录。",
  bad_invitations: "{path} 已损坏。请删除它，再给朋友发送新的链接。",
  bad_listen: "监听地址应写作 主机:端口，例如 0.0.0.0:7411，而不是“{text}”。",
  bad_public_url: "公开地址应形如 {example}，且不含查询串或用户名。",
  cancelled: "已取消。",
  cannot_listen: "GOs 无法在 {address} 监听：{cause}。该端口可能正被 GOs 的另一个窗口使用。",
  chat_full: "本局的聊天已满 {count} 条。",
  friends_line: "与朋友对局的着法须保持原样。",
  host_away: "房主目前没有共享这盘棋。",
  host_trouble: "房主的 GOs 无法完成此操作。",
  looking_back: "你正在回看。请回到最新一手再落子。",
  no_friend: "本局没有朋友的座位。",
  no_help: "对局结束之前，提示和分析都不可用。",
  no_offer: "该请求已经失效。",
  no_such_link: "此链接已被收回，或没有复制完整。",
  not_allowed: "此链接没有这项权限。",
  not_the_owner: "请打开 gos web 启动时显示的地址。",
  offer_declined: "对方没有同意。",
  pages_missing:
    "这份 GOs 不含网页，因为构建网页需要 Node.js 和 npm。请从 nodejs.org 安装它们，然后重新安装 GOs。",
  text_too_long: "不能超过 {count} 个字符。",
  their_turn: "现在轮到对方。",
  too_fast: "请求过多，请稍候。",
  too_many: "此链接已在太多屏幕上打开。",
  web_missing: "共享需要 Python 包 {package}，它尚未安装。",
};
