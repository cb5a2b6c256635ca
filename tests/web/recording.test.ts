// What is stored of a state that has recorded input.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { holdsDrawing, resumable } from '../../web/store/recording.ts';
import { editsOf } from '../../web/store/state.ts';

test('a simulation that plays untouched opens at frame 0, with its sliders as they were left', () => {
  const input = 'size 64 32; edited 500; 0 set gain 1; 700 set gain 2';
  assert.deepEqual(resumable({ input, time: '90', uniforms: 'gain=2' }), {
    time: '0',
    uniforms: 'gain=2',
  });
});

test('one with a drawing opens just after the last stroke', () => {
  const drawn = '0 set gain 1; 10 down 3 4; 20 set gain 2; 29 up';
  const input = `size 64 32; edited 500; ${drawn}; 600 set gain 3; 700 set gain 4`;
  assert.deepEqual(resumable({ input, time: '90' }), {
    input: `size 64 32; edited 30; ${drawn}; 30 set gain 4`,
    time: '0.5',
  });
});

test('a paused moment, and a shader with no record, keep their time', () => {
  const paused = { input: 'size 64 32; 10 down 3 4', time: '90', paused: '' };
  assert.deepEqual(resumable(paused), paused);
  assert.deepEqual(resumable({ time: '90' }), { time: '90' });
});

test('only the mouse and the keys in a record are edits', () => {
  assert.deepEqual(editsOf({ input: 'size 64 32; edited 5; 7 set gain 2' }), {});
  assert.deepEqual(editsOf({ input: 'size 64 32; 3 press K; 7 set gain 2; 9 down 1 2' }), {
    input: '3 press K; 9 down 1 2',
  });
});

test('a drawing takes both buffers and a press of the mouse', () => {
  const inputs = ['size 8 8; 9 down 1 2', 'size 8 8; 9 press Down', '9 down 1 2'];
  assert.deepEqual(
    inputs.map((input) => holdsDrawing({ input })),
    [true, false, false],
  );
});
