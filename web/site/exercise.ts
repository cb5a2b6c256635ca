// An exercise at build time: its target drawn from the solution, and its start shown to fail.

import { dirname, resolve } from 'node:path';

import { diffArrays } from 'diff';

import { frameAt } from '../api/clock.ts';
import { encodePng } from '../node/png.ts';
import type { OpenShader } from '../node/shader.ts';
import { type CheckedFrames, compare } from './difference.ts';
import { checkOf } from './exercise_check.ts';
import { Fault } from './faults.ts';
import { openSetting, publishFiles } from './figure.ts';
import { figureMarkup } from './figure_markup.ts';
import { attributes, type Html, markup, urlOf } from './html.ts';
import { highlightLines } from './listing.ts';
import { digest } from './output.ts';
import { type Page, readLines, settingOf } from './page.ts';
import { type Figure, rootOf, type Site } from './site.ts';
import { withhold, withholdsSolutions } from './solutions.ts';
import { answersMarkup, taskOf, tasksOf } from './tasks.ts';
import { timeOf } from './variants.ts';

/** Unchanged lines shown on each side of a changed one. */
const CONTEXT = 1;
/** A target narrower than this is magnified on the page. */
const COARSE_WIDTH = 160;
/** A solution names other files for its buffers, which is no change for the reader to make. */
const FILE_OF_PASS = /^(\s*#\s*pragma\s+fragscope\s+pass\s+"[^"]*").*$/gm;

/** A shader, and the file that it was opened from. */
interface Opened {
  file: string;
  shader: OpenShader;
}

/** Each pass's lines as they are published, less the names of other passes' files. */
function linesByPass(site: Site, { file, shader }: Opened): Map<string, string[]> {
  const files = new Set<string>();
  // One file may hold several passes, and then stands under the first.
  const passes = shader.passes
    .filter(({ name, file }) => name !== 'Vertex' || shader.files.includes(file))
    .filter((pass) => !files.has(pass.file) && files.add(pass.file));
  return new Map(
    passes.map((pass) => {
      // A pass of a Shadertoy export has no file of its own.
      const own = shader.files.includes(pass.file) ? resolve(dirname(file), pass.file) : file;
      const text = site.places.text(own, readLines(own).join('\n'));
      return [pass.name, text.replace(FILE_OF_PASS, '$1').trimEnd().split('\n')];
    }),
  );
}

/** The passes whose text the solution changes, in the order in which they run. */
function changedPasses(site: Site, start: Opened, solution: Opened) {
  const starts = linesByPass(site, start);
  return [...linesByPass(site, solution)]
    .map(([name, after]) => ({ name, before: starts.get(name) ?? [], after }))
    .filter(({ before, after }) => before.join('\n') !== after.join('\n'));
}

/** The lines that the solution takes out and puts in, with their neighbours. */
async function changes(before: string[], after: string[]): Promise<Html> {
  const lines = diffArrays(before, after).flatMap(({ added, removed, value }) =>
    value.map((text) => ({ text, tag: added ? 'ins' : removed ? 'del' : 'span' })),
  );
  const highlighted = await highlightLines(lines.map(({ text }) => text).join('\n'));
  const isNear = (at: number) =>
    lines.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(({ tag }) => tag !== 'span');
  const rows = lines.map(({ tag }, at) => {
    if (isNear(at)) return markup`<${tag}>${highlighted[at]}\n</${tag}>`;
    return (
      isNear(at - 1) && lines.slice(at).some(({ tag }) => tag !== 'span') && markup`<span>…</span>`
    );
  });
  return markup`<pre class="changes" tabindex="0"><code class="glsl">${rows}</code></pre>`;
}

/** At the figure's size. The caller closes it. */
export async function openSolution(site: Site, { block, attributes, shader }: Figure) {
  const { size } = attributes;
  const solution = await openSetting(
    site,
    block,
    'solution',
    shader.hasBuffers && size ? { size } : {},
  );
  if (
    !shader.hasBuffers ||
    `${Object.values(shader.frameSize)}` === `${Object.values(shader.imageSize)}`
  )
    return solution;
  solution.shader.close();
  throw new Fault(
    settingOf(block, 'pass')?.place ?? block.place,
    `${shader.pass.name} has a size of its own, and an exercise must show a pass of the frame's size`,
  );
}

export async function exerciseMarkup(
  site: Site,
  page: Page,
  figure: Figure,
  task: Html,
  hints: Html[],
): Promise<Html> {
  const { block } = figure;
  const root = rootOf(page);
  const check = checkOf(block, figure.shader);
  const { width, height } = check;
  const solution = await openSolution(site, figure);
  const target = solution.shader.render(width, height, null);
  solution.shader.close();
  if (compare(figure.shader.render(width, height, null).rgba, target.rgba, check).passed) {
    throw new Fault(
      settingOf(block, 'solution')?.place ?? block.place,
      'the starting shader already passes',
    );
  }

  const path = `assets/targets/${digest(target.rgba, String(width))}`;
  site.output.add(`${path}.rgba`, Buffer.from(target.rgba));
  site.output.add(`${path}.png`, encodePng(target));
  const isShown = !withholdsSolutions(site, page);
  if (isShown) publishFiles(site, solution.file, solution.shader);
  else withhold(site, figure, solution);
  const changed = changedPasses(site, figure, solution);
  const { hasBuffers } = figure.shader;
  // Not even the name of the pass to mend is given away with a withheld solution.
  const frames: CheckedFrames = {
    last: frameAt(timeOf(figure.attributes)),
    pass:
      (isShown && changed.find(({ name }) => name !== 'Vertex')?.name) || figure.shader.pass.name,
  };
  const { id, anchor, title } = taskOf(page, block);
  const data = attributes({
    id: anchor,
    'data-task': id,
    'data-solution': isShown ? root + urlOf(site.places.pathOf(solution.file)) : undefined,
    'data-check': JSON.stringify(check),
    'data-frames': hasBuffers ? JSON.stringify(frames) : undefined,
    'data-target': `${root}${path}.rgba`,
  });
  const size = attributes({ width, height });
  const hintList = hints.map((hint, at) => {
    const label = hints.length > 1 ? `Hint ${at + 1}` : 'Hint';
    return markup`<details><summary>${label}</summary><p>${hint}</p></details>\n`;
  });
  const listings = [];
  for (const { name, before, after } of changed) {
    const isNamed = hasBuffers || changed.some((pass) => pass.name === 'Vertex');
    const label = isNamed && markup`<p class="label">${name}</p>`;
    listings.push(markup`${label}${await changes(before, after)}`);
  }
  const reveal = isShown && markup`<details><summary>Solution</summary>${listings}</details>`;
  // The landing page has the button under its cards, if it has any.
  const isLast = block === page.blocks.findLast(({ kind }) => kind === 'exercise');
  const answers =
    isLast && (page.route !== '' || site.pages.length === 1) && answersMarkup(tasksOf(page));
  return markup`<div class="exercise"${data}>
<p class="heading"><span class="label">Exercise</span> ${title}</p>
<div class="task">${task}</div>
${figureMarkup(site, figure, root, markup``)}
<div class="judging${width < COARSE_WIDTH && ' coarse'}">
<figure><figcaption class="label">Target</figcaption><div class="sample"><img src="${root}${path}.png"${size} alt="The picture to match" loading="lazy"></div></figure>
<figure><figcaption class="label">Yours</figcaption><div class="sample"><canvas${size} role="img" aria-label="Your picture, with the pixels that differ marked"></canvas></div></figure>
<div class="controls"><button type="button" class="check">Check</button><p class="verdict" role="status"></p></div>
</div>
<p class="finding" role="status"></p>
<div class="help">${hintList}${reveal}</div>
</div>\n${answers}`;
}
