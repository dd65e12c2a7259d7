// Errors as they travel between the engine, the host and the webviews.

import { CHINESE_ERRORS } from "./errorsChinese";
import type { Language } from "./settings";
import { fill, type Texts } from "./text";
import type { Problem } from "./wire";

/** The problems that the extension finds itself. The engine's are in errorTemplates.ts. */
export const HOST_PROBLEMS = {
  no_python: [
    "GOs needs Python 3.11 or newer. Install it from python.org (or install uv), or set gos.pythonPath, then retry.",
    "GOs 需要 Python 3.11 或更高版本。请从 python.org 安装（或安装 uv），或设置 gos.pythonPath，然后重试。",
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
  engine_timeout: ["The engine did not answer in time.", "引擎未及时响应。"],
  not_local: [
    "GOs can only open files on the machine where it runs, and {path} is not one.",
    "GOs 只能打开其所在机器上的文件，无法打开 {path}。",
  ],
  unexpected: ["Something went wrong: {cause}", "出现意外错误：{cause}"],
} as const satisfies Texts;

export class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export function hostProblem(
  code: keyof typeof HOST_PROBLEMS,
  details: Record<string, string> = {},
): ProblemError {
  return new ProblemError({ code, message: fill(HOST_PROBLEMS[code][0], details), details });
}

export function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  const cause = error instanceof Error ? error.message : String(error);
  return hostProblem("unexpected", { cause }).problem;
}

export function problemText(problem: Problem, language: Language): string {
  const own: Partial<Texts> = HOST_PROBLEMS;
  const engine: Partial<Record<string, string>> = CHINESE_ERRORS;
  const template = language === "zh" && (own[problem.code]?.[1] ?? engine[problem.code]);
  if (!template) return problem.message;
  const details = Object.entries(problem.details).map(
    ([name, detail]) =>
      [name, typeof detail === "string" ? detail : problemText(detail, language)] as const,
  );
  return fill(template, Object.fromEntries(details));
}
