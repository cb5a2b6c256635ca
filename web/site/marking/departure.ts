// Where the run of a reader's shader leaves that of the solution, at one pixel.

import type { AnyNumber, ProbeStep } from '../../api/protocol.ts';

export interface Departure {
  /** The variable, or the part of it that both lines write. */
  name: string;
  line: number;
  /** The line of the solution that does the same job. */
  solutionLine: number;
  /**
   * If the line runs many times: the first of those runs, from 0, that differs from the same run of
   * the solution's line. The last runs of two rays that have parted would say little.
   */
  run?: { index: number; count: number; own: number[]; solution: number[] };
}

/** The same sum in another order gives other bits, and that is no mistake. */
const SLACK = 1e-3;

/** The element has this too, in a file that would bring the whole core into a page's script. */
function numberOf(number: AnyNumber): number {
  return typeof number === 'number' ? number : Number(number.replace('inf', 'Infinity'));
}

export function agree(one: AnyNumber[], other: AnyNumber[]): boolean {
  const isNear = (a: number, b: number) =>
    Object.is(a, b) ||
    (Number.isFinite(a - b) && Math.abs(a - b) <= SLACK * Math.max(1, Math.abs(a)));
  return (
    one.length === other.length &&
    one.every((each, at) => isNear(numberOf(each), numberOf(other[at] ?? NaN)))
  );
}

function byName(steps: ProbeStep[]): Map<string, ProbeStep[]> {
  const writes = new Map<string, ProbeStep[]>();
  for (const step of steps) {
    const earlier = writes.get(step.name);
    if (earlier) earlier.push(step);
    else writes.set(step.name, [step]);
  }
  return writes;
}

/** The last line to write a name is matched with the solution's last, and the others in order. */
function counterpart(step: ProbeStep, own: ProbeStep[], theirs: ProbeStep[]) {
  if (step.line === own.at(-1)?.line) return theirs.at(-1);
  const linesOf = (steps: ProbeStep[]) => [...new Set(steps.map(({ line }) => line))];
  const line = linesOf(theirs)[linesOf(own).indexOf(step.line)];
  return theirs.find((each) => each.line === line) ?? theirs.at(-1);
}

function firstDifferingRun(
  own: ProbeStep[],
  theirs: ProbeStep[],
  whole: boolean,
): Departure['run'] {
  const [mine = [], other = []] = [own, theirs].map((steps) =>
    steps.map((step) => (whole ? step.value : step.written)),
  );
  const index = mine.findIndex((value, at) => other[at] && !agree(value, other[at]));
  const [first, second] = [mine[index], other[index]];
  if (mine.length < 2 || other.length < 2 || !first || !second) return undefined;
  return { index, count: mine.length, own: first.map(numberOf), solution: second.map(numberOf) };
}

/** The names that the solution goes on to work out from the value that `last` wrote. */
function readersOf(last: ProbeStep, solution: ProbeStep[], lines: string[]): string[] {
  const wordsOf = (line: number) => (lines[line - 1] ?? '').replace(/\/\/.*/, '').split(/\W+/);
  return solution
    .slice(solution.lastIndexOf(last) + 1)
    .filter(({ line }) => line !== last.line && wordsOf(line).includes(last.name))
    .map(({ name }) => name);
}

/**
 * Both runs up to the first call that returns another value than the solution's, or undefined if
 * they did not get there by the same writes.
 */
function untilCallsPart(own: ProbeStep[], solution: ProbeStep[]) {
  const returnsOf = (steps: ProbeStep[]) => steps.filter(({ name }) => name === 'return');
  const [mine, theirs] = [returnsOf(own), returnsOf(solution)];
  const call = mine.findIndex(({ value }, at) => !agree(value, theirs[at]?.value ?? value));
  const [myEnd, theirEnd] = [mine[call], theirs[call]];
  if (!myEnd || !theirEnd) return undefined;
  const runs = [
    own.slice(0, own.indexOf(myEnd)),
    solution.slice(0, solution.indexOf(theirEnd)),
  ] as const;
  const [ownWrites, solutionWrites] = [byName(runs[0]), byName(runs[1])];
  const isInStep = [...ownWrites].every(
    ([name, { length }]) => length === (solutionWrites.get(name)?.length ?? length),
  );
  return isInStep ? runs : undefined;
}

function* departuresWithin(
  own: ProbeStep[],
  solution: ProbeStep[],
  solutionText: string,
): Generator<Departure> {
  const [ownWrites, solutionWrites] = [byName(own), byName(solution)];
  const lines = solutionText.split(/\r\n?|\n/);
  const endsEqual = (name: string) =>
    agree(ownWrites.get(name)?.at(-1)?.value ?? [], solutionWrites.get(name)?.at(-1)?.value ?? []);
  const [seen, settled] = [new Set<string>(), new Set<string>()];
  for (const step of own) {
    const [mine = [], theirs = []] = [ownWrites.get(step.name), solutionWrites.get(step.name)];
    const [myLast, theirLast] = [mine.at(-1), theirs.at(-1)];
    const place = `${step.name} ${step.line}`;
    if (!myLast || !theirLast || step.name === 'condition' || settled.has(place)) continue;
    seen.add(place);
    if (endsEqual(step.name)) continue;
    if (step !== myLast && theirs.some(({ value }) => agree(step.value, value))) continue;
    if (step.name === 'return') {
      // A march goes elsewhere once `scene` returns another distance. The lines that were right
      // until then will now differ too, through no fault of theirs.
      for (const each of seen) settled.add(each);
      continue;
    }
    settled.add(place);
    const readers = readersOf(theirLast, solution, lines);
    if (readers.length > 0 && readers.every(endsEqual)) continue;
    const other = counterpart(step, mine, theirs) ?? theirLast;
    const name = other.target === step.target ? step.target : step.name;
    const run = firstDifferingRun(
      mine.filter(({ line }) => line === step.line),
      theirs.filter(({ line }) => line === other.line),
      name === step.name,
    );
    yield { name, line: step.line, solutionLine: other.line, run };
  }
}

/**
 * The lines at which a variable departs, first to last. A variable departs where it takes a value
 * that the solution never gives that name, or at its last write. Those that end up equal, those
 * that the solution lacks, and those from which it works out only values that agree, are just another
 * way to the same end. Give it the steps of each shader's own file: a library's locals share names
 * with them, and are not the reader's to mend.
 */
export function* departures(
  own: ProbeStep[],
  solution: ProbeStep[],
  solutionText: string,
): Generator<Departure> {
  for (const departure of departuresWithin(own, solution, solutionText)) {
    // A march ends where the distance is 0, whatever the scene, so the scene's last values agree.
    // Rather than blame the colour alone, look into the first call whose result differs.
    const early = departure.line === own.at(-1)?.line && untilCallsPart(own, solution);
    for (const each of early ? departuresWithin(...early, solutionText) : []) {
      const runs = (steps: ProbeStep[], line: number) => steps.filter((step) => step.line === line);
      const run = firstDifferingRun(runs(own, each.line), runs(solution, each.solutionLine), false);
      if (run) yield { ...each, run };
    }
    yield departure;
  }
}
