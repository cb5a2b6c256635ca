// A figure in the page: the element, its still, its caption and its table of variables.

import type { DeclaredVariable } from '../api/protocol.ts';
import { parseAspect } from '../element/attributes.ts';
import { isLoadedWithPage } from './head.ts';
import { attributes, type Html, markup } from './html.ts';
import { settingOf } from './page.ts';
import { liveOutput, nameMarkup } from './prose.ts';
import type { Figure, Site } from './site.ts';
import { sourceUrl } from './source_folder.ts';
import { stillMarkup } from './still.ts';

const SOURCES = { input: 'input', uniform: 'uniform', output: 'output' };

export function variableTable(figure: Figure): Html | false {
  const { shader, block } = figure;
  const state = settingOf(block, 'variables')?.value;
  const hasCode = figure.attributes.layout !== 'picture' && block.kind === 'figure';
  if (state === 'none' || (!state && !hasCode)) return false;

  // A name is read by its last write, so only its first description can stand for it.
  const own = shader.variables.filter(
    ({ comment, file, stage }) => comment && stage === shader.stage && file === shader.pass.file,
  );
  const described = own.filter(
    ({ name }, at) => own.findIndex((other) => other.name === name) === at,
  );
  const row = ({ name, type, storage, comment }: DeclaredVariable) => {
    const source = SOURCES[storage as keyof typeof SOURCES] as string | undefined;
    return markup`<tr><th scope="row"><code>${nameMarkup(figure, name)}</code> <small><span data-type-of="${name}">${type}</span>${source && `, ${source}`}</small></th><td>${commentMarkup(comment)}</td><td>${liveOutput(figure, { name })}</td></tr>\n`;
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

/** What sticks must fit on the screen and is no place to jump to, so a scene has its table and anchor. */
export function figureMarkup(
  site: Site,
  figure: Figure,
  root: string,
  caption: Html,
  inScene = false,
): Html {
  const { layout = 'auto', aspect } = figure.attributes;
  const ratio = parseAspect(aspect);
  const element = attributes({
    id: `${figure.name}-figure`,
    'data-figure': figure.name,
    'data-keeps-language': figure.attributes.language,
    src: root + sourceUrl(figure.published),
    playground: site.output.files.has('playground/index.html') ? `${root}playground/` : undefined,
    ...figure.attributes,
  });
  const frame = attributes({
    id: inScene ? undefined : figure.name,
    'data-layout': layout,
    style: ratio && `--aspect:${ratio}`,
  });
  const poster = attributes({
    src: root + figure.poster.path,
    loading: isLoadedWithPage(site, figure) ? undefined : 'lazy',
  });
  return markup`<div class="figure"${frame}><figure>
<div class="frame">${stillMarkup(figure, poster)}<frag-scope${element}><img slot="poster"${poster} alt=""></frag-scope></div>
${caption.text !== '' && markup`<figcaption>${caption}</figcaption>`}</figure>
${!inScene && variableTable(figure)}</div>\n`;
}
