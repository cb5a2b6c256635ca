// The course's exercises and measured tables, as build/site holds them.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { test } from 'node:test';

import { openShader } from '../../web/node/shader.ts';
import { type Check, compare } from '../../web/site/difference.ts';
import { createMarkdown } from '../../web/site/syntax.ts';
import { ROOT } from './site_folder.ts';

const ESSAYS = join(ROOT, 'essays');
const SITE = join(ROOT, 'build/site');
const { unescapeAll } = createMarkdown().utils;

/** Of the first tag in this HTML that starts with `start`. */
function attributesOf(html: string, start: string): Record<string, string> {
  const [, inside = ''] = new RegExp(`${start}([^>]*)>`).exec(html) ?? assert.fail(start);
  return Object.fromEntries(
    [...inside.matchAll(/([\w-]+)(?:="([^"]*)")?/g)].map(([, name, text = '']) => [
      name,
      unescapeAll(text),
    ]),
  );
}

for (const name of readdirSync(ESSAYS).filter((name) => name.endsWith('.md'))) {
  const text = readFileSync(join(ESSAYS, name), 'utf8');
  const exercises = [...text.matchAll(/^::: exercise (\S+)$[^]*?^solution: (.+)$/gm)];
  if (exercises.length === 0) continue;

  test(`in ${name}, each exercise fails as it starts and passes when solved`, async () => {
    assert.ok(exercises.length >= 3);
    const folder = join(SITE, name.replace('.md', ''));
    const published = readFileSync(join(folder, 'index.html'), 'utf8')
      .split(/(?=<div class="exercise")/)
      .slice(1);
    assert.equal(published.length, exercises.length);
    for (const [at, [, exercise, solution = '']] of exercises.entries()) {
      const data = attributesOf(published[at] ?? '', '<div class="exercise"');
      const { id, src = '', ...attributes } = attributesOf(published[at] ?? '', '<frag-scope');
      assert.equal(id, `${exercise}-figure`);
      const check = JSON.parse(data['data-check'] ?? '') as Check;
      const target = readFileSync(join(folder, data['data-target'] ?? ''));
      const start = join(folder, src);
      // Each pass of the answer stands in the starting shader's file for that pass.
      const filesOfPasses = async (path: string) => {
        const shader = await openShader(path, { size: check });
        shader.close();
        return shader.passes.map(({ file }) => join(dirname(path), file));
      };
      const own = await filesOfPasses(start);
      const passes = async (answer: string) => {
        const theirs = await filesOfPasses(answer);
        const read = (file: string) => {
          const text = readFileSync(theirs[own.indexOf(file)] ?? file, 'latin1');
          const renamed = theirs.reduce(
            (text, name, at) => text.replace(`"${basename(name)}"`, `"${basename(own[at] ?? '')}"`),
            text,
          );
          return Buffer.from(renamed, 'latin1');
        };
        const shader = await openShader(start, { attributes, read });
        const { rgba } = shader.render(check.width, check.height, null);
        shader.close();
        return compare(rgba, target, check).passed;
      };
      assert.equal(await passes(start), false, exercise);
      assert.equal(await passes(join(ESSAYS, solution)), true, exercise);
    }
  });
}

test('the table of edge methods says what the prose under it says', () => {
  const page = readFileSync(join(SITE, 'crisp-edges/index.html'), 'utf8');
  const [, body = ''] = /id="scores"[^]*?<tbody>([^]*?)<\/tbody>/.exec(page) ?? [];
  const rows = [...body.matchAll(/<tr>.*?<\/tr>/g)].map(([row]) =>
    [...row.matchAll(/<td[^>]*>(.*?)<\/td>/g)].map(([, cell]) => Number(cell)),
  );
  const column = (index: number) => rows.map((row) => row[index] ?? NaN);
  const [operations, small, large] = [column(0), column(1), column(3)];
  const [unfiltered = NaN] = large;
  assert.equal(operations.indexOf(Math.max(...operations)), 7);
  assert.ok(large.slice(1, 5).every((error) => error > unfiltered));
  assert.ok(large.slice(5).every((error) => error < 0.5));
  assert.ok(small.slice(0, 7).every((error) => error > 3 * Number(small[7])));
});

test("no solution asks the reader to name one of the solution's own files", () => {
  const html = readFileSync(join(SITE, 'shaders-on-shapes/index.html'), 'utf8');
  const reveals = [...html.matchAll(/<summary>Solution<\/summary>([^]*?)<\/details>/g)];
  assert.equal(reveals.length, 3);
  for (const [, reveal = ''] of reveals) assert.doesNotMatch(reveal, /_solution/);
});
