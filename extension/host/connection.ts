// One engine process, and JSON-RPC to it. Messages are never traced, because one carries a key.

import { spawn, type ChildProcess } from "node:child_process";
import * as path from "node:path";
import {
  CancellationToken,
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
  type MessageConnection,
} from "vscode-jsonrpc/node";

import { hostProblem, refusalIn } from "../protocol/problems";
import type { Requests } from "../protocol/wire";
import type { Environment } from "./python/environment";

const TIMEOUT = 120_000;
const GRACE = 3000;
// These last as long as a search or a huge file takes.
const UNTIMED = [
  "gos/hint",
  "gos/estimate",
  "gos/review",
  "gos/analyseLive",
  "gos/reviewDeeper",
  "gos/getKataGo",
  "gos/acceptScore",
  "gos/testKataGo",
  "gos/export",
  "gos/summaries",
];

export type Request = <Method extends keyof Requests>(
  method: Method,
  params: Requests[Method]["params"],
  token?: CancellationToken,
) => Promise<Requests[Method]["result"]>;

export class EngineConnection {
  readonly rpc: MessageConnection;
  readonly ended: Promise<void>;
  private readonly child: ChildProcess;

  constructor(
    { python, variables }: Environment,
    private readonly log: (text: string) => void,
  ) {
    const child = spawn(python, ["-P", "-m", "gos_engine", "serve"], {
      cwd: path.resolve(python, "../../.."),
      env: variables,
      windowsHide: true,
    });
    this.child = child;
    log(`Engine started as process ${child.pid}.\n`);
    child.stderr.setEncoding("utf8").on("data", log);
    this.rpc = createMessageConnection(
      new StreamMessageReader(child.stdout),
      new StreamMessageWriter(child.stdin),
    );
    this.ended = new Promise<unknown>((resolve) => {
      child.on("exit", (code, signal) => resolve(signal ?? code)).on("error", resolve);
    }).then((cause) => {
      log(`Engine ended: ${String(cause)}.\n`);
      this.rpc.dispose();
    });
    this.rpc.listen();
  }

  readonly request: Request = async (method, params, token = CancellationToken.None) => {
    let timedOut = false;
    // An engine that is silent for so long is stuck, and is better restarted.
    const giveUp = (): void => {
      timedOut = true;
      this.child.kill();
    };
    const timer = UNTIMED.includes(method) ? undefined : setTimeout(giveUp, TIMEOUT);
    try {
      return await this.rpc.sendRequest<never>(method, params, token);
    } catch (error) {
      const refusal = refusalIn(error);
      if (refusal) throw refusal;
      this.log(`${method} got no answer: ${String(error)}\n`);
      throw hostProblem(timedOut ? "engine_timeout" : "engine_stopped");
    } finally {
      clearTimeout(timer);
    }
  };

  /** At the end of its input, the engine finishes its files and leaves. */
  async stop(): Promise<void> {
    const timer = setTimeout(() => this.child.kill(), GRACE);
    this.child.stdin?.end();
    await this.ended;
    clearTimeout(timer);
  }
}
