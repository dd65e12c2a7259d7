/** Runs each piece of work once those before it have ended, well or badly. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  add<Result>(work: () => Result | PromiseLike<Result>): Promise<Result> {
    const result = this.last.then(work);
    this.last = result.catch(() => undefined);
    return result;
  }
}
