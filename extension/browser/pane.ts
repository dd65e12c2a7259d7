// One of the editor's pages, in a frame of its own.

import { type Letter, Link, READY, TELL } from "../protocol/link";
import type { Handlers, ToWebview } from "../protocol/messages";

export type PaneName = "sidebar" | "board" | "learn";

export class Pane {
  private link: Link | undefined;
  private frame: HTMLIFrameElement | undefined;
  private held: ToWebview[] | undefined = [];

  constructor(
    private readonly handlers: () => Handlers,
    /** What a page that has just loaded is told first. */
    private readonly greeting: () => Promise<ToWebview[]>,
  ) {}

  readonly attach = (frame: HTMLIFrameElement | null): void => {
    if (!frame || frame === this.frame) return;
    this.frame = frame;
    frame.addEventListener("letter", (event) => {
      const letter = JSON.parse(JSON.stringify((event as CustomEvent).detail)) as Letter;
      if (this.link?.loading !== letter.loading) {
        const post = (reply: Letter): void =>
          frame.contentWindow?.postMessage(reply, location.origin);
        this.link = new Link(letter.loading, post);
        this.link.serve(this.handlers());
        this.link.rpc.onNotification(READY, () => void this.greet());
      }
      this.link.receive(letter);
    });
  };

  /** News that a page which is not up yet will get from its greeting. */
  post(message: ToWebview): void {
    void this.link?.rpc.sendNotification(TELL, message);
  }

  /** Held back until the page is up. */
  tell(message: ToWebview): void {
    if (this.held) this.held.push(message);
    else this.post(message);
  }

  focus(): void {
    this.frame?.contentWindow?.focus();
  }

  private async greet(): Promise<void> {
    const messages = [...(await this.greeting()), ...(this.held ?? [])];
    this.held = undefined;
    for (const message of messages) this.post(message);
  }
}
