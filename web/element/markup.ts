// The markup of a listing, its values and the readouts, said once for the live figure and for the
// still in a built page. Each passes its own `make`, which gives DOM nodes or HTML text.
// style/listing.css styles the result for both.

import type { CodeLine, TextRun, ValueText } from '../api/protocol.ts';
import { hangOf, WIDEST_VALUES } from './measures.ts';
import { cssColor } from './reading.ts';

export type Maker<Made> = (
  tag: 'div' | 'span' | 'code' | 'i' | 'button',
  attributes: Record<string, string | number>,
  ...children: (Made | string)[]
) => Made;

/** What a value is given before it is known. A `name` is drawn before it, and is not in its text. */
export interface Room {
  name?: string;
  characters?: number;
  swatch?: boolean;
}

export const READOUT_ROOM = { characters: 7 };
const SWATCH_CHARACTERS = 2;

/** They take their colours inside an element of the class `glsl`. */
export function runsMarkup<Made>(make: Maker<Made>, runs: TextRun[]): (Made | string)[] {
  return runs.map(({ kind, text }) =>
    kind === 'plain' ? text : make('span', { class: kind }, text),
  );
}

export function cellClass(value?: ValueText): string {
  return ['cell', value?.mood, value?.elsewhere && 'elsewhere'].filter(Boolean).join(' ');
}

/** The space keeps two values apart in copied text. */
export const cellText = (value?: ValueText) => (value ? `${value.text} ` : '');

/** Of a cell's text, with that space. */
export const textWidth = (characters: number) => `${characters + 1}ch`;

/** With no colour, it only keeps the room. */
export function swatchMarkup<Made>(make: Maker<Made>, rgba?: number[]): Made {
  return make(
    'i',
    rgba ? { class: 'swatch', style: `--color:${cssColor(rgba)}` } : { class: 'swatch blank' },
  );
}

/** The word beside the value of an input that nothing feeds. A click on it sets that input. */
export function standInMarkup<Made>(make: Maker<Made>, input: string): Made {
  const title = `Nothing feeds ${input}. Click to set it.`;
  return make('span', { part: 'stand-in', 'data-input': input, title }, 'stand-in');
}

export function cellMarkup<Made>(make: Maker<Made>, room: Room, value?: ValueText) {
  const characters = Math.max(room.characters ?? 0, value?.text.length ?? 0);
  const swatch = room.swatch || value?.swatch ? swatchMarkup(make, value?.swatch) : undefined;
  const text = make(
    'span',
    characters ? { style: `width:${textWidth(characters)}` } : {},
    cellText(value),
  );
  const element = make(
    'span',
    { class: cellClass(value), ...(room.name && { 'data-name': room.name }) },
    ...(swatch ? [swatch, text] : [text]),
    ...(value?.standIn ? [standInMarkup(make, value.standIn)] : []),
  );
  return { element, swatch, text };
}

/** A line's only value needs no name. */
export function roomsOf({ values }: CodeLine): Room[] {
  return values.length > 1 ? values : values.map((room) => ({ ...room, name: '' }));
}

/** The number of a line that can be chosen is a button. */
export function lineMarkup<Made>(
  make: Maker<Made>,
  { number, runs, choosable }: CodeLine,
  cells: Made[],
  notRun = false,
) {
  const gutter = make(choosable ? 'button' : 'span', { class: 'gutter', 'data-number': number });
  const hang = hangOf(runs.map(({ text }) => text).join(''));
  const code = make('code', { class: 'glsl', style: `--hang:${hang}` }, ...runsMarkup(make, runs));
  const text = make('span', { class: 'text' }, code);
  const values = make('span', { class: 'line-values' }, ...cells);
  const classes = ['line', choosable && 'choosable', notRun && 'not-run'].filter(Boolean);
  const element = make('div', { class: classes.join(' ') }, gutter, text, values);
  return { element, gutter, text, code, values };
}

/** How many lines the fold that starts at `index` holds. It is 0 where none starts. */
export function foldAt(lines: CodeLine[], index: number): number {
  if (lines[index - 1]?.display === 'folded') return 0;
  let count = 0;
  while (lines[index + count]?.display === 'folded') count++;
  return count;
}

function charactersOf({ name, characters = 0, swatch }: Room): number {
  return (name ? name.length + 2 : 0) + characters + 1 + (swatch ? SWATCH_CHARACTERS : 0);
}

/** A listing's `--values`: the width of its column of values. */
export function valuesWidth(lines: CodeLine[]): string {
  let widest = 0;
  for (const line of lines.filter(({ display }) => display === 'shown')) {
    const characters = roomsOf(line).reduce((sum, room) => sum + charactersOf(room), 0);
    widest = Math.max(widest, characters);
  }
  return `${Math.min(widest, WIDEST_VALUES)}ch`;
}

/** One child of an element of the class `readouts`. */
export function readoutMarkup<Made>(make: Maker<Made>, name: string, cell: Made): Made {
  return make('span', { 'data-variable': name }, make('span', { class: 'name' }, name), cell);
}
