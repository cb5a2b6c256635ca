// Hands the canvas's events to Dear ImGui.

import type { Core } from './core.js';

/** By the DOM's number: Dear ImGui has the right button before the middle one. */
const BUTTONS = [0, 2, 1];
const PIXELS_PER_NOTCH = 100;
const KEY_NAMES: Record<string, string> = {
  ' ': 'Space',
  '+': 'Equal',
  '=': 'Equal',
  '-': 'Minus',
  ArrowLeft: 'LeftArrow',
  ArrowRight: 'RightArrow',
  ArrowUp: 'UpArrow',
  ArrowDown: 'DownArrow',
};
/** What the browser keeps: leaving the canvas, reloading, full screen and its own tools. */
const BROWSER_KEYS = ['Tab', 'F5', 'F11', 'F12'];
const OUR_CONTROL_KEYS = ['A', 'D', 'M', 'Z', 'LeftArrow', 'RightArrow', 'UpArrow', 'DownArrow'];

function nameOf({ key, code }: KeyboardEvent): string {
  // With Shift, a digit's key is some symbol.
  if (code.startsWith('Digit')) return code.slice(5);
  return KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
}

/** `wake` is called after each event. */
export function connectInput(canvas: HTMLCanvasElement, core: Core, wake: () => void): void {
  const listen = <Name extends keyof HTMLElementEventMap>(
    name: Name,
    handle: (event: HTMLElementEventMap[Name]) => void,
  ) => {
    const listener = (event: HTMLElementEventMap[Name]) => {
      handle(event);
      wake();
    };
    canvas.addEventListener(name, listener, { passive: false });
  };
  const takeModifiers = (event: MouseEvent | KeyboardEvent) =>
    core.setModifiers(event.ctrlKey || event.metaKey, event.shiftKey);
  const takePointer = (event: PointerEvent | WheelEvent) => {
    const { left, top } = canvas.getBoundingClientRect();
    takeModifiers(event);
    const touch = 'pointerType' in event && event.pointerType === 'touch';
    core.movePointer(event.clientX - left, event.clientY - top, touch);
  };
  const releaseButtons = () => BUTTONS.forEach((button) => core.setButton(button, false));

  listen('pointermove', (event) => event.isPrimary && takePointer(event));
  listen('pointerdown', (event) => {
    const button = BUTTONS[event.button];
    if (!event.isPrimary || button === undefined) return;
    canvas.focus({ preventScroll: true });
    canvas.setPointerCapture(event.pointerId);
    takePointer(event);
    core.setButton(button, true);
  });
  listen('pointerup', (event) => event.isPrimary && releaseButtons());
  listen('pointercancel', releaseButtons);
  listen('pointerleave', (event) => event.pointerType !== 'touch' && core.losePointer());
  listen('contextmenu', (event) => event.preventDefault());
  listen('wheel', (event) => {
    // Inside an essay, the wheel scrolls the essay until the reader has clicked here.
    if (self !== top && !document.hasFocus()) return;
    event.preventDefault();
    takePointer(event);
    const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? PIXELS_PER_NOTCH : 3;
    core.turnWheel(-event.deltaX / notch, -event.deltaY / notch);
  });

  listen('focus', () => core.setFocus(true));
  listen('blur', () => core.setFocus(false));
  listen('keydown', (event) => {
    const name = nameOf(event);
    const control = event.ctrlKey || event.metaKey;
    takeModifiers(event);
    if (BROWSER_KEYS.includes(name) || (control && !OUR_CONTROL_KEYS.includes(name))) return;
    if (event.altKey && event.key.length > 1) return;
    event.preventDefault();
    core.setKey(name, true);
    // macOS sends no keyup for a key that is let go while Command is held.
    if (event.metaKey) core.setKey(name, false);
    if (!control && [...event.key].length === 1) core.type(event.key);
  });
  listen('keyup', (event) => {
    takeModifiers(event);
    core.setKey(nameOf(event), false);
  });
  document.addEventListener('paste', (event) => {
    if (core.status().typing) core.type(event.clipboardData?.getData('text') ?? '');
    wake();
  });
}
