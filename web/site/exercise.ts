// An exercise at build time: its target drawn from the solution, and its start shown to fail.

import { frameAt } from '../api/clock.ts';
import { encodePng } from '../node/png.ts';
import { type CheckedFrames, compare } from './difference.ts';
import { checkOf } from './exercise_check.ts';
import { Fault } from './faults.ts';
import { openSetting, publishFiles } from './figure.ts';
import { figureMarkup } from './figure_markup.ts';
import { attributes, type Html, markup } from './html.ts';
import { digest } from './output.ts';
import { type Page, settingOf } from './page.ts';
import { essaysOf, type Figure, rootOf, type Site } from './site.ts';
import { changedPasses, solutionMarkup } from './solution_changes.ts';
import { withhold, withholdsSolutions } from './solutions.ts';
import { sourceUrl } from './source_folder.ts';
import { answersMarkup, taskOf, tasksOf } from './tasks.ts';
import { timeOf } from './variants.ts';

/** A target narrower than this is magnified on the page. */
const COARSE_WIDTH = 160;

/** At the figure's size. The caller closes it. */
export async function openSolution(site: Site, { block, attributes, shader }: Figure) {
  const { size, language } = attributes;
  const solution = await openSetting(site, block, 'solution', {
    ...(shader.hasBuffers && size && { size }),
    ...(language && { language }),
  });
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
  const changed = changedPasses(site, figure, solution, figure.shader.language);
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
    'data-solution': isShown ? root + sourceUrl(site.places.pathOf(solution.file)) : undefined,
    'data-check': JSON.stringify(check),
    'data-frames': hasBuffers ? JSON.stringify(frames) : undefined,
    'data-target': `${root}${path}.rgba`,
  });
  const size = attributes({ width, height });
  const hintList = hints.map((hint, at) => {
    const label = hints.length > 1 ? `Hint ${at + 1}` : 'Hint';
    return markup`<details><summary>${label}</summary><p>${hint}</p></details>\n`;
  });
  const reveal = isShown && (await solutionMarkup(site, figure, solution, root));
  // The landing page has the button under its cards, if it has any.
  const isLast = block === page.blocks.findLast(({ kind }) => kind === 'exercise');
  const answers =
    isLast && (page.route !== '' || essaysOf(site).length === 0) && answersMarkup(tasksOf(page));
  return markup`<div class="exercise"${data}>
<p class="heading"><span class="label">Exercise</span> ${title}</p>
<div class="task">${task}</div>
${figureMarkup(site, figure, root, markup``)}
<div class="judging${width < COARSE_WIDTH && ' coarse'}">
<figure><figcaption class="label">Target</figcaption><div class="sample"><img src="${root}${path}.png"${size} alt="The picture to match" loading="lazy"></div></figure>
<figure><figcaption class="label">Yours</figcaption><div class="sample"><canvas${size} role="img" aria-label="Your picture, with the pixels that differ marked"></canvas></div></figure>
<div class="controls"><button type="button" class="check">Check</button><p class="verdict" role="status"></p><p class="shortcut">In the code, Ctrl+Enter checks.</p></div>
</div>
<p class="finding" role="status"></p>
<div class="help">${hintList}${reveal}</div>
</div>\n${answers}`;
}
