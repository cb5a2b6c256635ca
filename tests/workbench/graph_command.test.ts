import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { PROGRAM, ROOT, scratchFolder } from './window.ts';

const SAMPLE = join(ROOT, 'tests/samples/graph_v1.json');
const fragscope = (...words: string[]) =>
  spawnSync(join(dirname(PROGRAM), 'fragscope'), words, { encoding: 'utf8' });

test('a version 1 graph is probed, and so is the code printed for it', (t) => {
  const code = join(scratchFolder(t), 'g.frag');
  writeFileSync(code, fragscope('graph', SAMPLE).stdout);
  for (const file of [SAMPLE, code]) {
    const { steps } = JSON.parse(
      fragscope('probe', file, '--at', '2,2', '--size', '5x5', '--json').stdout,
    );
    const { value } = steps.find(({ name }: { name: string }) => name === 'smoothUnion1Dist');
    // At the origin the circle gives -0.3 and the box 0.1, which is too far away to blend.
    assert.ok(Math.abs(value[0] + 0.3) < 1e-6, `${value}`);
  }
});

test('every kind of node in version 1 keeps each of its parameters', () => {
  const file = join(ROOT, 'tests/samples/graph_v1_nodes.json');
  const nodes: { type: string; params?: object }[] = JSON.parse(readFileSync(file, 'utf8')).nodes;
  assert.equal(new Set(nodes.map(({ type }) => type)).size, 34);
  const { stdout, stderr } = fragscope('graph', file);
  assert.equal(stderr, '');
  const defaults = [...stdout.matchAll(/@default (.*)/g)].flatMap(([, text = '']) =>
    text.split(' ').map(Number),
  );
  // No two of the sample's numbers are the same, and none is the zero that pads a uniform.
  assert.deepEqual(
    defaults.filter(Boolean).sort(),
    nodes.flatMap(({ params = {} }) => Object.values(params).flat()).sort(),
  );
});

test('a fault exits 1 and names its node', (t) => {
  const folder = scratchFolder(t);
  const [graph, picture] = [join(folder, 'g.json'), join(folder, 'g.png')];
  writeFileSync(graph, readFileSync(SAMPLE, 'utf8').replace('"box"', '"teapot"'));
  for (const words of [['graph'], ['probe', '--at', '0,0'], ['render', '-o', picture]]) {
    const { status, stdout, stderr } = fragscope(...words, graph);
    assert.deepEqual(
      [status, stdout, stderr],
      [1, '', `${graph}: error: node 2 (teapot) is of an unknown type\n`],
    );
  }
  assert.ok(!existsSync(picture));
});
