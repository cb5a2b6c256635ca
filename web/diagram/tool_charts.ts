// The tools' drawings: the steps along a ray, a claimed distance, the texels of a read, and a
// value over frames.

import type { Chart, FieldShape, MarchChart, TexelGrid } from '../api/protocol.ts';
import { make, makeSvg } from '../element/dom.ts';
import { curves } from '../element/inspect/curves.ts';
import { swatchMarkup } from '../element/markup.ts';

/** The arrow's length where the slope is 1, and the steepest slope that lengthens it. */
const ARROW_PIXELS = 40;
const STEEPEST_ARROW = 3;
const RAY_MARGIN = 8;
/** A ray is drawn to scale for this many times the way to its near miss, and the rest in a tail. */
const NEAR_MISS_ROOM = 1.6;
const TAIL_PIXELS = 64;

/**
 * How far along the ray the diagram is to scale. A ray that squeezes past something and then runs
 * on for many times as far would otherwise have its near miss drawn as one blob.
 */
function endOfScale(steps: MarchChart['steps'], start: number): number {
  const end = Math.max(...steps.map(({ along, distance }) => along + Math.max(distance, 0)));
  const [nearMiss] = steps
    .filter(({ distance }, at) => {
      const [before = 0, after = 0] = [steps[at - 1]?.distance, steps[at + 1]?.distance];
      return distance > 0 && distance < before && distance <= after;
    })
    .sort((a, b) => a.distance - b.distance);
  const reach = NEAR_MISS_ROOM * ((nearMiss?.along ?? end) - start);
  return reach > 0 && end - start > 2 * reach ? start + reach : end;
}

/**
 * The ray from the side, with a circle for the distance that each step was told is clear. Steps
 * beyond the scale's end are only dots, evenly spaced and counted.
 */
export function raySteps(
  { steps, iteration }: MarchChart,
  width: number,
  height: number,
): SVGElement {
  const start = Math.min(0, ...steps.map(({ along }) => along));
  const end = endOfScale(steps, start);
  const beyond = steps.filter(({ along }) => along > end);
  const tail = beyond.length > 0 ? TAIL_PIXELS : 0;
  const tailStart = width - RAY_MARGIN - tail;
  const scale = (tailStart - RAY_MARGIN) / (end - start || 1);
  const cy = height / 2;
  const marks = steps.map((step) => {
    const place = beyond.indexOf(step) + 1;
    const stride = place ? tail / beyond.length : Math.abs(step.distance) * scale;
    const cx = place ? tailStart + place * stride : RAY_MARGIN + (step.along - start) * scale;
    const current = step.iteration === iteration;
    // Dots shrink where the steps are short, so that they can still be told apart.
    const full = current || step === steps.at(-1);
    const r = step.overshot ? 4.5 : full ? 3 : Math.min(Math.max(stride / 3, 1), 3);
    return makeSvg(
      'g',
      {
        class: `step${step.overshot ? ' overshot' : ''}${current ? ' current' : ''}`,
        'data-iteration': step.iteration,
      },
      ...(place ? [] : [makeSvg('circle', { cx, cy, r: stride, class: 'reach' })]),
      makeSvg('circle', { cx, cy, r, class: 'dot' }),
    );
  });
  const ray = makeSvg('path', { d: `M0 ${cy}H${tail ? tailStart : width}`, class: 'axis' });
  if (tail) {
    const label = makeSvg('text', {
      x: width - 2,
      y: cy - 10,
      'text-anchor': 'end',
      fill: 'currentColor',
      stroke: 'none',
    });
    label.textContent = `${beyond.length} more`;
    marks.push(label);
  }
  return makeSvg('svg', { class: 'ray', 'aria-hidden': 'true' }, ray, ...marks);
}

export function texelGrid({ caption, cells }: TexelGrid): HTMLElement {
  const texels = cells.map(({ place, weight, value, color, inFull }) =>
    make(
      'div',
      { title: value },
      swatchMarkup(make, color),
      make('span', {}, weight),
      `at ${place}`,
      ...(inFull ? [make('code', {}, value)] : []),
    ),
  );
  return make('div', { class: 'texels' }, make('p', {}, caption), ...texels);
}

export function overFrames(plot: Chart, [first, last]: [number, number]): HTMLElement {
  const labels = [...new Set([first, last])].map((frame) => make('span', {}, `frame ${frame}`));
  return make('div', { class: 'over-frames' }, curves(plot, undefined), make('div', {}, ...labels));
}

export function claimedDistance({ center, axes, uphill, sound }: FieldShape): SVGElement {
  const circle = makeSvg('circle', {
    r: 1,
    transform: `matrix(${[...axes.flat(), ...center].join()})`,
  });
  const slope = Math.hypot(...uphill);
  const length = ARROW_PIXELS * Math.min(slope, STEEPEST_ARROW);
  const degrees = (Math.atan2(uphill[1], uphill[0]) * 180) / Math.PI;
  const arrow = makeSvg('path', {
    d: slope > 0 ? `M0 0H${length}m-7-4l7 4l-7 4` : '',
    transform: `translate(${center.join()}) rotate(${degrees})`,
  });
  return makeSvg(
    'svg',
    { class: `claim${sound ? '' : ' unsound'}`, 'aria-hidden': 'true' },
    circle,
    arrow,
  );
}
