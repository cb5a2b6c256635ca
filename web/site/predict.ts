// A prediction at build time: its settings checked, and its answer taken from the shader.

import { Fault, type Place, requireKnown } from './faults.ts';
import { openVariant } from './figure.ts';
import { attributes, type Html, markup } from './html.ts';
import type { Question } from './marking/guess.ts';
import { type Block, type Page, settingOf } from './page.ts';
import { figureAt, findVariable, numbers } from './prose.ts';
import { type Action, liveText } from './reference.ts';
import type { Figure, Site } from './site.ts';
import { taskOf } from './tasks.ts';
import { attributesAfter, FRAME_OR_TIME, fromFrameZero, timeOf, timeOfFrame } from './variants.ts';

const KEYS = ['figure', 'ask', 'pixel', 'uniforms', 'time', 'frame', 'pass', 'input', 'within'];
const MOST_NUMBERS = 4;
/** By default a guess may be off by this share of the value, or by the least slack if that is more. */
const SLACK_SHARE = 0.05;
const LEAST_SLACK = 0.02;

function checkSettings(page: Page, block: Block): void {
  for (const { key, line } of block.settings) {
    const place = { file: page.file, line };
    if (/\s/.test(key)) {
      throw new Fault(place, "this is not a 'key: value' setting; put a blank line above the text");
    }
    if (settingOf(block, key)?.place.line !== line) throw new Fault(place, `'${key}' is set twice`);
  }
  requireKnown(block.settings, KEYS, page.file);
  if (page.blocks.some(({ kind, body }) => kind === 'term' && body.includes(block))) {
    throw new Fault(block.place, 'a definition shows on other pages, so it cannot hold this');
  }
}

/** With spaces between, as in a figure's settings, or commas, as in a link. */
function numbersIn(key: string, text: string, place: Place, count?: number): number[] {
  return numbers(key, text.trim().replace(/\s*,\s*|\s+/g, ','), place, count);
}

function numbersSetting(block: Block, key: string, count: number): number[] | undefined {
  const setting = settingOf(block, key);
  return setting && numbersIn(key, setting.value, setting.place, count);
}

function placeOf(block: Block, key: string): Place {
  return settingOf(block, key)?.place ?? block.place;
}

/** What a link to the question's state would do. It stops the clock at the moment asked about. */
function actionOf(block: Block, figure: Figure): Action {
  const frame = settingOf(block, 'frame');
  if (frame && settingOf(block, 'time')) throw new Fault(frame.place, FRAME_OR_TIME);
  const [time = frame ? timeOfFrame(frame.value, frame.place) : timeOf(figure.attributes)] =
    numbersSetting(block, 'time', 1) ?? [];
  const pixel = numbersSetting(block, 'pixel', 2) as Action['pixel'];
  if (pixel?.some((share) => share < 0 || share > 1)) {
    throw new Fault(placeOf(block, 'pixel'), "'pixel' takes fractions of the picture, from 0 to 1");
  }
  const action: Action = { uniforms: {}, time, pixel };
  const [pass, input] = [settingOf(block, 'pass'), settingOf(block, 'input')];
  if (pass) action.pass = pass.value;
  if (input) action.fromStart = { input: input.value.replaceAll('\n', ' ') };
  const place = placeOf(block, 'uniforms');
  for (const assignment of settingOf(block, 'uniforms')?.value.split(';') ?? []) {
    if (assignment.trim() === '') continue;
    const [, name, text = ''] = /^\s*([^=\s]+)\s*=([^]*)$/.exec(assignment) ?? [];
    if (!name) throw new Fault(place, "'uniforms' takes NAME=VALUE, with ';' between");
    action.uniforms[name] = numbersIn(name, text, place);
  }
  return action;
}

function withinOf(block: Block, type: string, value: number[]): number {
  const [written] = numbersSetting(block, 'within', 1) ?? [];
  if (written !== undefined) {
    if (written >= 0) return written;
    throw new Fault(placeOf(block, 'within'), "'within' cannot be negative");
  }
  if (/^(u?int|bool|[iub]vec\d)$/.test(type)) return 0;
  return Math.max(LEAST_SLACK, ...value.map((each) => SLACK_SHARE * Math.abs(each)));
}

/** Undefined if the figure is broken itself, which has been reported. */
export async function openPrediction(site: Site, page: Page, block: Block) {
  checkSettings(page, block);
  const ask = settingOf(block, 'ask');
  if (!ask?.value) throw new Fault(placeOf(block, 'ask'), "this prediction needs 'ask: VARIABLE'");
  const named = settingOf(block, 'figure');
  const figure = figureAt(site, page, named?.value ?? '', placeOf(block, 'figure'));
  if (!figure) return undefined;

  const asked = actionOf(block, figure);
  const after = attributesAfter(figure.attributes, asked);
  const shader = await openVariant(site, figure, after, (name) =>
    placeOf(block, name === 'time' && settingOf(block, 'frame') ? 'frame' : name),
  );
  const { exhausted, imageSize: frame, fixedSize } = shader;
  let subject, reading;
  try {
    subject = findVariable({ ...figure, shader }, ask.value, ask.place);
    reading = shader.read(subject.name);
  } finally {
    shader.close();
  }
  const action = { ...fromFrameZero(figure, asked, after), subject };

  const refuse = (flaw: string) => new Fault(ask.place, `'${ask.value}' ${flaw}`);
  if (exhausted) throw refuse('has no value: the shader never finishes at that pixel');
  if (!reading) throw refuse('has no value at that pixel');
  const { component } = subject;
  const value = reading.value.filter((_, at) => component === undefined || at === component);
  if (value.length > MOST_NUMBERS) throw refuse(`holds ${value.length} numbers: too many to guess`);
  if (!value.every(Number.isFinite))
    throw refuse(`is ${liveText(reading, subject)} there, which no one can type`);
  const within = withinOf(block, reading.type, value);
  // Further digits would be those of one pixel's centre, which differs from screen to screen.
  const isRounded = within > 0 && /^(float|vec\d|mat.*)$/.test(reading.type);
  // A fixed frame is the same on all of them, so the answer has the figure's three decimals.
  const least = fixedSize ? 3 : 2;
  const decimals = isRounded
    ? Math.min(Math.max(least, Math.ceil(-Math.log10(within))), 9)
    : undefined;
  const shown = { ...subject, decimals };
  const question: Question = {
    subject: shown,
    value,
    text: liveText(reading, shown),
    within,
    frame,
    isFixed: !!fixedSize,
  };
  return { figure, action, question, asked: ask.value, isBool: /^b(ool|vec)/.test(reading.type) };
}

export async function predictMarkup(site: Site, page: Page, block: Block, body: Html) {
  const prediction = await openPrediction(site, page, block);
  if (!prediction) return undefined;
  const { figure, action, question, asked, isBool } = prediction;
  const { id, anchor } = taskOf(page, block);
  const data = attributes({
    id: anchor,
    'data-task': id,
    'data-question': JSON.stringify(question),
  });
  const link = attributes({
    href: `#${figure.name}`,
    'data-figure': figure.name,
    'data-action': JSON.stringify(action),
  });
  const count = question.value.length;
  const wanted = count > 1 ? `${count} numbers` : isBool ? 'true or false' : 'a number';
  // The field takes text, since a phone's keypad for numbers may have no minus.
  return markup`<div class="predict"${data}>
<p class="label">Predict</p>
<div class="task">${body}</div>
<form><label><code>${asked}</code> is <input type="text" placeholder="${wanted}" autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="done"></label><button>Answer</button></form>
<p class="reply"><span role="status"></span> <a${link} hidden>Show it in the figure</a></p>
<noscript><details><summary>Answer</summary><p><code>${asked}</code> is ${question.text}.</p></details></noscript>
</div>\n`;
}
