// A figure's steps at build time. Each becomes the attributes that the figure has while it is read,
// so a step shows the same thing however the reader came to it.

import type { Settings } from '../element/attributes.ts';
import { Fault, type Place, requireKnown } from './faults.ts';
import { openPublished, placeInSetting, settingOf, warnOfBentSpaces } from './figure.ts';
import { attributes, type Html, markup } from './html.ts';
import { type Block, isBlock } from './page.ts';
import type { Figure, Site } from './site.ts';

const STEP_KEYS = ['uniforms', 'marks', 'plot', 'line', 'lines', 'pixel', 'time', 'show'];
/** As the first word of `marks`, it takes away those of earlier steps. */
const NO_MARKS = /^\s*none\s*(?:;|$)/m;

/** What `step` changes, on top of what earlier steps have. */
function changesAfter(figure: Figure, before: Settings, step: Block): Settings {
  requireKnown(step.settings, STEP_KEYS, step.place.file);
  const changes = { ...before };
  for (const { key, value, line } of step.settings) {
    if (settingOf(step, key)?.place.line !== line)
      throw new Fault({ ...step.place, line }, `'${key}' is set twice`);
    const earlier = changes[key] ?? figure.attributes[key] ?? '';
    const flat = value.replaceAll('\n', ' ');
    if (key === 'marks') {
      const afresh = NO_MARKS.exec(value)?.index === 0;
      const own = afresh ? value.replace(NO_MARKS, (word) => word.replace(/[^\n]/g, '')) : value;
      changes.marks = `${afresh ? (figure.attributes.marks ?? '') : earlier}\n${own}`;
    } else if (key === 'uniforms') {
      changes.uniforms = earlier ? `${earlier}; ${flat}` : flat;
    } else {
      changes[key] = value === 'none' ? '' : key === 'plot' ? value : flat;
    }
  }
  return changes;
}

/** Gives `figure` its steps, and one colour for each variable throughout them. */
export async function readSteps(site: Site, figure: Figure, steps: Block): Promise<void> {
  if (steps.name || steps.body.length === 0 || !steps.body.every(isStep))
    throw new Fault(steps.place, "'::: steps' takes no name, and holds only '::: step' blocks");
  let changes: Settings = {};
  for (const step of steps.body.filter(isStep)) {
    changes = changesAfter(figure, changes, step);
    const shader = await openPublished(site, figure.published, {
      ...figure.attributes,
      ...changes,
    });
    // Its own marks come after the figure's and the earlier steps'.
    const lineCount = (text = '') => text.split('\n').length;
    const placeOf = (key: string, line = 0) =>
      placeInSetting(
        step,
        key,
        line - lineCount(changes[key]) + lineCount(settingOf(step, key)?.value),
      );
    warnOfBentSpaces(site, shader, (line) => placeOf('marks', line));
    shader.close();
    const [problem] = shader.problems;
    if (problem) throw new Fault(placeOf(problem.name, problem.line), problem.message);
    figure.steps.set(step, changes);
    const added = shader.colored.map(({ name }) => name);
    figure.colors = [...new Set([...figure.colors, ...added])];
  }
  if (figure.colors.length > 0) figure.attributes.colors = figure.colors.join(' ');
}

function isStep(part: Block['body'][number]): part is Block {
  return isBlock(part) && part.kind === 'step';
}

/** The figure's attributes for whoever reads `place`, which may be within one of its steps. */
export function attributesAt(figure: Figure, place: Place): Settings {
  const [, changes] =
    [...figure.steps].find(
      ([step]) =>
        step.place.file === place.file &&
        step.place.line <= place.line &&
        place.line <= step.lastLine,
    ) ?? [];
  return { ...figure.attributes, ...changes };
}

export function stepMarkup(figure: Figure | undefined, step: Block, text: Html): Html {
  const data = attributes({ 'data-step': JSON.stringify(figure?.steps.get(step) ?? {}) });
  return markup`<li${data}>${text}</li>\n`;
}

export function stepsMarkup(items: Html): Html {
  return markup`<div class="steps"><ol>${items}</ol>
<div class="stepper" role="group" aria-label="Steps"><button type="button" class="back">Back</button><span role="status"></span><button type="button" class="next">Next</button></div></div>\n`;
}
