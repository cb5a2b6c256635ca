// Small drawings: curves, the steps along a ray, and a claimed distance.

import { type FieldShape, type March, type Plot, PLOT_HEIGHT } from './protocol.ts';

/** The arrow's length where the slope is 1, and the steepest slope that lengthens it. */
const ARROW_PIXELS = 40;
const STEEPEST_ARROW = 3;
const RAY_MARGIN = 8;

function shape(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: Element[]
): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** It stretches to its box. `at` is the point to mark. */
export function curves({ curves: all, zero }: Plot, at: number | undefined): SVGElement {
  const last = Math.max(1, (all[0]?.length ?? 0) - 1);
  const paths = all.map((heights, component) => {
    // A lone point is a stroke of no length, which its round cap makes a dot.
    const steps = heights.map((height, x) =>
      height === null ? '' : `${(heights[x - 1] ?? null) === null ? 'M' : 'L'}${x} ${-height}h0`,
    );
    return shape('path', { d: steps.join(''), class: all.length > 1 ? `curve${component}` : '' });
  });
  if (zero !== undefined) paths.unshift(shape('path', { d: `M0 ${-zero}H${last}`, class: 'axis' }));
  if (at !== undefined)
    paths.push(shape('path', { d: `M${at} 0V${-PLOT_HEIGHT}`, class: 'cursor' }));
  const viewBox = `0 ${-PLOT_HEIGHT} ${last} ${PLOT_HEIGHT}`;
  return shape(
    'svg',
    { class: 'curves', viewBox, preserveAspectRatio: 'none', 'aria-hidden': 'true' },
    ...paths,
  );
}

/** The ray from the side, with a circle for the distance that each step was told is clear. */
export function raySteps({ steps, iteration }: March, width: number, height: number): SVGElement {
  const start = Math.min(0, ...steps.map(({ along }) => along));
  const end = Math.max(...steps.map(({ along, distance }) => along + Math.max(distance, 0)));
  const scale = (width - 2 * RAY_MARGIN) / (end - start || 1);
  const marks = steps.map((step) => {
    const center = { cx: RAY_MARGIN + (step.along - start) * scale, cy: height / 2 };
    const classes = `step${step.overshot ? ' overshot' : ''}${step.iteration === iteration ? ' current' : ''}`;
    return shape(
      'g',
      { class: classes, 'data-iteration': step.iteration },
      shape('circle', { ...center, r: Math.abs(step.distance) * scale, class: 'reach' }),
      shape('circle', { ...center, r: step.overshot ? 4.5 : 3, class: 'dot' }),
    );
  });
  const ray = shape('path', { d: `M0 ${height / 2}H${width}`, class: 'axis' });
  return shape('svg', { class: 'ray', 'aria-hidden': 'true' }, ray, ...marks);
}

export function claimedDistance({ center, first, second, uphill, sound }: FieldShape): SVGElement {
  const circle = shape('circle', {
    r: 1,
    transform: `matrix(${[...first, ...second, ...center].join()})`,
  });
  const slope = Math.hypot(...uphill);
  const length = ARROW_PIXELS * Math.min(slope, STEEPEST_ARROW);
  const degrees = (Math.atan2(uphill[1], uphill[0]) * 180) / Math.PI;
  const arrow = shape('path', {
    d: slope > 0 ? `M0 0H${length}m-7-4l7 4l-7 4` : '',
    transform: `translate(${center.join()}) rotate(${degrees})`,
  });
  return shape(
    'svg',
    { class: `claim${sound ? '' : ' unsound'}`, 'aria-hidden': 'true' },
    circle,
    arrow,
  );
}
