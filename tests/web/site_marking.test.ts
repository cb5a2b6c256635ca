// The rules of guesses, findings and progress, which need neither a site nor a browser.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import type { AnyNumber, ProbeStep } from '../../web/api/protocol.ts';
import type { Answer } from '../../web/site/marking/answers.ts';
import { type Essay, nextStep } from '../../web/site/marking/course.ts';
import { departures } from '../../web/site/marking/departure.ts';
import { isRight, parseGuess } from '../../web/site/marking/guess.ts';
import { tellingPixel } from '../../web/site/marking/telling_pixel.ts';

test('a guess is read as people write numbers', () => {
  const read: [string, number[]][] = [
    ['−0,5', [-0.5]],
    [' - .5 ', [-0.5]],
    ['+1e-2', [0.01]],
    ['1 / 4', [0.25]],
    ['True', [1]],
    ['0,5 1', [0.5, 1]],
    ['0,5, −0,25', [0.5, -0.25]],
    ['0.5,0.25', [0.5, 0.25]],
    ['1,0', [1, 0]],
    ['vec3(1,0, 0.5)', [1, 0, 0.5]],
    ['(1; 2,5; 3)', [1, 2.5, 3]],
  ];
  for (const [text, numbers] of read) assert.deepEqual(parseGuess(text, numbers.length), numbers);
  for (const text of ['', 'half', '1 2', '0x10', '1/0', '1e999', '1.2.3', '-']) {
    assert.equal(parseGuess(text, 1), undefined, text);
  }
});

test('a guess is right if every number is near enough', () => {
  assert.ok(isRight([0.3], { value: [Math.fround(0.3)], within: 0 }));
  assert.ok(isRight([0.4, 2], { value: [0.3, 2], within: 0.1 }));
  assert.ok(!isRight([0.3, 2.2], { value: [0.3, 2], within: 0.1 }));
  assert.ok(!isRight([0.3, 2], { value: [0.3], within: 0.1 }));
});

test('the telling pixel is the middle of the thickest wrong region', () => {
  const rows = ['#########', '.........', '#....###.', '#....###.', '#....###.', '#........'];
  const wrong = [...rows.join('')].flatMap((mark, at) => (mark === '#' ? [at] : []));
  const check = { width: 9, height: 6, tolerance: 8, allowance: 0 };
  assert.equal(tellingPixel(wrong, [], [], check), 3 * 9 + 6);
});

/** From `LINE NAME VALUE` for each step, with commas between. */
function stepsOf(run: string): ProbeStep[] {
  return run.split(', ').map((step) => {
    const [line, name = '', text] = step.split(' ');
    const value: AnyNumber[] = [text === 'nan' ? text : Number(text)];
    const place = { file: 'a.frag', line: Number(line) };
    return { ...place, name, type: 'float', value, target: name, written: value };
  });
}

const DEPARTURES: [about: string, own: string, solution: string, expected?: string][] = [
  ['the first of several', '1 a 1, 2 b 5, 3 c 6', '1 a 1, 4 b 2, 5 c 3', 'b 2 4'],
  ['a step that is left out', '1 d 1', '1 d 1, 2 d 3', 'd 1 2'],
  ['an early write', '1 d 9, 2 d 8', '1 d 1, 2 d 3', 'd 1 1'],
  ['a late write', '1 d 1, 2 d 8', '1 d 1, 2 d 3', 'd 2 2'],
  ['another way to the same end', '1 d 9, 2 d 3, 3 c 1', '1 d 3, 2 c 0', 'c 3 2'],
  ['a name of their own', '1 mine 4, 2 condition 1', '1 d 3, 2 condition 0'],
  ['rounding, and NaN in both', '1 a 0.30001, 2 b nan', '1 a 0.3, 2 b nan'],
  ['NaN in one', '1 a nan', '1 a 0.3', 'a 1 1'],
  [
    'a march that a return misled',
    '1 body 3, 2 return 3, 1 body 1, 2 return 1, 9 color 0',
    '1 body 3, 3 return 2, 1 body 2, 3 return 0, 9 color 1',
    'color 9 9',
  ],
  [
    'a march that ends on another surface',
    '1 head 3, 2 both 3, 3 return 3, 1 head 0, 2 both 0, 3 return 0, 9 color 0',
    '1 head 3, 2 both 2, 3 return 2, 1 head 0, 2 both 0, 3 return 0, 9 color 1',
    'both 2 2',
  ],
  [
    'calls that a helper of their own put out of step',
    '5 return 7, 2 both 3, 3 return 3, 2 both 0, 3 return 0, 9 color 0',
    '2 both 3, 3 return 3, 2 both 0, 3 return 0, 9 color 1',
    'color 9 9',
  ],
];

for (const [about, own, solution, expected] of DEPARTURES) {
  test(`the first departure: ${about}`, () => {
    const [first] = departures(stepsOf(own), stepsOf(solution), '');
    assert.equal(first && `${first.name} ${first.line} ${first.solutionLine}`, expected);
  });
}

test('a variable is blamed only if something that is worked out from it differs', () => {
  const text = 't = 0.53;\nt = snap(t);\nedge = 1.0; // Unlike t.\nfoot = t * 10.0;';
  const solution = stepsOf('1 t 0.53, 2 t 0.6, 3 edge 1, 4 foot 6');
  const blamed = (own: string) => [...departures(stepsOf(own), solution, text)][0]?.name;
  assert.equal(blamed('1 t 0.53, 2 snapped 0.6, 3 edge 2, 4 foot 6'), 'edge');
  assert.equal(blamed('1 t 0.53, 3 edge 1, 4 foot 5.3'), 't');
});

test('a line that runs many times is reported at its first run that differs', () => {
  const loop = (...values: number[]) =>
    values.map((each) => ({
      file: '',
      line: 3,
      name: 'd',
      target: 'd',
      type: 'float',
      value: [each],
      written: [each],
    }));
  const [first] = departures(loop(4, 2, 9, 80), loop(4, 2, 1, 0.5, 0), '');
  assert.deepEqual(first?.run, { index: 2, count: 4, own: [9], solution: [1] });
});

test('the way on follows the latest answer, and comes back for what was skipped', () => {
  const course = Object.entries({ primer: '', one: 'ab', two: 'c', aside: '', three: 'd' }).map(
    ([title, ids]): Essay => ({
      title,
      href: title,
      tasks: [...ids].map((id) => ({ id, kind: 'exercise', anchor: id, title: id })),
    }),
  );
  /** The tasks in the order of their answers. A capital failed. */
  const after = (ids: string) => {
    const answers = [...ids].map((id, savedAt): [string, Answer] => [
      id.toLowerCase(),
      { kind: 'exercise', passed: id === id.toLowerCase(), savedAt, source: '', includes: {} },
    ]);
    const step = nextStep(course, new Map(answers));
    return step && (step.task?.id ?? step.essay.title);
  };
  const ways = ['', 'A', 'a', 'ab', 'ac', 'acd', 'acdb'].map(after);
  assert.deepEqual(ways, ['primer', 'a', 'b', 'two', 'aside', 'b', undefined]);
});
