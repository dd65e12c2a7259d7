// The engine over a WebSocket, which is made again whenever it is lost.

import { CancellationToken, type Message } from "vscode-jsonrpc";

import { Link } from "../protocol/link";
import { hostProblem, problemOf, refusalIn } from "../protocol/problems";
import type { Entered, Problem, Requests } from "../protocol/wire";

const PING_MS = 10_000;
const RETRY_MS = 1500;
/** Trying again would change nothing, or would push another screen out. */
const FINAL = ["no_such_link", "not_the_owner", "too_many"];

export interface Events {
  entered(entered: Entered): Promise<void>;
  heard(method: string, params: unknown): void;
  lost(why: Problem, final: boolean): void;
}

export class Socket {
  private link: Link | undefined;
  private probe = (): void => undefined;

  constructor(
    private key: string,
    private readonly events: Events,
  ) {
    // A phone that wakes may hold a connection that has long been dead.
    document.addEventListener("visibilitychange", () => document.hidden || this.probe());
  }

  readonly request = async <Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]["params"],
    token = CancellationToken.None,
  ): Promise<Requests[Method]["result"]> => {
    if (!this.link) throw hostProblem("disconnected");
    return this.link.rpc.sendRequest<never>(method, params, token).catch((error: unknown) => {
      throw refusalIn(error) ?? hostProblem("disconnected");
    });
  };

  connect(): void {
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    const link = new Link(0, ({ message }) => socket.send(JSON.stringify(message)));
    let silence: ReturnType<typeof setTimeout> | undefined;
    const end = (why = hostProblem("disconnected").problem): void => {
      if (!socket.onclose) return;
      socket.onclose = socket.onmessage = socket.onopen = null;
      socket.close();
      clearInterval(pinging);
      this.link = undefined;
      // The last answers may still be waiting their turn.
      void link.drained().then(() => link.rpc.dispose());
      this.events.lost(why, FINAL.includes(why.code));
      if (!FINAL.includes(why.code)) setTimeout(() => this.connect(), RETRY_MS);
    };
    this.probe = (): void => {
      silence ??= setTimeout(end, PING_MS);
      if (this.link === link) link.rpc.sendRequest("gos/ping", {}).catch(() => undefined);
    };
    const pinging = setInterval(this.probe, PING_MS);
    link.rpc.onNotification((method, params) =>
      method === "gos/dismissed" ? end(params as Problem) : this.events.heard(method, params),
    );
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      clearTimeout(silence);
      silence = undefined;
      link.receive({ loading: 0, message: JSON.parse(data) as Message });
    };
    socket.onclose = () => void link.drained().then(() => setTimeout(end));
    socket.onopen = async () => {
      try {
        const entered = await link.rpc.sendRequest<Entered>("gos/enter", { key: this.key });
        [this.key, this.link] = [entered.key || this.key, link];
        await this.events.entered(entered);
      } catch (error) {
        end(problemOf(refusalIn(error) ?? error));
      }
    };
  }
}
