// A figure in the page: the element, its still, its caption and its table of variables.

import { basename } from 'node:path';

import { parseAspect } from '../element/attributes.ts';
import { WIDEST_VALUES } from '../element/measures.ts';
import type { ShownValue, Variable } from '../element/protocol.ts';
import { cssColor } from '../element/reading.ts';
import { settingOf } from './figure.ts';
import { attributes, type Html, markup, urlOf } from './html.ts';
import { runsMarkup } from './listing.ts';
import { liveOutput } from './prose.ts';
import type { Figure, Site } from './site.ts';

const SOURCES = { input: 'input', uniform: 'uniform', output: 'output' };

function valueMarkup(value: ShownValue | undefined, room?: number): Html {
  const color = value?.swatch && markup`<i style="background:${cssColor(value.swatch)}"></i>`;
  const style = attributes({ style: room && `min-width:${room}ch` });
  return markup`<span class="cell"${style}>${color}${value?.text} </span>`;
}

function stillCode({ shader }: Figure): Html {
  const rows = new Map<number, Html>();
  let widest = 0;
  for (const [at, { number, runs, display, values: rooms }] of shader.listing.entries()) {
    if (display === 'folded' && shader.listing[at - 1]?.display !== 'folded')
      rows.set(number, markup`<div class="fold">⋯</div>`);
    if (display !== 'shown') continue;
    const { values = [], notRun } = shader.values.find((line) => line.number === number) ?? {};
    const room = rooms.map(({ characters, swatch }) => characters + (swatch ? 3 : 1));
    const data = attributes({ 'data-number': number, class: notRun ? 'not-run' : undefined });
    const cells = room.map((characters, at) => valueMarkup(values[at], characters));
    rows.set(
      number,
      markup`<div${data}><code>${runsMarkup(runs)}</code><span class="values">${cells}</span></div>\n`,
    );
    widest = Math.max(
      widest,
      room.reduce((sum, characters) => sum + characters, 0),
    );
  }
  return markup`<div class="code" style="--values:${Math.min(widest, WIDEST_VALUES)}ch">${[...rows.values()]}</div>`;
}

/**
 * What stands for the figure on paper, without JavaScript and while it loads. It has the figure's
 * rows, so that it takes the figure's room and nothing moves when that arrives.
 */
function still(figure: Figure, root: string): Html {
  const { shader, poster } = figure;
  const readouts = shader.readouts.map(
    ({ name, shown }) => markup`<span>${name}${valueMarkup(shown, 8)}</span>`,
  );
  const controls = shader.controls.map(
    ({ form, texts, values }) =>
      markup`<span>${form.label} <span class="cell">${form.choices[values[0] ?? 0] ?? texts.join(' ')}</span></span>`,
  );
  const alt = figure.attributes.label ?? 'The picture that the shader draws';
  return markup`<div class="still">
<img src="${root}${poster.path}" width="${poster.width}" height="${poster.height}" alt="${alt}" loading="lazy">
<div class="column">${readouts.length > 0 && markup`<div class="readouts">${readouts}</div>`}
${figure.attributes.layout !== 'picture' && stillCode(figure)}</div>
${controls.length > 0 && markup`<div class="controls">${controls}</div>`}
<div class="bar${shader.bar.clock && ' clock'}${shader.bar.zoom && ' zoom'}"><noscript>With JavaScript, you could point at any pixel of this figure.</noscript></div>
</div>`;
}

function variableTable(figure: Figure): Html | false {
  const { shader, block } = figure;
  const state = settingOf(block, 'variables')?.value;
  const hasCode = figure.attributes.layout !== 'picture' && block.kind === 'figure';
  if (state === 'none' || (!state && !hasCode)) return false;

  // A name is read by its last write, so only its first description can stand for it.
  const own = shader.variables.filter(
    ({ comment, file, stage }) => comment && stage === 'fragment' && file === basename(figure.file),
  );
  const described = own.filter(
    ({ name }, at) => own.findIndex((other) => other.name === name) === at,
  );
  const row = ({ name, type, storage, comment }: Variable) => {
    const source = SOURCES[storage as keyof typeof SOURCES] as string | undefined;
    return markup`<tr><th scope="row"><code>${name}</code> <small>${type}${source && `, ${source}`}</small></th><td>${commentMarkup(comment)}</td><td>${liveOutput(figure, { name })}</td></tr>\n`;
  };
  return (
    described.length > 0 &&
    markup`<details class="variables"${state === 'open' && markup` open`}><summary>Variables</summary>
<table><thead><tr><th>Name</th><th>Meaning</th><th>At this pixel</th></tr></thead>
<tbody>${described.map(row)}</tbody></table></details>`
  );
}

/** Backticks mark code. All else in a comment is text. */
function commentMarkup(comment: string): Html[] {
  return comment
    .split(/`([^`]+)`/)
    .map((text, at) => (at % 2 ? markup`<code>${text}</code>` : markup`${text}`));
}

export function figureMarkup(site: Site, figure: Figure, root: string, caption: Html): Html {
  const { layout = 'auto', aspect } = figure.attributes;
  const ratio = parseAspect(aspect);
  const element = attributes({
    id: `${figure.name}-figure`,
    'data-figure': figure.name,
    src: root + urlOf(figure.published),
    playground: site.output.files.has('playground/index.html') ? `${root}playground/` : undefined,
    ...figure.attributes,
  });
  const frame = attributes({ 'data-layout': layout, style: ratio && `--aspect:${ratio}` });
  return markup`<div class="figure" id="${figure.name}"${frame}><figure>
<div class="frame">${still(figure, root)}<frag-scope${element}><img slot="poster" src="${root}${figure.poster.path}" alt="" loading="lazy"></frag-scope></div>
${caption.text !== '' && markup`<figcaption>${caption}</figcaption>`}</figure>
${variableTable(figure)}</div>\n`;
}
