// A prediction's question, and how a guess at it is read and judged.

import type { LiveValue } from '../reference.ts';

export interface Question {
  subject: LiveValue;
  /** What the shader gave when the site was built. Every guess is judged by it. */
  value: number[];
  /** That value as it stands in a sentence. */
  text: string;
  /** How far each number of a guess may be off. */
  within: number;
  /** The frame in which the shader gave it. */
  frame: { width: number; height: number };
  /** Whether the figure has that frame on every screen. */
  isFixed: boolean;
}

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/;
/** A 32-bit 0.3 is not the 0.3 that a reader types, and `within: 0` must still take it. */
const ROUNDING = 1e-6;

function numberIn(word: string): number {
  if (word === 'true' || word === 'false') return Number(word === 'true');
  const parts = word.replaceAll(',', '.').split('/');
  if (parts.length > 2 || !parts.every((part) => NUMBER.test(part))) return NaN;
  return Number(parts[0]) / Number(parts[1] ?? 1);
}

/** Undefined unless `text` holds just `count` numbers. */
export function parseGuess(text: string, count: number): number[] | undefined {
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[-−–—]\s*/g, '-')
    .replace(/\s*[/⁄]\s*/g, '/')
    .trim()
    .replace(/^(?:[biu]?vec\d\s*)?[([](.*)[)\]]$/, '$1');
  // A comma between two digits is a decimal one, unless that leaves the wrong count.
  return [/,?[\s;]+/, /[\s;,]+/]
    .map((between) => plain.split(between).filter(Boolean).map(numberIn))
    .find((numbers) => numbers.length === count && numbers.every(Number.isFinite));
}

export function isRight(guess: number[], { value, within }: Pick<Question, 'value' | 'within'>) {
  const isNear = (each: number, at: number) =>
    Math.abs((guess[at] ?? NaN) - each) <= within + ROUNDING * Math.max(1, Math.abs(each));
  return guess.length === value.length && value.every(isNear);
}

export function guessText(guess: number[]): string {
  const text = guess.join(', ').replaceAll('-', '−');
  return guess.length > 1 ? `(${text})` : text;
}
