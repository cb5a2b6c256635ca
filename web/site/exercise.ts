// An exercise at build time: its target drawn from the solution, and its start shown to fail.

import { diffArrays } from 'diff';

import { encodePng } from '../node/png.ts';
import { type Check, compare } from './difference.ts';
import { Fault } from './faults.ts';
import { openSetting, publishFiles, settingOf } from './figure.ts';
import { figureMarkup } from './figure_markup.ts';
import { attributes, type Html, markup, urlOf } from './html.ts';
import { highlightLines } from './listing.ts';
import { digest } from './output.ts';
import { type Block, type Page, readLines } from './page.ts';
import { type Figure, rootOf, type Site } from './site.ts';
import { withholdsSolutions } from './solutions.ts';
import { answersMarkup, taskOf, tasksOf } from './tasks.ts';

const LARGEST_CHECK = 1024;
/** Unchanged lines shown on each side of a changed one. */
const CONTEXT = 1;

function numberSetting(block: Block, key: string, fallback: number, most: number): number {
  const setting = settingOf(block, key);
  if (!setting) return fallback;
  const number = Number(setting.value || NaN);
  if (number >= 0 && number <= most) return number;
  throw new Fault(setting.place, `'${key}' takes a number from 0 to ${most}`);
}

export function checkOf(block: Block): Check {
  const size = settingOf(block, 'check-size');
  const [width = 0, height = 0] =
    /^(\d+)\s+(\d+)$/
      .exec(size?.value ?? '240 160')
      ?.slice(1)
      .map(Number) ?? [];
  if (size && (Math.min(width, height) < 1 || Math.max(width, height) > LARGEST_CHECK)) {
    throw new Fault(
      size.place,
      `'check-size' takes a width and a height, from 1 to ${LARGEST_CHECK}`,
    );
  }
  return {
    width,
    height,
    tolerance: numberSetting(block, 'tolerance', 8, 255),
    allowance: numberSetting(block, 'allowance', 0.1, 100),
  };
}

/** The lines that the solution takes out and puts in, with their neighbours. */
async function changes(site: Site, startFile: string, solutionFile: string): Promise<Html> {
  const [before = [], after = []] = [startFile, solutionFile].map((file) =>
    site.places.text(file, readLines(file).join('\n')).trimEnd().split('\n'),
  );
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

export async function exerciseMarkup(
  site: Site,
  page: Page,
  figure: Figure,
  task: Html,
  hints: Html[],
): Promise<Html> {
  const { block } = figure;
  const root = rootOf(page);
  const check = checkOf(block);
  const { width, height } = check;
  const solution = await openSetting(site, block, 'solution');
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
  const { id, anchor, title } = taskOf(page, block);
  const data = attributes({
    id: anchor,
    'data-task': id,
    'data-solution': isShown ? root + urlOf(site.places.pathOf(solution.file)) : undefined,
    'data-check': JSON.stringify(check),
    'data-target': `${root}${path}.rgba`,
  });
  const size = attributes({ width, height });
  const hintList = hints.map((hint, at) => {
    const label = hints.length > 1 ? `Hint ${at + 1}` : 'Hint';
    return markup`<details><summary>${label}</summary><p>${hint}</p></details>\n`;
  });
  const reveal =
    isShown &&
    markup`<details><summary>Solution</summary>${await changes(site, figure.file, solution.file)}</details>`;
  // The landing page has the button under its cards, if it has any.
  const isLast = block === page.blocks.findLast(({ kind }) => kind === 'exercise');
  const answers =
    isLast && (page.route !== '' || site.pages.length === 1) && answersMarkup(tasksOf(page));
  return markup`<div class="exercise"${data}>
<p class="heading"><span class="label">Exercise</span> ${title}</p>
<div class="task">${task}</div>
${figureMarkup(site, figure, root, markup``)}
<div class="judging">
<figure><figcaption class="label">Target</figcaption><div class="sample"><img src="${root}${path}.png"${size} alt="The picture to match" loading="lazy"></div></figure>
<figure><figcaption class="label">Yours</figcaption><div class="sample"><canvas${size} role="img" aria-label="Your picture, with the pixels that differ marked"></canvas></div></figure>
<div class="controls"><button type="button" class="check">Check</button><p class="verdict" role="status"></p></div>
</div>
<p class="finding" role="status"></p>
<div class="help">${hintList}${reveal}</div>
</div>\n${answers}`;
}
