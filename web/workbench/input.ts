// Hands the canvas's events to Dear ImGui.

import type { Core } from './connection.ts';
import { EMBEDDED } from './essay_lesson.ts';
import { shareTouches } from './touches.ts';

/** By the DOM's number. */
const BUTTONS = ['left', 'middle', 'right'] as const;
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
/** What the browser keeps: reloading, full screen and its own tools. */
const BROWSER_KEYS = ['F5', 'F11', 'F12'];
const MODIFIER_KEYS = ['Shift', 'Control', 'Alt', 'Meta'];
const OUR_CONTROL_KEYS = [
  'A',
  'B',
  'D',
  'M',
  'Y',
  'Z',
  'LeftArrow',
  'RightArrow',
  'UpArrow',
  'DownArrow',
];

function nameOf({ key, code }: KeyboardEvent): string {
  // With Shift, a digit's key is some symbol.
  if (code.startsWith('Digit')) return code.slice(5);
  if (code === 'Comma' || code === 'Period') return code;
  if (code.startsWith('Bracket')) return `${code.slice(7)}Bracket`;
  return KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
}

/** `wake` is called after each event that the workbench takes. */
export function connectInput(canvas: HTMLCanvasElement, core: Core, wake: () => void): void {
  connectPointer(canvas, core, wake);
  connectKeys(canvas, core, wake);
}

function takeModifiers(core: Core, event: MouseEvent | KeyboardEvent): void {
  core.call('setModifiers', { control: event.ctrlKey || event.metaKey, shift: event.shiftKey });
}

function connectPointer(canvas: HTMLCanvasElement, core: Core, wake: () => void): void {
  const move = (event: PointerEvent | WheelEvent) => {
    const { left, top } = canvas.getBoundingClientRect();
    takeModifiers(core, event);
    const touch = 'pointerType' in event && event.pointerType === 'touch';
    core.call('movePointer', { point: [event.clientX - left, event.clientY - top], touch });
    wake();
  };
  const press = (event: PointerEvent) => {
    const button = BUTTONS[event.button];
    if (button === undefined) return;
    canvas.focus({ preventScroll: true });
    move(event);
    core.call('setButton', { button, down: true });
  };
  const releaseButtons = () => {
    for (const button of BUTTONS) core.call('setButton', { button, down: false });
    wake();
  };
  const heldBack = EMBEDDED ? shareTouches(canvas, press) : () => false;

  canvas.addEventListener('pointermove', (event) => {
    if (event.isPrimary && !heldBack(event)) move(event);
  });
  canvas.addEventListener('pointerdown', (event) => {
    if (!event.isPrimary || heldBack(event)) return;
    canvas.setPointerCapture(event.pointerId);
    press(event);
  });
  canvas.addEventListener('pointerup', (event) => event.isPrimary && releaseButtons());
  canvas.addEventListener('pointercancel', releaseButtons);
  canvas.addEventListener('pointerleave', (event) => {
    if (event.pointerType === 'touch') return;
    core.call('losePointer');
    wake();
  });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  const turnWheel = (event: WheelEvent) => {
    // Inside an essay the wheel is the essay's, unless Ctrl is held to zoom, or the reader has
    // clicked here and points at a list that can still scroll that way.
    const scrolls = document.hasFocus() && core.call('wheelScrolls', { direction: event.deltaY });
    if (EMBEDDED && !event.ctrlKey && !event.metaKey && !scrolls) return;
    event.preventDefault();
    move(event);
    const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? PIXELS_PER_NOTCH : 3;
    core.call('turnWheel', { notches: [-event.deltaX / notch, -event.deltaY / notch] });
  };
  canvas.addEventListener('wheel', turnWheel, { passive: false });
}

/** The keys work wherever the focus is, but for what a dialog, a field or a button needs. */
function connectKeys(canvas: HTMLCanvasElement, core: Core, wake: () => void): void {
  let tabbed = false;
  const isOurs = (target: Element, name: string) => {
    // Tab goes from field to field while one is open, and otherwise leaves the canvas.
    if (target === canvas) return name !== 'Tab' || core.call('status').typing;
    if (document.querySelector('dialog[open]') || target.matches('input, textarea, select'))
      return false;
    if (name === 'Tab' || MODIFIER_KEYS.includes(name)) return false;
    return !tabbed || (name !== 'Space' && name !== 'Enter');
  };

  addEventListener('pointerdown', () => {
    tabbed = false;
    canvas.classList.remove('tabbed-to');
  });
  // With `:focus-visible`, a mouse's user would get the ring too, at the first shortcut.
  canvas.addEventListener('keyup', ({ key }) => {
    if (key !== 'Tab' || core.call('status').typing) return;
    canvas.classList.add('tabbed-to');
    frameElement?.scrollIntoView({ block: 'nearest' });
  });
  addEventListener('keydown', (event) => {
    const name = nameOf(event);
    const control = event.ctrlKey || event.metaKey;
    tabbed ||= name === 'Tab';
    if (!isOurs(event.target as Element, name)) return;
    takeModifiers(core, event);
    wake();
    if (BROWSER_KEYS.includes(name) || (control && !OUR_CONTROL_KEYS.includes(name))) return;
    if (event.altKey && event.key.length > 1) return;
    event.preventDefault();
    canvas.focus({ preventScroll: true });
    core.call('setKey', { name, down: true });
    // macOS sends no keyup for a key that is let go while Command is held.
    if (event.metaKey) core.call('setKey', { name, down: false });
    if (!control && [...event.key].length === 1) core.call('type', { text: event.key });
  });
  canvas.addEventListener('keyup', (event) => {
    takeModifiers(core, event);
    core.call('setKey', { name: nameOf(event), down: false });
    wake();
  });
  document.addEventListener('paste', (event) => {
    if (core.call('status').typing)
      core.call('type', { text: event.clipboardData?.getData('text') ?? '' });
    wake();
  });
}
