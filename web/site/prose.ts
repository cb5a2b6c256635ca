// Prose that follows a figure: live values, and links that change it or check a number.

import { choices, Fault, type Place } from './faults.ts';
import { openVariant } from './figure.ts';
import { attributes, type Html, markup } from './html.ts';
import { type Block, hasFigure, type Page } from './page.ts';
import { type Action, liveText, type LiveValue } from './reference.ts';
import type { Figure, Site } from './site.ts';
import { figureIn } from './steps.ts';
import { coloring } from './variables.ts';
import { attributesAfter, FRAME_OR_TIME, fromFrameZero, timeOf, timeOfFrame } from './variants.ts';

const LIVE = /^(=)?(?:([A-Za-z][\w-]*):)?([A-Za-z_][\w.]*)(?::(\d))?$/;
const BY_DEVICE = /^([^|]*)\|([^|]*)$/;
const LINK_KEYS = [
  'line',
  'pixel',
  'set.NAME',
  'time',
  'frame',
  'pass',
  'input',
  'play',
  'keep',
  'reset',
  'check',
];

/** The last figure above `place` under the same `##` heading, or else the next one below. */
function nearestFigure(page: Page, place: Place): Block | undefined {
  const figures = page.blocks.filter(hasFigure);
  const section = page.headings.findLast(({ level, line }) => level <= 2 && line <= place.line);
  const above = figures.findLast((block) => block.place.line <= place.line);
  if (above && above.place.line > (section?.line ?? 0)) return above;
  return figures.find((block) => block.place.line > place.line) ?? above;
}

/** As it is for whoever reads `place`. Undefined if it is broken, so that this is reported once. */
export function figureAt(site: Site, page: Page, name: string, place: Place): Figure | undefined {
  const figures = page.blocks.filter(hasFigure);
  const block = name ? figures.find((block) => block.name === name) : nearestFigure(page, place);
  const figure = block && site.figures.get(block);
  if (block) return figure && figureIn(figure, place);
  if (!name) throw new Fault(place, 'this page has no figure to refer to');
  throw new Fault(place, `no figure '${name}'${choices(figures.map((block) => block.name))}`);
}

/** Looks up `name` or `name.x`. */
export function findVariable(figure: Figure, text: string, place: Place): LiveValue {
  const [name = '', letter, ...rest] = text.split('.');
  // What only the other stage knows has no value here.
  const variables = figure.shader.variables.filter(
    ({ name, stage }) => stage === figure.shader.stage || figure.shader.read(name),
  );
  const variable = variables.find((variable) => variable.name === name);
  if (!variable) {
    const names = choices(variables.map((variable) => variable.name));
    throw new Fault(place, `figure '${figure.name}' has no variable '${name}'${names}`);
  }
  if (letter === undefined) return { name };
  const size = Number(/vec(\d)$/.exec(variable.type)?.[1] ?? 0);
  const component = [...'xyzwrgbastpq'].indexOf(letter) % 4;
  if (component < 0 || component >= size || rest.length > 0) {
    throw new Fault(place, `'${name}' is a ${variable.type}, which has no '${text}'`);
  }
  return { name, component };
}

/** The element that the page's script keeps up to date. */
export function liveOutput(figure: Figure, live: LiveValue): Html {
  const text = liveText(figure.shader.read(live.name), live);
  const { passes, pass } = figure.shader;
  const placed = passes.length > 1 ? { ...live, pass: pass.name } : live;
  const data = attributes({ 'data-figure': figure.name, 'data-live': JSON.stringify(placed) });
  return markup`<span class="value"${data}>${text}</span>`;
}

/** `text` in the colour of the variable `name`, if that has one. */
export function nameMarkup(figure: Figure, name: string, text = name): Html {
  const own = coloring(figure, name);
  return own ? markup`<span${own}>${text}</span>` : markup`${text}`;
}

export function liveValue(site: Site, page: Page, source: string, place: Place): Html {
  const [, byMouse, byTouch] = BY_DEVICE.exec(source) ?? [];
  if (byMouse !== undefined) {
    return markup`<span class="by-mouse">${byMouse}</span><span class="by-touch">${byTouch}</span>`;
  }
  const [, bare, figureName = '', text, decimals] = LIVE.exec(source.trim()) ?? [];
  if (!text) throw new Fault(place, `'{{${source}}}' is not of the form {{figure:variable}}`);
  const figure = figureAt(site, page, figureName, place);
  if (!figure) return markup``;
  const live = findVariable(figure, text, place);
  if (decimals) live.decimals = Number(decimals);
  const output = liveOutput(figure, live);
  return bare
    ? output
    : markup`<code class="live">${nameMarkup(figure, live.name, text)} ${output}</code>`;
}

export function numbers(key: string, text: string, place: Place, count?: number): number[] {
  const words = text.split(',').map((word) => word.trim());
  const values = words.map((word) => ({ true: 1, false: 0 })[word] ?? Number(word || NaN));
  if (!values.every(Number.isFinite) || (count && values.length !== count)) {
    const wanted = count === 1 ? 'a number' : `${count ?? 'some'} numbers, with commas between`;
    throw new Fault(place, `'${key}' takes ${wanted}, not '${text}'`);
  }
  return values;
}

function parseAction(query: URLSearchParams, place: Place): Action {
  const action: Action = { uniforms: {} };
  if (query.has('frame') && query.has('time')) throw new Fault(place, FRAME_OR_TIME);
  for (const [key, value] of query) {
    if (key === 'reset' || key === 'check') {
      if (query.has('keep')) throw new Fault(place, `'${key}' starts afresh, so it cannot 'keep'`);
    } else if (key === 'keep') action.keep = true;
    else if (key === 'play') action.play = true;
    else if (key === 'line') action.line = value === 'none' ? null : value;
    else if (key === 'time') action.time = numbers(key, value, place, 1)[0];
    else if (key === 'frame') action.time = timeOfFrame(value, place);
    else if (key === 'pass') action.pass = value;
    else if (key === 'input') action.fromStart = { input: value };
    else if (key === 'pixel') action.pixel = numbers(key, value, place, 2) as [number, number];
    else if (key.startsWith('set.')) action.uniforms[key.slice(4)] = numbers(key, value, place);
    else throw new Fault(place, `a link to a figure has no key '${key}'${choices(LINK_KEYS)}`);
  }
  if (action.pixel?.some((share) => share < 0 || share > 1)) {
    throw new Fault(place, "'pixel' takes fractions of the picture, from 0 to 1");
  }
  return action;
}

function checkNumber(written: string, actual: number | undefined, name: string, place: Place) {
  const [number, decimals = ''] = /^-?\d+(?:\.(\d+))?$/.exec(written.replace('−', '-')) ?? [];
  if (!number) throw new Fault(place, `a checked link's text must be a number, not '${written}'`);
  if (actual === undefined) throw new Fault(place, `'${name}' has no value at that pixel`);
  if (!(Math.abs(actual - Number(number)) <= 0.5 * 10 ** -decimals.length)) {
    throw new Fault(place, `'${name}' is ${actual.toPrecision(4)} there, not ${written}`);
  }
}

/** The attributes of a link to `figure:NAME?…`, whose text is `text`. */
export async function figureLink(
  site: Site,
  page: Page,
  address: string,
  text: string,
  place: Place,
): Promise<Record<string, string>> {
  const { pathname, searchParams } = new URL(address);
  const figure = figureAt(site, page, pathname, place);
  const action = parseAction(searchParams, place);
  if (!figure) return {};

  const after = attributesAfter(figure.attributes, action);
  const shader = await openVariant(site, figure, after, () => place);
  try {
    const checked = searchParams.get('check');
    if (checked !== null) {
      const { name, component } = (action.subject = findVariable(
        { ...figure, shader },
        checked,
        place,
      ));
      const value = shader.read(name)?.value;
      if (value && value.length > 1 && component === undefined) {
        throw new Fault(place, `'${name}' holds several numbers: check one, as '${name}.x'`);
      }
      checkNumber(text, value?.[component ?? 0], checked, place);
      // A running clock would carry the figure away from the moment that was checked.
      if (!action.play) action.time ??= timeOf(after);
    } else if (action.line && shader.read(action.line)) {
      action.subject = { name: action.line };
    }
  } finally {
    shader.close();
  }
  return {
    href: `#${figure.name}`,
    'data-figure': figure.name,
    'data-action': JSON.stringify(fromFrameZero(figure, action, after)),
  };
}
