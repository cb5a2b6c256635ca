// `fragscope-site check`: marks readers' answers against the teacher's own solutions.

import { readFileSync, statSync } from 'node:fs';
import { posix } from 'node:path';

import { openShader } from '../node/shader.ts';
import { withFigures } from './build.ts';
import { compare } from './difference.ts';
import { openSolution } from './exercise.ts';
import { checkOf } from './exercise_check.ts';
import { type Answer, type Answers, BadAnswers, readAnswersFile } from './marking/answers.ts';
import { guessText, isRight } from './marking/guess.ts';
import { type Mark, markSheet, printable } from './mark_sheet.ts';
import { openPrediction } from './predict.ts';
import { Sandbox } from './sandbox.ts';
import type { Block, Page } from './page.ts';
import { courseOf } from './catalogue.ts';
import type { Figure, Site } from './site.ts';
import { isTask, taskOf } from './tasks.ts';

export interface CheckOptions {
  folder: string;
  files: string[];
  /** How long one answer may take to draw. */
  seconds?: number;
}

const LARGEST_FILE_MIB = 16;
const LEAST_SECONDS = 10;
/** By default, an answer may take this many times as long as the solution, if that is longer. */
const TIMES_THE_SOLUTION = 10;

/** Undefined for an answer to a task of the other kind. */
type Marker = (answer: Answer) => Promise<Omit<Mark, 'id'> | undefined>;

function readAnswers(file: string): Answers {
  let bytes: Buffer;
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new BadAnswers('this is not a file');
    if (stats.size > LARGEST_FILE_MIB * 2 ** 20) {
      throw new BadAnswers(`this is over ${LARGEST_FILE_MIB} MiB, which no file of answers is`);
    }
    bytes = readFileSync(file);
  } catch (error) {
    if (error instanceof BadAnswers) throw error;
    throw new BadAnswers(`cannot read this: ${(error as Error).message.split(',')[0]}`);
  }
  // Windows tools may save it again as UTF-16. The decoder drops either kind of mark.
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  return readAnswersFile(new TextDecoder(isUtf16 ? 'utf-16le' : 'utf-8').decode(bytes));
}

async function exerciseMarker(
  site: Site,
  figure: Figure,
  sandbox: Sandbox,
  seconds: number | undefined,
): Promise<Marker> {
  const check = checkOf(figure.block, figure.shader);
  const { width, height } = check;
  const { shader: solution } = await openSolution(site, figure);
  const began = performance.now();
  let target: Uint8Array;
  try {
    target = solution.render(width, height, null).rgba;
  } finally {
    solution.close();
  }
  const solutionSeconds = (performance.now() - began) / 1000;
  const limit = seconds ?? Math.max(LEAST_SECONDS, Math.ceil(TIMES_THE_SOLUTION * solutionSeconds));

  const inWgsl = await openShader(figure.file, {
    attributes: { ...figure.attributes, language: 'wgsl' },
    size: { width: 1, height: 1 },
  });
  inWgsl.close();
  const attributes = { glsl: { ...figure.attributes }, wgsl: { ...inWgsl.attributes } };
  for (const each of Object.values(attributes)) delete each.language;
  const main = figure.published;
  const beside = (name: string) => posix.join(posix.dirname(main), name);
  const published = figure.shader.files.map(beside).flatMap((path) => {
    const content = site.output.files.get(path);
    return content ? [[path, content] as const] : [];
  });
  return async (answer) => {
    if (answer.kind !== 'exercise') return undefined;
    const files = new Map<string, Uint8Array | string>([
      ...published,
      ...Object.entries(answer.includes).map(([name, text]) => [beside(name), text] as const),
      [main, answer.source],
    ]);
    const drawn = await sandbox.draw({ main, files, attributes, width, height }, limit);
    if (typeof drawn === 'string') return { result: 'failed', detail: drawn };
    const { pixels, passed } = compare(drawn, target, check);
    if (passed) return { result: 'passed', detail: '' };
    const [wrong, all] = [pixels.length, width * height].map((n) => n.toLocaleString('en'));
    return { result: 'failed', detail: `${wrong} of ${all} pixels differ` };
  };
}

async function predictionMarker(site: Site, page: Page, block: Block): Promise<Marker | undefined> {
  const { question, asked } = (await openPrediction(site, page, block)) ?? {};
  if (!question) return undefined;
  return async (answer) => {
    if (answer.kind !== 'prediction') return undefined;
    return {
      result: isRight(answer.guess, question) ? 'passed' : 'failed',
      detail: `guessed ${guessText(answer.guess)}; ${asked} is ${question.text}`,
    };
  };
}

/** By the tasks' ids, in the order of the course. */
async function markersOf(site: Site, sandbox: Sandbox, seconds?: number) {
  const markers = new Map<string, Marker>();
  for (const page of new Set([...courseOf(site), ...site.pages])) {
    for (const block of page.blocks.filter(isTask)) {
      const figure = site.figures.get(block);
      const marker = await site.faults.attempt(() =>
        block.kind === 'predict'
          ? predictionMarker(site, page, block)
          : figure && exerciseMarker(site, figure, sandbox, seconds),
      );
      if (marker) markers.set(taskOf(page, block).id, marker);
    }
  }
  return markers;
}

async function sheetFor(file: string, markers: Map<string, Marker>): Promise<string> {
  const answers = readAnswers(file);
  const marks: Mark[] = [];
  for (const [id, marker] of markers) {
    const answer = answers.get(id);
    const mark = answer && (await marker(answer));
    marks.push({ id, result: 'no answer', detail: '', ...mark });
    if (mark) answers.delete(id);
  }
  return markSheet(file, marks, [...answers.keys()]);
}

/** Prints a table for each file. Returns whether all were marked, however well they did. */
export async function checkAnswers({ folder, files, seconds }: CheckOptions): Promise<boolean> {
  const sandbox = new Sandbox();
  let allMarked = true;
  const { faults } = await withFigures(folder, async (site) => {
    const markers = await markersOf(site, sandbox, seconds);
    // With a task missing, every reader's total would be wrong.
    if (site.faults.errors.size > 0) return;
    for (const file of files) {
      try {
        console.log(await sheetFor(file, markers));
      } catch (error) {
        if (!(error instanceof BadAnswers)) throw error;
        console.error(`${printable(file, Infinity)}: error: ${printable(error.message)}\n`);
        allMarked = false;
      }
    }
  }).finally(() => sandbox.close());
  for (const message of faults.errors) console.error(message);
  return allMarked && faults.errors.size === 0;
}
