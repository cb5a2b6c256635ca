// The picture, and what marks it: crosshair, loupe and handles.

import type { PointerPhase, Resize, View } from '../api/protocol.ts';
import { make, place, whenChanged } from './dom.ts';
import type { Driver, Pane } from './pane.ts';

/** The loupe moves aside when the probe comes this near to its corner. */
const LOUPE_CLEARANCE = 130;
/** From this size a pixel can be seen without a loupe. */
const PLAIN_PIXEL_SIZE = 7;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** To whole device pixels, and where the ratio allows, to whole CSS pixels. */
function snap(length: number): number {
  const steps = Number.isInteger(devicePixelRatio) ? 1 : devicePixelRatio;
  return Math.round(length * steps) / steps;
}

export class Stage implements Pane {
  readonly picture = make('canvas', {
    part: 'picture',
    tabindex: 0,
    role: 'img',
    width: 1,
    height: 1,
  });
  /** For marks of other panes. It covers the stage and lets the pointer through. */
  readonly overlay = make('div', { class: 'overlay' });
  readonly #crosshair = make('div', { part: 'crosshair' });
  readonly #grip = make('div', { class: 'grip', part: 'grip' });
  readonly #magnified = make('canvas', { 'aria-hidden': 'true' });
  readonly loupe = make('div', { part: 'loupe' }, this.#magnified);
  readonly #poster = make('slot', { name: 'poster' });
  readonly #handles = make('div');
  readonly #progress = make('div', { class: 'progress' });
  readonly element = make(
    'div',
    { part: 'stage' },
    this.picture,
    this.#poster,
    this.overlay,
    this.loupe,
    this.#grip,
    this.#handles,
    this.#crosshair,
    this.#progress,
  );
  readonly #driver: Driver;
  #pictures = 0;

  constructor(driver: Driver) {
    this.#driver = driver;
    for (const phase of ['down', 'move', 'up', 'cancel'] as const)
      this.element.addEventListener(`pointer${phase}`, (event) => this.#onPointer(phase, event));
    this.#poster.addEventListener('slotchange', () =>
      this.element.classList.toggle('postered', this.#poster.assignedNodes().length > 0),
    );
    this.element.addEventListener('wheel', (event) => this.#onWheel(event), { passive: false });
    // Some browsers would take two fingers for a scroll or for zooming the page.
    this.element.addEventListener(
      'touchmove',
      // eslint-disable-next-line browsers/oldest -- A browser that lacks these sends no touches.
      (event) => event.targetTouches.length > 1 && event.cancelable && event.preventDefault(),
      { passive: false },
    );
  }

  get drawn(): boolean {
    return this.#pictures > 0;
  }

  notePicture(): void {
    this.#pictures++;
    this.element.classList.add('drawn');
  }

  render(view: View): void {
    const { probe, origin, size } = view;
    Object.assign(this.picture.style, {
      left: `${origin[0]}px`,
      top: `${origin[1]}px`,
      width: `${size[0]}px`,
      height: `${size[1]}px`,
    });
    const classes = this.element.classList;
    classes.toggle('empty', !view.hasShader);
    classes.toggle('sets-mouse', view.dragSetsMouse);
    classes.toggle('drawing', view.progress < 1);
    if (this.drawn && !view.partial) classes.add('completed');
    this.#progress.style.scale = `${view.progress} 1`;

    place(this.#crosshair, probe.point);
    this.#crosshair.style.setProperty('--pixel', `${probe.pixelSize}px`);
    this.#crosshair.classList.toggle('pinned', probe.pinned);
    place(this.#grip, probe.grip);
    this.#grip.classList.toggle('above', probe.grip[1] < probe.point[1]);

    const [width, height] = [2 * origin[0] + size[0], 2 * origin[1] + size[1]];
    const crowded =
      probe.point[0] > width - LOUPE_CLEARANCE && probe.point[1] > height - LOUPE_CLEARANCE;
    this.loupe.classList.toggle('aside', crowded);
    this.loupe.hidden = view.partial || probe.pixelSize >= PLAIN_PIXEL_SIZE;
    // While buffers play it keeps to the probed frame, as the values do.
    const probed = view.playing ? view.frames?.probed : undefined;
    this.#magnify([probe.x, probe.y, probe.loupePixels, probed ?? -this.#pictures]);

    this.#makeHandles(view.handles.map(({ uniform, label }) => ({ uniform, label })));
    view.handles.forEach(({ point }, index) =>
      place(this.#handles.children[index] as HTMLElement, point),
    );
  }

  readonly #magnify = whenChanged(([x, y, side]: [number, number, number, pictures: number]) => {
    this.#magnified.width = this.#magnified.height = side;
    this.loupe.style.setProperty('--side', `${side}`);
    const reach = (side - 1) / 2;
    const row = this.picture.height - 1 - y;
    if (this.drawn)
      this.#magnified.getContext('2d')?.drawImage(this.picture, reach - x, reach - row);
  });

  readonly #makeHandles = whenChanged((handles: { uniform: string; label: string }[]) => {
    const made = handles.map(({ uniform, label }) => {
      const handle = make(
        'button',
        { type: 'button', part: 'handle', 'data-uniform': uniform },
        make('span', {}, label),
      );
      handle.ariaLabel = `Point ${label || uniform}. The arrow keys move it.`;
      handle.addEventListener('keydown', (event) => {
        const arrow = ARROWS[event.key];
        if (!arrow) return;
        const step = event.shiftKey ? 20 : 2;
        this.#driver.act('nudgeHandle', { uniform, offset: [arrow[0] * step, arrow[1] * step] });
        event.preventDefault();
      });
      return handle;
    });
    this.#handles.replaceChildren(...made);
  });

  /** The width, height and pixel ratio that give one device pixel to a shader pixel. */
  measure(): Resize {
    const { box, scale } = this.#align();
    return {
      width: snap(box.width) / scale,
      height: snap(box.height) / scale,
      pixelRatio: devicePixelRatio * scale,
    };
  }

  /**
   * A browser paints a box that lies between pixels on the nearest ones. Moving the picture there
   * ourselves makes it lie where it is measured to. `scale` is that of transforms around the figure.
   */
  #align() {
    const box = this.element.getBoundingClientRect();
    const ratio = box.width / parseFloat(getComputedStyle(this.element).width);
    const scale = Math.abs(ratio - 1) > 0.001 && ratio > 0 ? ratio : 1;
    const shift = (onPage: number) => (scale === 1 ? snap(onPage) - onPage : 0);
    const [x, y] = [shift(box.left + scrollX), shift(box.top + scrollY)];
    this.element.style.setProperty('--shift', `${y.toFixed(3)}px 0 0 ${x.toFixed(3)}px`);
    return { box, scale, left: box.left + x, top: box.top + y };
  }

  /** Where on the stage an event happened. */
  pointOf(event: MouseEvent): [number, number] {
    const { left, top, scale } = this.#align();
    return [(event.clientX - left) / scale, (event.clientY - top) / scale];
  }

  #onPointer(phase: PointerPhase, event: PointerEvent): void {
    const touch = event.pointerType === 'touch';
    const target = event.target as Element;
    if (event.type === 'pointerdown') {
      if (event.button !== 0 || target.closest('button:not([part="handle"])')) return;
      this.element.classList.toggle('touched', touch);
      if (event.isTrusted && !touch) this.element.setPointerCapture(event.pointerId);
    }
    // These are the places whose `touch-action` is `none`.
    const held = !!target.closest('.grip, [part="handle"], .sets-mouse');
    if (event.type === 'pointerup' || event.type === 'pointercancel')
      this.element.classList.toggle('in-hand', touch && target === this.#grip);
    const mayScroll = touch && !held;
    const unfocused = !this.element.closest('.figure:focus-within');
    const point = this.pointOf(event);
    this.#driver.act('pointer', { phase, id: event.pointerId, point, touch, mayScroll, unfocused });
  }

  /** A plain wheel scrolls the page. A trackpad's pinch arrives as a wheel with Ctrl. */
  #onWheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const distance = Math.max(-30, Math.min(30, event.deltaY * (event.deltaMode ? 16 : 1)));
    this.#driver.act('zoom', { factor: Math.exp(-distance / 100), about: this.pointOf(event) });
  }
}
