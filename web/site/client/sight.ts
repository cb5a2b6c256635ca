// Keeps a link's sentence on the screen together with the picture that it changes. Where scrolling
// cannot show both, the figure floats at the screen's edge, cropped to its picture.

import { button, make } from '../../element/dom.ts';
import type { FragScope } from '../../element/element.ts';
import { type Action, liveText, type LiveValue } from '../reference.ts';
import { type Extent, passageOf, wordsAround } from './passage.ts';
import type { Scene } from './scene.ts';

const GAP_PX = 8;
const STRIP_PX = 44;
/** Narrower than this, a figure puts its code under its picture, and the text has no margins. */
const STACKED_WIDTH_PX = 820;
const LEAST_PANEL_PX = 300;
/** With this share of the picture in sight, the reader can see what a link did. */
const ENOUGH = 0.8;
const ENOUGH_BESIDE_CODE = 0.55;
/** Of the screen's height, what a floating figure leaves to the text at least. */
const TEXT_SHARE = 0.36;

interface Floating {
  figure: FragScope;
  atTop: boolean;
  /** Aborting it puts the figure back. */
  end: AbortController;
}

let floating: Floating | undefined;
/** Aborting it takes away what the last link put on the screen. */
let lastShown: AbortController | undefined;

function partOf(figure: FragScope, name: string): Element | undefined {
  const part = figure.shadowRoot?.querySelector(`[part~="${name}"]`);
  return part?.clientHeight ? part : undefined;
}

function pictureOf(figure: FragScope): DOMRect {
  return (partOf(figure, 'stage') ?? figure).getBoundingClientRect();
}

/** A link to a pixel is about that pixel's diagram, if the figure draws one. */
function diagramOf(figure: FragScope, action: Action): Element | undefined {
  const hasDiagram = /^(ray|plot)\b/.test(figure.getAttribute('tool') ?? '');
  return action.pixel && hasDiagram ? partOf(figure, 'tool') : undefined;
}

/** The shortest scroll that brings `extent` between `top` and `bottom`. */
function scrollFor(extent: Extent, top: number, bottom: number): number {
  return Math.min(Math.max(0, extent.bottom - bottom), extent.top - top);
}

function shareInSight({ top, bottom }: Extent, scroll = 0): number {
  const seen = Math.min(bottom - scroll, innerHeight) - Math.max(top - scroll, 0);
  return seen / Math.min(bottom - top, innerHeight);
}

/** Undefined if the picture and the words cannot both be in sight, above `floor`. */
function scrollForBoth(
  link: HTMLElement,
  figure: FragScope,
  floor: number,
  diagram?: Element,
): number | undefined {
  const words = wordsAround(link, TEXT_SHARE * innerHeight);
  const picture = pictureOf(figure);
  const wanted = shareInSight(picture) >= ENOUGH ? 0 : scrollFor(picture, 0, floor);
  const moved = { top: words.top - wanted, bottom: words.bottom - wanted };
  const scroll = wanted + scrollFor(moved, GAP_PX, floor - GAP_PX);
  const share = shareInSight(picture, scroll);
  // A stacked figure's picture sticks, and so covers its diagram.
  if (figure.clientWidth < STACKED_WIDTH_PX)
    return share >= ENOUGH && !diagram ? scroll : undefined;
  // Beside the picture there is code, which floating would leave behind.
  const shown = diagram ? shareInSight(diagram.getBoundingClientRect(), scroll) : share;
  return shown >= ENOUGH_BESIDE_CODE ? scroll : undefined;
}

/** The value that the link is about, and the ways out. */
function makeStrip(figure: FragScope, subject: LiveValue | undefined, end: AbortController) {
  const value = make('span', { class: 'value' });
  const update = () =>
    subject && (value.textContent = liveText(figure.read(subject.name), subject));
  figure.addEventListener('probe', update, end);
  update();
  const visit = () => {
    end.abort();
    figure.scrollIntoView();
  };
  const component = subject?.component === undefined ? '' : `.${'xyzw'[subject.component]}`;
  const name = make('span', { class: 'name' }, `${subject?.name}${component}`);
  return make(
    'div',
    { class: 'strip' },
    subject ? make('code', { class: 'live' }, name, value) : '',
    button('Scroll to the whole figure', visit, 'Go to figure'),
    button('Close this (Escape)', () => end.abort(), 'Close'),
  );
}

/** Returns what stands in the figure's place, and how much of the screen's height is covered. */
function float({ figure, atTop, end }: Floating, link: HTMLElement, action: Action) {
  const frame = figure.parentElement as HTMLElement;
  const { width, height } = frame.getBoundingClientRect();
  const diagram = width < STACKED_WIDTH_PX ? diagramOf(figure, action) : undefined;

  // A copy of the still keeps the figure's room, so that the text does not move.
  const standIn = make('div', { class: 'frame stand-in' });
  standIn.append(frame.querySelector('.still')?.cloneNode(true) ?? '');
  standIn.style.height = `${height}px`;
  standIn.addEventListener('click', () => end.abort());
  // The frame keeps its size, since the picture's size is part of the figure's values.
  frame.style.cssText = `width:${width}px;${diagram ? '' : `height:${height}px`}`;
  frame.classList.add('floating');
  frame.classList.toggle('with-diagram', !!diagram);
  frame.before(standIn);

  const [box, picture] = [frame.getBoundingClientRect(), pictureOf(figure)];
  const bottom = diagram?.getBoundingClientRect().bottom ?? picture.bottom;
  const crop = [picture.top - box.top, box.right - picture.right, box.bottom - bottom];
  const screenWidth = document.documentElement.clientWidth;
  // On a wide screen it stands in the margin, clear of the text.
  const margin = screenWidth - passageOf(link).getBoundingClientRect().right - GAP_PX;
  const panelWidth =
    screenWidth < STACKED_WIDTH_PX
      ? screenWidth
      : Math.min(Math.max(margin, LEAST_PANEL_PX), picture.width);
  const room = (1 - TEXT_SHARE) * innerHeight - STRIP_PX;
  const scale = Math.min(1, panelWidth / picture.width, room / (bottom - picture.top));
  const shown = { width: scale * picture.width, height: scale * (bottom - picture.top) };
  const strip = makeStrip(figure, action.subject, end);
  const panel = make('div', { class: `float-panel ${atTop ? 'top' : 'bottom'}` }, strip);
  panel.style.cssText = `width:${panelWidth}px;height:${shown.height + STRIP_PX}px`;
  frame.after(panel);
  const left = screenWidth - (panelWidth + shown.width) / 2 - scale * (picture.left - box.left);
  const top = -scale * (picture.top - box.top);
  Object.assign(frame.style, {
    clipPath: `inset(${[...crop, picture.left - box.left].join('px ')}px)`,
    // A phone's toolbar comes and goes, and takes the screen's bottom edge with it.
    top: atTop ? `${top}px` : `calc(100% + ${top - shown.height}px)`,
    left: `${left}px`,
    scale: `${scale}`,
  });

  end.signal.addEventListener('abort', () => {
    frame.classList.remove('floating', 'with-diagram');
    frame.removeAttribute('style');
    for (const part of [standIn, panel]) part.remove();
  });
  return { standIn, covered: shown.height + STRIP_PX };
}

/** The strip alone, for a value whose line is far down the page or behind the sticky picture. */
function showValue(figure: FragScope, subject: LiveValue, end: AbortController): void {
  const panel = make('div', { class: 'float-panel bottom' }, makeStrip(figure, subject, end));
  panel.style.width = '100%';
  figure.parentElement?.after(panel);
  end.signal.addEventListener('abort', () => panel.remove());
}

/** The figure goes back when the reader moves on from the link, or comes to the figure's place. */
function endWhenDone(link: HTMLElement, end: AbortController, standIn?: HTMLElement): void {
  const width = innerWidth;
  const away = standIn && shareInSight(standIn.getBoundingClientRect()) < ENOUGH;
  const look = () => {
    const { top, bottom } = link.getBoundingClientRect();
    const arrived = away && shareInSight(standIn.getBoundingClientRect()) >= ENOUGH;
    if (bottom < 0 || top > innerHeight || arrived || innerWidth !== width) end.abort();
  };
  for (const type of ['scroll', 'resize']) addEventListener(type, look, end);
  addEventListener('beforeprint', () => end.abort(), end);
  addEventListener('keydown', ({ key }) => key === 'Escape' && end.abort(), end);
}

export function showTogether(
  link: HTMLElement,
  figure: FragScope,
  action: Action,
  scene?: Scene,
): void {
  const before = floating?.figure === figure && !floating.end.signal.aborted ? floating : undefined;
  lastShown?.abort();
  const end = (lastShown = new AbortController());
  const diagram = diagramOf(figure, action);
  const subject = figure.clientWidth < STACKED_WIDTH_PX ? action.subject : undefined;
  const floor = innerHeight - (subject ? STRIP_PX : 0);
  // A figure that floats already, or that sticks, stays where the reader is watching it.
  const sticks = scene?.holds(link) && !diagram && shareInSight(pictureOf(figure)) >= ENOUGH;
  if (scene && sticks) {
    const top = scene.cover + GAP_PX;
    scrollBy({ top: scrollFor(wordsAround(link, floor - top), top, floor) });
    if (!subject || !scene.cover || link.closest('.steps')) return;
    showValue(figure, subject, end);
    return endWhenDone(link, end);
  }
  const scroll = before && !diagram ? undefined : scrollForBoth(link, figure, floor, diagram);
  if (scroll !== undefined) {
    scrollBy({ top: scroll });
    if (!subject) return;
    showValue(figure, subject, end);
    return endWhenDone(link, end);
  }

  const atTop = before?.atTop ?? link.getBoundingClientRect().top > innerHeight / 2;
  floating = { figure, atTop, end };
  const { standIn, covered } = float(floating, link, action);
  const top = GAP_PX + (atTop ? covered : 0);
  const bottom = innerHeight - GAP_PX - (atTop ? 0 : covered);
  scrollBy({ top: scrollFor(wordsAround(link, bottom - top), top, bottom) });
  endWhenDone(link, end, standIn);
}
