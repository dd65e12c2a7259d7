// Drives the board panel as a player does, with the real mouse.

import { expect, type FrameLocator, type Locator, type Page } from "@playwright/test";

import type { ViewName } from "../../extension/protocol/messages";
import type { Point } from "../../extension/protocol/wire";
import type { CrystalLayout } from "../../extension/webview/board/geometry/crystal";
import type { Layout } from "../../extension/webview/board/geometry/layout";
import type { Mark, Scene } from "../../extension/webview/board/paint/scene";

type DrawnCanvas = HTMLCanvasElement & { layout: Layout; scene: Scene };

export class Board {
  readonly panel: Locator;
  readonly canvas: Locator;
  /** "Black to play", who is thinking, or the result. */
  readonly turn: Locator;
  /** Why a move was refused. */
  readonly refusal: Locator;
  /** The bar that ends a game. */
  readonly result: Locator;
  /** What a screen reader hears: "Move 3: Black 2,5,8. Captures 1. White to play". */
  readonly announcement: Locator;
  /** The point under the pointer, with its group. */
  readonly readout: Locator;
  readonly zoom: Locator;

  constructor(readonly frame: FrameLocator | Page) {
    this.panel = frame.locator(".panel");
    this.canvas = frame.locator(".stage canvas");
    this.turn = frame.locator(".turn").first();
    this.refusal = frame.locator(".refusal");
    this.result = frame.locator(".result");
    this.announcement = frame.locator(".announce-move");
    this.readout = frame.locator(".readout");
    this.zoom = frame.locator(".zoom-bar input");
  }

  button(name: string): Locator {
    return this.frame.getByRole("button", { name, exact: true });
  }

  track(axis: number): Locator {
    return this.frame.locator(`.track[data-axis="${axis}"]`);
  }

  async showView(name: ViewName): Promise<void> {
    await this.frame.locator(`[role=tab][data-view="${name}"]`).click();
    await this.expectView(name);
  }

  async expectView(name: ViewName): Promise<void> {
    await expect(this.panel).toHaveAttribute("data-view", name);
  }

  /** Where a point is drawn, in CSS pixels on the canvas. Null if it is off the slice. */
  placeOf(point: Point): Promise<{ x: number; y: number } | null> {
    return this.canvas.evaluate(({ layout }: DrawnCanvas, wanted) => {
      const spot = layout.place(wanted);
      return spot && { x: spot.x / layout.screen.ratio, y: spot.y / layout.screen.ratio };
    }, point);
  }

  /** The open points and their names, in the Crystal view. */
  crystal(): Promise<CrystalLayout["sheet"]["crystal"]> {
    return this.canvas.evaluate(
      ({ layout }: DrawnCanvas) => (layout as CrystalLayout).sheet.crystal,
    );
  }

  /** Presses keys, which are given with spaces between them. */
  async press(keys: string): Promise<void> {
    for (const key of keys.split(" ")) await this.canvas.page().keyboard.press(key);
  }

  /** Clicks the navigator's tracks until the slice runs through the point. */
  async showSlice(point: Point): Promise<void> {
    for (const [axis, value] of point.entries()) {
      const notch = this.track(axis).locator(`[data-at="${value}"]:not(.current)`);
      if (await notch.count()) await notch.click();
    }
  }

  private async reach(point: Point): Promise<{ x: number; y: number }> {
    if (!(await this.placeOf(point))) await this.showSlice(point);
    const position = await this.placeOf(point);
    if (!position) throw new Error(`${point.join()} is not on show`);
    return position;
  }

  async hover(point: Point): Promise<void> {
    await this.canvas.hover({ position: await this.reach(point) });
  }

  /** Does not wait for the move, which may be refused. */
  async click(point: Point, options: Parameters<Locator["click"]>[0] = {}): Promise<void> {
    await this.canvas.click({ ...options, position: await this.reach(point) });
  }

  /** Clicks each point in turn, and waits for its move. */
  async play(...points: Point[]): Promise<void> {
    for (const point of points) {
      await expect(this.frame.locator(".status-bar .pass")).toBeEnabled();
      const before = await this.announcement.textContent();
      await this.click(point);
      await expect(this.announcement).not.toHaveText(before ?? "");
    }
  }

  async drag(from: Point, right: number, down: number): Promise<void> {
    const { mouse } = this.canvas.page();
    const box = (await this.canvas.boundingBox())!;
    const { x, y } = await this.reach(from);
    await this.hover(from);
    await mouse.down();
    await mouse.move(box.x + x + right, box.y + y + down, { steps: 3 });
    await mouse.up();
  }

  /** Drags from one point to another, as for an arrow or a region. */
  async span(from: Point, to: Point): Promise<void> {
    const [start, end] = [await this.reach(from), await this.reach(to)];
    await this.drag(from, end.x - start.x, end.y - start.y);
  }

  /** The marks that are drawn, of one kind. */
  marks<Kind extends Mark["kind"]>(kind: Kind): Promise<(Mark & { kind: Kind })[]> {
    return this.canvas.evaluate(
      ({ scene }: DrawnCanvas, wanted) => scene.marks.filter((mark) => mark.kind === wanted),
      kind as string,
    ) as Promise<(Mark & { kind: Kind })[]>;
  }

  /** The canvas's bottom right corner, where the 3D view has its axis indicator, as an image. */
  corner(): Promise<string> {
    return this.canvas.evaluate(async (canvas: DrawnCanvas) => {
      await new Promise(requestAnimationFrame);
      const side = Math.round(84 * canvas.layout.screen.ratio);
      const copy = Object.assign(document.createElement("canvas"), { width: side, height: side });
      copy.getContext("2d")!.drawImage(canvas, side - canvas.width, side - canvas.height);
      return copy.toDataURL();
    });
  }

  /** The colour drawn at a point, read from the canvas: 1, -1, or 0 for none. */
  async colorAt(point: Point): Promise<number> {
    await this.reach(point);
    return this.canvas.evaluate(async (canvas: DrawnCanvas, wanted) => {
      await new Promise(requestAnimationFrame);
      const { x, y } = canvas.layout.place(wanted)!;
      // Clear of the lines and of the last move's ring.
      const [right, down] = [0.28, 0.66].map((share) => share * canvas.layout.radius);
      const [red, , blue] = canvas.getContext("2d")!.getImageData(x - right!, y - down!, 1, 1).data;
      return Math.abs(red! - blue!) > 25 ? 0 : red! < 128 ? 1 : -1;
    }, point);
  }
}
