// A reader's answers, as a browser keeps them and as the file that goes to a teacher.
// docs/exercises.md describes both formats.

export const ANSWERS_VERSION = 1;

export interface ExerciseAnswer {
  kind: 'exercise';
  /** What the reader's browser found. It is for their own progress, and marking ignores it. */
  passed: boolean;
  savedAt: number;
  source: string;
  /** The shader's other texts, by their paths from it. */
  includes: Record<string, string>;
}

export interface PredictionAnswer {
  kind: 'prediction';
  passed: boolean;
  savedAt: number;
  guess: number[];
}

export type Answer = ExerciseAnswer | PredictionAnswer;

/** By the task's id: its page's route, and then its name. */
export type Answers = Map<string, Answer>;

/** An answers file cannot be used. The message is worded to follow the file's name. */
export class BadAnswers extends Error {}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isTexts(value: unknown): value is Record<string, string> {
  return isRecord(value) && Object.values(value).every((text) => typeof text === 'string');
}

function isNewer(version: unknown): boolean {
  return typeof version === 'number' && version > ANSWERS_VERSION;
}

/** Undefined unless `value` has the right shape. Members that it does not know are dropped. */
function answerOf(value: unknown): Answer | undefined {
  if (!isRecord(value)) return undefined;
  const { kind, savedAt, source, includes = {}, guess } = value;
  const common = {
    passed: value.passed === true,
    savedAt: typeof savedAt === 'number' ? savedAt : 0,
  };
  if (kind === 'exercise' && typeof source === 'string' && isTexts(includes)) {
    return { kind, ...common, source, includes };
  }
  if (kind === 'prediction' && Array.isArray(guess) && guess.every(Number.isFinite)) {
    return { kind, ...common, guess };
  }
  return undefined;
}

/** A prediction gives its answer away, so it is done once it is made, whether right or not. */
export function isDone(answer: Answer | undefined): boolean {
  return answer?.kind === 'prediction' || answer?.passed === true;
}

/** A first guess stays for good, and a passing shader gives way only to another that passes. */
export function replaces(next: Answer, kept: Answer | undefined): boolean {
  if (kept?.kind !== next.kind) return true;
  return next.kind === 'exercise' && (next.passed || !kept.passed);
}

export function storedText(answer: Answer): string {
  return JSON.stringify({ version: ANSWERS_VERSION, ...answer });
}

/** Undefined if the text is damaged. */
export function readStored(text: string): Answer | 'newer' | undefined {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (!isRecord(value)) return undefined;
  if (isNewer(value.version)) return 'newer';
  return value.version === ANSWERS_VERSION ? answerOf(value) : undefined;
}

export function answersFile(site: string, answers: Answers): string {
  const file = { fragscopeAnswers: ANSWERS_VERSION, site, answers: Object.fromEntries(answers) };
  return `${JSON.stringify(file, null, 2)}\n`;
}

/** Throws BadAnswers, whose message may quote the file. */
export function readAnswersFile(text: string): Answers {
  let file: unknown;
  try {
    file = JSON.parse(text);
  } catch {
    throw new BadAnswers('this is not valid JSON; it may have been cut short or edited');
  }
  if (isRecord(file) && isNewer(file.fragscopeAnswers)) {
    throw new BadAnswers('this was saved by a newer version of Fragscope');
  }
  if (!isRecord(file) || file.fragscopeAnswers !== ANSWERS_VERSION || !isRecord(file.answers)) {
    throw new BadAnswers("this is not a file that 'Download my answers' saves");
  }
  return new Map(
    Object.entries(file.answers).map(([id, value]) => {
      const answer = answerOf(value);
      if (!answer) throw new BadAnswers(`the answer to '${id}' is damaged`);
      return [id, answer];
    }),
  );
}
