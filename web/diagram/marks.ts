// The marks over the picture, and their copy in the loupe.

import type { Drawing, DrawnMark, Patch, SiteInScope, View } from '../api/protocol.ts';
import type { DiagramHost } from '../element/diagram_host.ts';
import { makeSvg } from '../element/dom.ts';
import { paint } from './svg.ts';

type Place = [number, number];

/** How near the pointer must come to a mark to light it. */
const REACH_PX = 6;
const BY_TOUCH = matchMedia('(pointer: coarse)');
const INSTRUMENTS = '[part="loupe"], [part="banner"], [part="legend"]';

const distance = ([ax, ay]: Place, [bx, by]: Place) => Math.hypot(ax - bx, ay - by);

function distanceToSegment(place: Place, a: Place, b: Place): number {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const share = ((place[0] - a[0]) * dx + (place[1] - a[1]) * dy) / (dx * dx + dy * dy) || 0;
  const t = Math.max(0, Math.min(share, 1));
  return distance(place, [a[0] + t * dx, a[1] + t * dy]);
}

function gapToShapes({ shapes }: DrawnMark, place: Place): number {
  const gaps = shapes.flatMap(({ points }) =>
    points.map((point, at) => distanceToSegment(place, points[at - 1] ?? point, point)),
  );
  return Math.min(...gaps);
}

/** A label wins over any shape, and a dot over the lines that meet in it. */
function gapTo(mark: DrawnMark, place: Place): number {
  const inLabel = mark.labels.some(({ center, size }) =>
    place.every((at, axis) => Math.abs(at - (center[axis] ?? 0)) <= (size[axis] ?? 0) / 2),
  );
  return inLabel ? -Infinity : gapToShapes(mark, place) - (mark.shapes[0]?.kind === 'dot' ? 4 : 0);
}

export class MarkLayer {
  readonly #host: DiagramHost;
  readonly #svg = makeSvg('svg', { class: 'marks', role: 'group', 'aria-label': 'Marks' });
  readonly #magnified = makeSvg('svg', { class: 'loupe-marks', 'aria-hidden': 'true' });
  #drawing: Drawing = { size: [0, 0], marks: [] };
  #view: View | undefined;
  #covered: Patch[] = [];
  #coveredKey = '';

  constructor(host: DiagramHost) {
    this.#host = host;
    host.stage.overlay.append(this.#svg);
    host.stage.loupe.append(this.#magnified);
  }

  /** `wanted` is false while there is nothing to ask the core for. */
  draw(view: View, wanted: boolean, pointed?: SiteInScope): void {
    this.#view = view;
    const grip: Patch[] = BY_TOUCH.matches ? [{ center: view.probe.grip, size: [28, 28] }] : [];
    this.#drawing = wanted
      ? this.#host.driver.ask('drawMarks', {
          covered: [...grip, ...this.#measureInstruments(view)],
          pointed,
        })
      : { size: [0, 0], marks: [] };
    this.#svg.classList.toggle('stale', view.probe.stale);
    this.#svg.ariaHidden = this.#drawing.marks.length > 0 ? null : 'true';
    paint(this.#svg, this.#drawing, 'picture');
    this.#magnify(view);
  }

  /** The variable whose mark is at a place on the stage. */
  variableAt(place: Place): string | null {
    const probe = this.#view?.probe;
    // What starts at the pixel, or runs through it, follows the pointer and would always be lit.
    const follows = (mark: DrawnMark) =>
      probe && !probe.pinned && gapToShapes(mark, probe.point) < 0.05;
    const [nearest] = this.#drawing.marks
      .filter((mark) => mark.variable && !follows(mark))
      .map((mark) => ({ mark, gap: gapTo(mark, place) }))
      .filter(({ gap }) => gap < REACH_PX)
      .sort((a, b) => a.gap - b.gap);
    return nearest?.mark.variable ?? null;
  }

  /** Measuring lays the page out, so it is done only when they may have moved. */
  #measureInstruments({ chosen, size, inspection }: View): Patch[] {
    const { element, loupe } = this.#host.stage;
    const key = `${[chosen?.place, chosen?.name, size, loupe.hidden, loupe.className, inspection?.overlay]}`;
    if (key === this.#coveredKey) return this.#covered;
    this.#coveredKey = key;
    return (this.#covered = [...element.querySelectorAll<HTMLElement>(INSTRUMENTS)]
      .filter(({ offsetWidth }) => offsetWidth > 0)
      .map(({ offsetLeft, offsetTop, offsetWidth, offsetHeight }) => ({
        center: [offsetLeft + offsetWidth / 2, offsetTop + offsetHeight / 2],
        size: [offsetWidth, offsetHeight],
      })));
  }

  /** Places are magnified, and the widths of lines are not. */
  #magnify({ probe }: View): void {
    const side = 9 * probe.loupePixels;
    const scale = side / (probe.loupePixels * probe.pixelSize);
    const magnify = ([x, y]: Place): Place => [
      side / 2 + scale * (x - probe.point[0]),
      side / 2 + scale * (y - probe.point[1]),
    ];
    const marks = this.#drawing.marks
      .filter((mark) => gapToShapes(mark, probe.point) < side / scale)
      .map((mark) => ({
        ...mark,
        labels: [],
        description: '',
        shapes: mark.shapes
          .filter(({ kind }) => kind !== 'head')
          .map(({ kind, points }) => ({ kind, points: points.map(magnify) })),
      }));
    this.#magnified.setAttribute('viewBox', `0 0 ${side} ${side}`);
    paint(this.#magnified, { size: [side, side], marks }, 'loupe');
  }
}
