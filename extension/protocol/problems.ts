// Errors as they travel between the engine, the host and the webviews.

import { ResponseError } from "vscode-jsonrpc";

import { CHINESE_ERRORS } from "./errorsChinese";
import { pointLabel, type Named } from "./names";
import type { Language } from "./settings";
import { fill, type Texts } from "./text";
import type { Problem } from "./wire";

/** The problems that the extension finds itself. */
export const HOST_PROBLEMS = {
  no_python: [
    "GOs needs Python 3.11 or newer. Install it from python.org (or install uv), or set gos.pythonPath, then retry.",
    "GOs 需要 Python 3.11 或更高版本。请从 python.org 安装（或安装 uv），或设置 gos.pythonPath，然后重试。",
  ],
  not_python: [
    "The setting gos.pythonPath names {path}, which does not run as Python. Correct it or clear it.",
    "设置 gos.pythonPath 指向的 {path} 无法作为 Python 运行。请更正或清空该设置。",
  ],
  wrong_python: [
    "The setting gos.pythonPath names {path}, which is Python {version}. GOs needs one of {versions}. Change the setting or clear it.",
    "设置 gos.pythonPath 指向的 {path} 是 Python {version}，而 GOs 需要以下版本之一：{versions}。请更改或清空该设置。",
  ],
  no_wheels: [
    "The engine's libraries could not be installed for this Python ({python}). Install Python {version} or uv, then retry.",
    "无法为当前的 Python（{python}）安装引擎所需的库。请安装 Python {version} 或 uv，然后重试。",
  ],
  no_venv: [
    "{python} cannot make a virtual environment. On Debian and Ubuntu, install python3-venv, then retry.",
    "{python} 无法创建虚拟环境。在 Debian 和 Ubuntu 上请安装 python3-venv，然后重试。",
  ],
  install_failed: [
    "The engine's libraries could not be installed: {cause}",
    "无法安装引擎所需的库：{cause}",
  ],
  install_cancelled: ["The set-up was cancelled.", "安装已取消。"],
  engine_stopped: [
    "The engine stopped and is being restarted. Every confirmed move is saved.",
    "引擎已停止，正在重启。所有已确认的着手均已保存。",
  ],
  engine_failing: [
    "The engine keeps stopping. The log may say why.",
    "引擎反复停止运行，原因请查看日志。",
  ],
  disconnected: [
    "There is no connection at the moment. Every confirmed move is saved.",
    "目前没有连接。所有已确认的着手均已保存。",
  ],
  too_large: ["{name} is larger than the limit of 64 MB.", "{name} 超过了 64 MB 的上限。"],
  editor_only: ["That can only be done in VS Code.", "此操作只能在 VS Code 中进行。"],
  engine_timeout: ["The engine did not answer in time.", "引擎未及时响应。"],
  not_local: [
    "GOs can only open files on the machine where it runs, and {path} is not one.",
    "GOs 只能打开其所在机器上的文件，无法打开 {path}。",
  ],
  not_a_file: ["{name} is not a record file.", "{name} 不是棋谱文件。"],
  unsaved_edits: ["Save or revert the edits first.", "请先保存或还原所做的修改。"],
  history_lost: [
    "That edit cannot be undone or redone, because the record has been read again since.",
    "棋谱在那次修改之后已重新读取，因此无法撤销或重做。",
  ],
  edit_lost: [
    "The engine stopped just after an edit to {name}. Check whether that edit is still there.",
    "引擎在修改 {name} 之后随即停止。请检查最后一次修改是否还在。",
  ],
  nothing_to_paste: ["The clipboard holds no SGF.", "剪贴板中没有 SGF 棋谱。"],
  not_pasted: [
    "The clipboard could not be read as a game. {cause}",
    "无法将剪贴板的内容读作棋谱。{cause}",
  ],
  nobody_to_resign: [
    "Only a person in a game that is under way can resign.",
    "只有进行中的对局里由人执子的一方才能认输。",
  ],
  unexpected: ["Something went wrong: {cause}", "出现意外错误：{cause}"],
} as const satisfies Texts;

/** The JSON-RPC error code of a refusal, whose data is a `Problem`. */
const REFUSED = 1;

export class ProblemError extends ResponseError<Problem> {
  constructor(readonly problem: Problem) {
    super(REFUSED, problem.message, problem);
    // The base class sets its own.
    Object.setPrototypeOf(this, ProblemError.prototype);
  }
}

/** The refusal that a failed request carries, if it was one. */
export function refusalIn(error: unknown): ProblemError | undefined {
  const refused = error instanceof ResponseError && error.code === REFUSED;
  return refused ? new ProblemError(error.data as Problem) : undefined;
}

const wording = (detail: string | Problem): string =>
  typeof detail === "string" ? detail : detail.message;

export function hostProblem(
  code: keyof typeof HOST_PROBLEMS,
  details: Problem["details"] = {},
): ProblemError {
  const words = Object.entries(details).map(([name, detail]) => [name, wording(detail)] as const);
  const message = fill(HOST_PROBLEMS[code][0], Object.fromEntries(words));
  return new ProblemError({ code, message, details });
}

export function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  const cause = error instanceof Error ? error.message : String(error);
  return hostProblem("unexpected", { cause }).problem;
}

/** The engine gives a point as numbers. */
function respelled(numbers: string, language: Language, game: Named): string {
  if (game.shape.length === 0) return language === "zh" ? "唯一的点" : "The only point";
  return /^\d+(,\d+)+$/.test(numbers) ? pointLabel(game, numbers.split(",").map(Number)) : numbers;
}

/** With `game`, a point is called what its board calls it. */
export function problemText(problem: Problem, language: Language, game?: Named | null): string {
  const own: Partial<Texts> = HOST_PROBLEMS;
  const chinese = language === "zh" && (own[problem.code]?.[1] ?? CHINESE_ERRORS[problem.code]);
  const words: Record<string, string> = {};
  let english = problem.message;
  for (const [name, detail] of Object.entries(problem.details)) {
    if (typeof detail !== "string") words[name] = problemText(detail, language, game);
    else words[name] = game && name === "point" ? respelled(detail, language, game) : detail;
    english = english.replace(wording(detail), () => words[name]!);
  }
  return chinese ? fill(chinese, words) : english;
}
