// Whether a document has unsaved edits, and whether VS Code can tell.
//
// VS Code calls a document clean when its undo stack is as deep as at the last save. That is wrong
// once no amount of undoing leads back to the file, and then it must be told so.

export class Steps {
  /** Rises whenever the engine loses its undo history. VS Code keeps the older steps. */
  era = 0;
  private depth = 0;
  /** The depth at which the record equals the file, if there still is one. */
  private saved: number | undefined = 0;
  private astray = false;

  get dirty(): boolean {
    return this.depth !== this.saved;
  }

  /** There are unsaved edits, which VS Code's count may miss. */
  get miscounted(): boolean {
    return this.dirty && (this.astray || this.saved === undefined);
  }

  add(): void {
    if (this.saved !== undefined && this.saved > this.depth) this.saved = undefined;
    this.depth += 1;
  }

  move(by: 1 | -1): void {
    this.depth += by;
  }

  /** VS Code's count has moved without the record, or the other way round. */
  stray(): void {
    this.astray = true;
  }

  /** The engine has read the file, or else a draft of it. */
  read(from: "file" | "draft"): void {
    this.era += 1;
    this.depth = 0;
    this.saved = from === "file" ? 0 : undefined;
  }

  /** After a save or a revert, which VS Code knows of. */
  agree(): void {
    this.saved = this.depth;
    this.astray = false;
  }
}
