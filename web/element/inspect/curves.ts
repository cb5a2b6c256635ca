// A small chart of a value's components.

import { type Chart, CHART_HEIGHT } from '../../api/protocol.ts';
import { makeSvg } from '../dom.ts';

/** It stretches to its box. `at` is the point to mark. */
export function curves({ curves: all, zero }: Chart, at: number | undefined): SVGElement {
  const last = Math.max(1, (all[0]?.length ?? 0) - 1);
  const paths = all.map((heights, component) => {
    // A lone point is a stroke of no length, which its round cap makes a dot.
    const steps = heights.map((height, x) =>
      height === null ? '' : `${(heights[x - 1] ?? null) === null ? 'M' : 'L'}${x} ${-height}h0`,
    );
    return makeSvg('path', { d: steps.join(''), class: all.length > 1 ? `curve${component}` : '' });
  });
  if (zero !== undefined)
    paths.unshift(makeSvg('path', { d: `M0 ${-zero}H${last}`, class: 'axis' }));
  if (at !== undefined)
    paths.push(makeSvg('path', { d: `M${at} 0V${-CHART_HEIGHT}`, class: 'cursor' }));
  const viewBox = `0 ${-CHART_HEIGHT} ${last} ${CHART_HEIGHT}`;
  return makeSvg(
    'svg',
    { class: 'curves', viewBox, preserveAspectRatio: 'none', 'aria-hidden': 'true' },
    ...paths,
  );
}
