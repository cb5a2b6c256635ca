// Everything is built as nodes, never as markup, so a shader's text cannot become any.

import type { Picture } from '../api/protocol.ts';

type Child = Node | string;

type Attributes = Record<string, string | number>;

function filled<Made extends HTMLElement | SVGElement>(
  element: Made,
  attributes: Attributes,
  children: Child[],
): Made {
  for (const [name, value] of Object.entries(attributes)) {
    // A content security policy refuses the attribute, but not the same styles set by a script.
    if (name === 'style') element.style.cssText = `${value}`;
    else element.setAttribute(name, `${value}`);
  }
  element.append(...children);
  return element;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function makeSvg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** An element that the page is known to have. */
export function part<Found extends HTMLElement>(selector: string): Found {
  return document.querySelector(selector) as Found;
}

const ICONS = {
  play: 'M5 3v10l8-5z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  close: 'M4 4l8 8M12 4l-8 8',
  plus: 'M3.5 8h9M8 3.5v9',
  minus: 'M3.5 8h9',
  more: 'M3 8h.5M7.75 8h.5M12.5 8h.5',
  histogram: 'M3 13V9.5M6.3 13V3M9.7 13V6.5M13 13v-2',
  pin: 'M5.5 2.5h5M6.5 2.5v4l-2 3h7l-2-3v-4M8 9.5v4',
};

export function icon(name: keyof typeof ICONS): SVGElement {
  return iconOf(ICONS[name]);
}

/** `path` is drawn on a grid of 16 by 16. */
export function iconOf(path: string): SVGElement {
  return makeSvg(
    'svg',
    { viewBox: '0 0 16 16', 'aria-hidden': 'true' },
    makeSvg('path', { d: path }),
  );
}

/** `title` also names a button that has only an icon. */
export function button(title: string, press: () => void, ...content: Child[]): HTMLButtonElement {
  const element = make('button', { type: 'button', title }, ...content);
  if (!element.textContent) element.ariaLabel = title;
  element.addEventListener('click', press);
  return element;
}

export function setText(node: Node, text: string): void {
  if (node.textContent === text) return;
  // A text node that is kept is laid out again more quickly than a new one.
  const only = text && node.firstChild === node.lastChild && node.firstChild;
  (only instanceof Text ? only : node).textContent = text;
}

/** The core's sentences put names in backticks. */
export function sentence(text: string): Child[] {
  return text.split('`').map((piece, index) => (index % 2 ? make('code', {}, piece) : piece));
}

/** Of characters `from` to `to` of an element's text. */
export function rangeOf(element: Node, from: number, to: number): Range {
  const range = new Range();
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let passed = 0; passed < to && texts.nextNode();) {
    const text = texts.currentNode as Text;
    if (from >= passed) range.setStart(text, Math.min(from - passed, text.length));
    range.setEnd(text, Math.min(to - passed, text.length));
    passed += text.length;
  }
  return range;
}

export function place(element: HTMLElement, [x, y]: [number, number]): void {
  element.style.translate = `${x}px ${y}px`;
}

/** Returns a function that calls `render` only when its argument differs from the last one. */
export function whenChanged<Content>(render: (content: Content) => void) {
  let last: string | undefined;
  return (content: Content) => {
    const key = JSON.stringify([content]);
    if (key !== last) render(content);
    last = key;
  };
}

/** Replaces the children, and leaves the focus on the control that takes the focused one's place. */
export function refill(element: HTMLElement, children: Child[]): void {
  const controls = () => [...element.querySelectorAll<HTMLElement>('button, select')];
  const focused = controls().findIndex((control) => control.matches(':focus'));
  element.replaceChildren(...children);
  controls()[focused]?.focus({ preventScroll: true });
}

/** Gives the canvas the picture's size too. */
export function putPicture(canvas: HTMLCanvasElement, { width, height, rgba }: Picture): void {
  Object.assign(canvas, { width, height });
  canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(rgba), width), 0, 0);
}
