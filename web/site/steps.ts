// A figure's steps at build time. Each becomes the attributes that the figure has while it is read,
// so a step shows the same thing however the reader came to it.

import { frameAt } from '../api/clock.ts';
import type { Settings } from '../element/attributes.ts';
import { Fault, type Place, requireKnown } from './faults.ts';
import { openPublished, placeInSetting, warnOfBentSpaces } from './figure.ts';
import { attributes, type Html, markup } from './html.ts';
import { type Block, isBlock, settingOf } from './page.ts';
import type { Figure, Site } from './site.ts';
import { FRAME_OR_TIME, OF_ONE_PASS, passOf } from './variants.ts';

const STEP_KEYS = [
  'uniforms',
  'marks',
  'plot',
  'line',
  'lines',
  'pixel',
  'time',
  'frame',
  'pass',
  'input',
  'drag',
  'show',
];
/** As the first word of `marks`, it takes away those of earlier steps. */
const NO_MARKS = /^\s*none\s*(?:;|$)/m;

/** What `step` changes, on top of what earlier steps have. */
function changesAfter(figure: Figure, before: Settings, step: Block): Settings {
  requireKnown(step.settings, STEP_KEYS, step.place.file);
  const changes = { ...before };
  const [frame, pass] = [settingOf(step, 'frame'), settingOf(step, 'pass')?.value];
  if (frame && settingOf(step, 'time')) throw new Fault(frame.place, FRAME_OR_TIME);
  const sofar = { ...figure.attributes, ...before };
  if (pass && pass !== passOf(sofar))
    for (const name of OF_ONE_PASS) if (sofar[name]) changes[name] = '';
  // The figure's own marks are of its own pass.
  const isOwnPass = (pass ?? passOf(sofar)) === passOf(figure.attributes);
  const ownMarks = (isOwnPass && figure.attributes.marks) || '';
  for (const { key, value, line } of step.settings) {
    if (settingOf(step, key)?.place.line !== line)
      throw new Fault({ ...step.place, line }, `'${key}' is set twice`);
    const earlier = changes[key] ?? figure.attributes[key] ?? '';
    const flat = value.replaceAll('\n', ' ');
    if (key === 'marks') {
      const afresh = NO_MARKS.exec(value)?.index === 0;
      const own = afresh ? value.replace(NO_MARKS, (word) => word.replace(/[^\n]/g, '')) : value;
      changes.marks = `${afresh ? ownMarks : earlier}\n${own}`;
    } else if (key === 'uniforms') {
      changes.uniforms = earlier ? `${earlier}; ${flat}` : flat;
    } else if (key === 'time' && sofar.frame && Number(value) >= 0) {
      // An earlier `frame` would otherwise override it.
      changes.frame = String(frameAt(Number(value)));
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
  for (const step of steps.body) figure.steps.set(step, undefined);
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
    if (['pass', 'frame', 'input'].some((name) => name in changes))
      figure.stepShaders.set(step, shader);
    else shader.close();
    const [problem] = shader.problems;
    if (problem) throw new Fault(placeOf(problem.name, problem.line), problem.message);
    figure.steps.set(step, changes);
    // A running clock would carry the figure away from the step's frame.
    if (settingOf(step, 'frame')) figure.attributes.paused = '';
    const added = shader.colored.map(({ name }) => name);
    figure.colors = [...new Set([...figure.colors, ...added])];
  }
  if (figure.colors.length > 0) figure.attributes.colors = figure.colors.join(' ');
}

function isStep(part: Block['body'][number]): part is Block {
  return isBlock(part) && part.kind === 'step';
}

/**
 * The figure as it is for whoever reads `place`, which may be within one of its steps. Undefined
 * in a step that has a fault or comes after one, since nothing true can be said of its values.
 */
export function figureIn(figure: Figure, place: Place): Figure | undefined {
  const step = [...figure.steps.keys()].find(
    ({ place: { file, line }, lastLine }) =>
      file === place.file && line <= place.line && place.line <= lastLine,
  );
  if (!step) return figure;
  const changes = figure.steps.get(step);
  if (!changes) return undefined;
  return {
    ...figure,
    attributes: { ...figure.attributes, ...changes },
    shader: figure.stepShaders.get(step) ?? figure.shader,
  };
}

export function stepMarkup(figure: Figure | undefined, step: Block, text: Html): Html {
  const data = attributes({ 'data-step': JSON.stringify(figure?.steps.get(step) ?? {}) });
  return markup`<li${data}>${text}</li>\n`;
}

export function stepsMarkup(items: Html): Html {
  return markup`<div class="steps"><ol>${items}</ol>
<div class="stepper" role="group" aria-label="Steps"><button type="button" class="back">Back</button><span role="status"></span><button type="button" class="next">Next</button></div></div>\n`;
}
