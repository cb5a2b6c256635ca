// A user's hands and eyes, over the native window or the page alike.

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { PNG } from 'pngjs';

export type Spot = [x: number, y: number];
export interface Mark {
  box: [x: number, y: number, width: number, height: number];
  text: string;
}
export type Report = Record<string, Mark | undefined>;

/** Spots are points from the top left of the workbench. Keys are named as in `Control+z`. */
export interface Device {
  report(): Promise<Report>;
  screenshot(): Promise<PNG>;
  move(spot: Spot): Promise<void>;
  button(down: boolean): Promise<void>;
  key(name: string, action: 'press' | 'down' | 'up'): Promise<void>;
  type(text: string): Promise<void>;
}

const PATIENCE_MS = 60_000;

export class Hands {
  readonly device: Device;

  constructor(device: Device) {
    this.device = device;
  }

  /** Waits until `read` gives something other than false or undefined. */
  async until<Found>(
    what: string,
    read: (report: Report) => Found | false | undefined,
  ): Promise<Found> {
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(30)) {
      const report = await this.device.report();
      const found = read(report);
      if (found !== false && found !== undefined) return found;
      const texts = Object.entries(report).map(([name, mark]) => `${name}: ${mark?.text}`);
      assert.ok(Date.now() < deadline, `never saw ${what} in\n${texts.join('\n')}`);
    }
  }

  see(name: string, text: string | RegExp = /^/): Promise<Mark> {
    const fits = (shown: string) =>
      typeof text === 'string' ? shown.trim() === text : text.test(shown);
    return this.until(`${name}: ${text}`, ({ [name]: mark }) => mark && fits(mark.text) && mark);
  }

  async seeNo(name: string): Promise<void> {
    await this.until(`the end of ${name}`, (report) => !report[name]);
  }

  /** Numbers are shown to three decimals. */
  async seeNear(name: string, expected: number): Promise<void> {
    await this.until(
      `${name} near ${expected}`,
      (report) => Math.abs(parseFloat(report[name]?.text ?? '') - expected) < 1.1e-3,
    );
  }

  /** A place in a mark's box, in fractions from its top left. */
  async spotOf(name: string, u = 0.5, v = 0.5): Promise<Spot> {
    const [x, y, width, height] = (await this.see(name)).box;
    return [Math.floor(x + u * width), Math.floor(y + v * height)];
  }

  async click(target: string | Spot): Promise<void> {
    await this.device.move(typeof target === 'string' ? await this.spotOf(target) : target);
    await this.device.button(true);
    await this.device.button(false);
  }

  async drag(from: Spot, to: Spot): Promise<void> {
    await this.device.move(from);
    await this.device.button(true);
    await this.device.move([Math.round((from[0] + to[0]) / 2), Math.round((from[1] + to[1]) / 2)]);
    await this.device.move(to);
    await this.device.button(false);
  }

  press(key: string): Promise<void> {
    return this.device.key(key, 'press');
  }

  /** Waits for the red, green and blue of the picture, by pixel from its bottom left, to satisfy `holds`. */
  async seePicture(
    what: string,
    holds: (colorAt: (x: number, y: number) => number[]) => boolean,
  ): Promise<void> {
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(100)) {
      const [left, top, , height] = (await this.see('picture', 'drawn')).box;
      const { data, width } = await this.device.screenshot();
      const offsetOf = (x: number, y: number) => 4 * ((top + height - 1 - y) * width + left + x);
      if (holds((x, y) => [...data.subarray(offsetOf(x, y), offsetOf(x, y) + 3)])) return;
      assert.ok(Date.now() < deadline, `the picture never showed ${what}`);
    }
  }
}
