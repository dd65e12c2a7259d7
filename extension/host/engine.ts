// Keeping an engine running: setting it up, restarting it when it dies, and saying how it stands.

import * as vscode from "vscode";
import type { MessageConnection } from "vscode-jsonrpc";

import type { EngineState } from "../protocol/messages";
import { hostProblem, problemOf } from "../protocol/problems";
import { preferencesOf } from "../protocol/settings";
import type { Preferences } from "../protocol/wire";
import { EngineConnection, type Request } from "./connection";
import type { Environment } from "./python/environment";
import { installProblem, setUpPython } from "./python/setup";
import { language, readSettings } from "./settings";

const MAX_DEATHS = 5;
const DEATHS_WINDOW = 60_000;

/** Runs for each new engine process, before any waiting request is sent to it. */
export type Greeter = (rpc: MessageConnection, request: Request) => void | Promise<void>;

const preferences = (): Preferences =>
  preferencesOf(readSettings(), language(), vscode.workspace.isTrusted);

export class Engine {
  state: EngineState = { stage: "starting", extras: "compiling", problem: null };
  private readonly changes = new vscode.EventEmitter<EngineState>();
  readonly onState = this.changes.event;
  private readonly greeters: Greeter[] = [];
  private abort = new AbortController();
  private ready: Promise<EngineConnection> | undefined;
  connection: EngineConnection | undefined;
  environment: Environment | undefined;
  private extras: Promise<void> | undefined;
  private deaths: number[] = [];

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.OutputChannel,
  ) {}

  readonly request: Request = async (method, params) =>
    (await this.start()).request(method, params);

  greet(greeter: Greeter): void {
    this.greeters.push(greeter);
  }

  start(prepare?: () => Promise<void>): Promise<EngineConnection> {
    if (!this.ready) {
      const ready = (this.ready = Promise.resolve(prepare?.()).then(() => this.launch()));
      ready.catch((error) => {
        if (this.ready === ready) this.update({ stage: "failed", problem: problemOf(error) });
      });
    }
    return this.ready;
  }

  /** Tries again whichever part of the set-up failed. */
  retry(): void {
    const { connection, environment, state } = this;
    if (state.stage === "failed") void this.setUpAgain();
    else if (state.extras !== "failed" || !connection || !environment) return;
    else if (environment.hasWheels) void this.prepareExtras(connection, environment);
    else void this.setUpAgain();
  }

  /** Looks for Python anew, and moves the open games to the new engine. */
  async setUpAgain(): Promise<void> {
    const before = this.ready;
    if (!before) return;
    this.ready = this.environment = undefined;
    await this.start(async () => {
      await Promise.allSettled([this.stop(), before]);
      this.environment = this.extras = undefined;
      this.deaths = [];
    }).catch(() => undefined);
  }

  /** Passes on the settings, and has the engine ask again for addresses and keys. */
  async configure(): Promise<void> {
    // An engine that is not up yet is told as it starts.
    await this.connection?.request("gos/configure", preferences()).catch(() => undefined);
  }

  async stop(): Promise<void> {
    const connection = this.connection;
    this.connection = undefined;
    this.abort.abort();
    await connection?.stop();
  }

  private update(change: Partial<EngineState>): void {
    this.state = { ...this.state, ...change };
    if (change.problem) this.log.appendLine(change.problem.message);
    this.changes.fire(this.state);
  }

  private async launch(): Promise<EngineConnection> {
    this.update({ stage: "starting", problem: null });
    if (!this.environment) {
      this.abort = new AbortController();
      const installing = (): void => this.update({ stage: "installing" });
      this.environment = await setUpPython(this.context, this.log, this.abort, installing);
      this.update({ stage: "starting" });
    }
    while (!this.abort.signal.aborted) {
      this.deaths = this.deaths.filter((time) => Date.now() - time < DEATHS_WINDOW);
      if (this.deaths.length >= MAX_DEATHS) break;
      const connection = await this.connect(this.environment);
      if (connection) return connection;
    }
    throw hostProblem("engine_failing");
  }

  /** Undefined if the process died before it was ready. */
  private async connect(environment: Environment): Promise<EngineConnection | undefined> {
    const connection = new EngineConnection(environment, (text) => this.log.append(text));
    this.connection = connection;
    try {
      await connection.request("gos/configure", preferences());
      for (const greeter of this.greeters) await greeter(connection.rpc, connection.request);
    } catch {
      await connection.stop();
      this.deaths.push(Date.now());
      return undefined;
    }
    void connection.ended.then(() => {
      if (this.connection !== connection) return;
      this.deaths.push(Date.now());
      this.connection = this.ready = undefined;
      void this.start();
    });
    this.update({ stage: "ready" });
    void this.prepareExtras(connection, environment);
    return connection;
  }

  private async prepareExtras(connection: EngineConnection, from: Environment): Promise<void> {
    try {
      if (!from.hasExtras) this.update({ extras: "installing", problem: null });
      await (this.extras ??= from.installExtras());
      this.update({ extras: "compiling", problem: null });
      for (;;) {
        const { share } = await connection.request("gos/compileSearch", {});
        if (share === 1) break;
        this.update({ compiled: share });
      }
      this.update({ extras: "ready" });
    } catch (error) {
      const { problem } = installProblem(error);
      // Its successor takes over.
      if (problem.code === "engine_stopped" || from !== this.environment) return;
      this.extras = undefined;
      this.update({ extras: "failed", problem });
    }
  }
}
