// Running a program to its end, without a shell.

import { spawn } from "node:child_process";

export interface Runner {
  /** Never a workspace: on Windows, programs are looked for here first. */
  cwd: string;
  log: (text: string) => void;
  signal: AbortSignal;
}

/** The environment for our own Python, free of what would point it at other packages. */
export function pythonEnvironment(): NodeJS.ProcessEnv {
  const foreign =
    /^(PYTHON(HOME|PATH|STARTUP|DONTWRITEBYTECODE)|VIRTUAL_ENV|PIP_(USER|TARGET|PREFIX))$/i;
  const kept = Object.entries(process.env).filter(([name]) => !foreign.test(name));
  return { ...Object.fromEntries(kept), PYTHONUTF8: "1" };
}

/** Resolves with the output. Rejects with the line that best says what went wrong. */
export function run(runner: Runner, program: string, ...parameters: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    runner.log(`> ${[program, ...parameters].join(" ")}\n`);
    const child = spawn(program, parameters, {
      cwd: runner.cwd,
      env: { ...pythonEnvironment(), NO_COLOR: "1" },
      signal: runner.signal,
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
    });
    let output = "";
    let complaints = "";
    child.stdout.setEncoding("utf8").on("data", (text: string) => (output += text));
    child.stderr.setEncoding("utf8").on("data", (text: string) => (complaints += text));
    child.on("error", reject);
    child.on("close", (code) => {
      runner.log(output + complaints);
      const lines = (complaints.trim() || output.trim()).split(/\r?\n/);
      const cause = lines.find((line) => /^error/i.test(line)) ?? lines.at(-1);
      if (code === 0) resolve(output.trim());
      else reject(new Error(cause || `${program} ended with ${code}`));
    });
  });
}

/** The output, or undefined if the program is missing or fails. Only a cancellation rejects. */
export async function attempt(...call: Parameters<typeof run>): Promise<string | undefined> {
  try {
    return await run(...call);
  } catch (error) {
    if (call[0].signal.aborted) throw error;
    return undefined;
  }
}
