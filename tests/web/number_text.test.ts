import assert from 'node:assert/strict';
import { test } from 'node:test';

import { literalOf } from '../../web/editor/number_text.ts';

const CASES: [before: string, number: string, steps: number, after: string | null][] = [
  ['x = ', '0.5', 3, 'x = 0.53'],
  ['x = ', '.125', -1, 'x = 0.124'],
  ['x = ', '40.', 5, 'x = 40.5'],
  ['x = -', '0.01', 2, 'x = 0.01'],
  ['f(a, -', '1.0', -1, 'f(a, -1.01'],
  ['a-', '0.01', -2, 'a- -0.01'],
  ['a - ', '0.01', -1, 'a - 0.00'],
  ['i < ', '9', 2, 'i < 11'],
  ['n = ', '1u', -5, 'n = 0u'],
  ['x = ', '1e-3', 1, 'x = 1.1e-3'],
  ['n = ', '0x1F', 1, null],
  ['n = ', '017', 1, null],
  ['#version ', '300', 1, null],
];

for (const [before, number, steps, after] of CASES) {
  test(`${before}${number} moved by ${steps}`, () => {
    const literal = literalOf(before, number);
    assert.equal(literal && before.slice(0, literal.start) + literal.after(steps), after);
  });
}
