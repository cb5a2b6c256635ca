// What stands for a figure on paper, without JavaScript and while it loads. It has the figure's
// rows, so that it takes the figure's room and nothing moves when that arrives.

import { drawingMarkup } from '../diagram/markup.ts';
import {
  cellMarkup,
  foldAt,
  lineMarkup,
  READOUT_ROOM,
  readoutMarkup,
  roomsOf,
  valuesWidth,
} from '../element/markup.ts';
import type { OpenShader } from '../node/shader.ts';
import { type Html, markup, tag } from './html.ts';
import type { Figure } from './site.ts';

/** As diagram/style/drawing.css has it, where there is room. */
const PLOT_SIZE = [640, 180] as const;

function listing(shader: OpenShader): Html {
  // A still has nothing to choose, and gives its values no names.
  const lines = shader.listing.map((line) => ({
    ...line,
    choosable: false,
    values: line.values.map((room) => ({ ...room, name: '' })),
  }));
  const probed = new Map(shader.values.map((line) => [line.number, line]));
  const rows = lines.map((line, index) => {
    if (foldAt(lines, index) > 0) return markup`<div class="fold">⋯</div>`;
    if (line.display !== 'shown') return false;
    const { values, notRun } = probed.get(line.number) ?? {};
    const cells = roomsOf(line).map((room, at) => cellMarkup(tag, room, values?.[at]).element);
    return markup`${lineMarkup(tag, line, cells, notRun).element}\n`;
  });
  return markup`<div class="listing" style="--values:${valuesWidth(lines)}">${rows}</div>`;
}

function passes({ passes, pass, offersTabs }: OpenShader): Html | false {
  const tabs = passes.map(({ name }) =>
    name === pass.name ? markup`<b>${name}</b>` : markup`<span>${name}</span>`,
  );
  return offersTabs && markup`<div class="passes">${tabs}</div>`;
}

/**
 * A path with each point given by its step from the one before, to a tenth of a pixel. Steps repeat,
 * and so compress to a fraction of what the points do.
 */
function inSteps(path: string): string {
  let [x, y] = [0, 0];
  return path.replace(/([ML])([^,]+),([^MLZ]+)/g, (_, command, toX: string, toY: string) => {
    const [fromX, fromY] = command === 'M' ? [0, 0] : [x, y];
    [x, y] = [Math.round(10 * +toX), Math.round(10 * +toY)];
    return `${command === 'M' ? 'M' : 'l'}${(x - fromX) / 10},${(y - fromY) / 10}`;
  });
}

const plotTag: typeof tag = (name, values, ...children) =>
  tag(name, values.d ? { ...values, d: inSteps(`${values.d}`) } : values, ...children);

function plot(shader: OpenShader): Html | false {
  const drawing = shader.drawPlot(...PLOT_SIZE);
  const svg = { viewBox: `0 0 ${PLOT_SIZE.join(' ')}`, role: 'group', 'aria-label': 'Plot' };
  return (
    !!drawing &&
    tag('div', { class: 'plot' }, tag('svg', svg, drawingMarkup(plotTag, drawing, 'panel')))
  );
}

/** `source` are the attributes with which the poster is fetched. */
export function stillMarkup({ shader, poster, attributes }: Figure, source: Html[]): Html {
  const readouts = shader.readouts.map(({ name, shown }) =>
    readoutMarkup(tag, name, cellMarkup(tag, READOUT_ROOM, shown).element),
  );
  const controls = shader.controls.map(
    ({ form, texts, values }) =>
      markup`<span>${form.label} <span class="cell">${form.choices[Number(values[0])] ?? texts.join(' ')}</span></span>`,
  );
  const inBar = Object.entries(shader.bar).flatMap(([name, has]) => (has ? ` ${name}` : []));
  const [tool] = attributes.tool?.trim().split(/\s+/) ?? [];
  const alt = attributes.label ?? 'The picture that the shader draws';
  return markup`<div class="still">
<img${poster.isCoarse && markup` class="coarse"`}${source} width="${poster.width}" height="${poster.height}" alt="${alt}">
<div class="column">${passes(shader)}${plot(shader)}${readouts.length > 0 && markup`<div class="readouts">${readouts}</div>`}
${attributes.layout !== 'picture' && listing(shader)}</div>
${!!tool && markup`<div class="tool" data-tool="${tool}"></div>`}
${controls.length > 0 && markup`<div class="controls">${controls}</div>`}
${shader.frame !== undefined && markup`<div class="frames">Frame ${shader.frame}</div>`}
<div class="bar${inBar.join('')}"><noscript>With JavaScript, you could point at any pixel of this figure.</noscript></div>
</div>`;
}
