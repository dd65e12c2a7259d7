// JSON-RPC between the host and one loading of a webview's page, over `postMessage`.

import {
  AbstractMessageReader,
  AbstractMessageWriter,
  createMessageConnection,
  NotificationType,
  NotificationType0,
  type DataCallback,
  type Disposable,
  type Message,
  type MessageConnection,
} from "vscode-jsonrpc";

import type { Handlers, ToWebview } from "./messages";
import { ProblemError, problemOf } from "./problems";

/** A reloaded page numbers its requests anew, so each message says which loading it is about. */
export interface Letter {
  loading: number;
  message: Message;
}

export const TELL = new NotificationType<ToWebview>("page/tell");
/** The page wants the app's state and its game, at first or after it has missed a change. */
export const READY = new NotificationType0("page/ready");

const MARK = new NotificationType0("link/mark");

class Reader extends AbstractMessageReader {
  deliver: DataCallback = () => undefined;

  listen(callback: DataCallback): Disposable {
    this.deliver = callback;
    return this;
  }
}

class Writer extends AbstractMessageWriter {
  constructor(private readonly post: (message: Message) => void) {
    super();
  }

  write(message: Message): Promise<void> {
    this.post(message);
    return Promise.resolve();
  }

  end(): void {}
}

export class Link {
  readonly rpc: MessageConnection;
  private readonly reader = new Reader();
  private readonly marks: (() => void)[] = [];

  constructor(
    readonly loading: number,
    post: (letter: Letter) => void,
  ) {
    const writer = new Writer((message) => post({ loading, message }));
    this.rpc = createMessageConnection(this.reader, writer);
    this.rpc.onNotification(MARK, () => this.marks.shift()?.());
    this.rpc.listen();
  }

  /** Resolves once every message received so far has reached its handler. They wait in a queue. */
  drained(): Promise<void> {
    const mark = { jsonrpc: "2.0", method: MARK.method };
    this.reader.deliver(mark);
    return new Promise((resolve) => this.marks.push(resolve));
  }

  /** On the host's side. */
  serve(handlers: Handlers): void {
    for (const [method, handle] of Object.entries(handlers)) {
      this.rpc.onRequest(method, async (params: never) => {
        try {
          return await handle(params);
        } catch (error) {
          throw new ProblemError(problemOf(error));
        }
      });
    }
  }

  receive({ loading, message }: Letter): void {
    if (loading === this.loading) this.reader.deliver(message);
  }
}
