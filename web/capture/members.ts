// What a page may use. docs/capture-reference.md describes it.

export interface FragscopeCapture {
  /**
   * Watches the canvas's next frame, and gives its `.fragscope.json`, which opens on the last draw
   * that wrote this pixel. Pixels are the drawing buffer's, from the bottom left.
   */
  at(canvas: HTMLCanvasElement | OffscreenCanvas, x: number, y: number): Promise<Blob>;
  /** Does what the button does. */
  freeze(): void;
  /** Whether the button is on show. The key works without it. */
  button: boolean;
}

declare global {
  var fragscopeCapture: FragscopeCapture;
}
