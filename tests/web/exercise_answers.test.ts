// The course's exercises accept the right answers that the course teaches, and no near misses.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { openShader } from '../../web/node/shader.ts';
import { compare } from '../../web/site/difference.ts';
import { checkOf } from '../../web/site/exercise_check.ts';
import { Faults } from '../../web/site/faults.ts';
import { blankPage, readPage, settingOf } from '../../web/site/page.ts';
import { createMarkdown } from '../../web/site/syntax.ts';
import { ROOT } from './site_folder.ts';

/** Each answer takes the place of `of` in the exercise's solution: its first pass, or its `stage`. */
interface Answers {
  of: string | RegExp;
  stage?: 'Vertex';
  right: string[];
  wrong: string[];
}

const ramp = (width: string) => `float ink = clamp(0.5 - dist / ${width}, 0.0, 1.0);`;
const onePixel = (p: string, ...alsoWrong: string[]): Answers => ({
  of: /float ink = .*/,
  right: [
    ramp('fwidth(dist)'),
    ramp('max(abs(dFdx(dist)), abs(dFdy(dist)))'),
    ramp('length(vec2(dFdx(dist), dFdy(dist)))'),
    ramp(`fwidth(${p}.x)`),
    ramp(`length(fwidth(${p}))`),
    ramp(`max(fwidth(${p}.x), fwidth(${p}.y))`),
  ],
  wrong: [
    ramp('(2.0 * pixel)'),
    ramp('(0.5 * pixel)'),
    'float ink = step(dist, 0.0);',
    'float ink = clamp(-dist / pixel, 0.0, 1.0);',
    ...alsoWrong,
  ],
});

const ANSWERS: Record<string, Answers> = {
  'any-zoom': onePixel('p', 'float ink = 1.0 - smoothstep(-fwidth(dist), fwidth(dist), dist);'),
  'any-angle': onePixel('uv'),
  'any-width': {
    of: /float ink = [^]*(?=fragColor =)/,
    right: [
      'float ink = min(clamp(0.5 + halfWidth - abs(dist), 0.0, 1.0), 2.0 * halfWidth);',
      `float w = fwidth(dist);
       float ink = clamp(0.5 - (dist - halfWidth) / w, 0.0, 1.0);
       ink -= clamp(0.5 - (dist + halfWidth) / w, 0.0, 1.0);`,
    ],
    wrong: [
      'float ink = step(abs(dist), halfWidth);',
      'float ink = halfWidth > 0.0 ? clamp(0.5 + halfWidth - abs(dist), 0.0, 1.0) : 0.0;',
    ],
  },
  neon: {
    of: 'exp(-max(dist, 0.0) / 0.1)',
    right: [
      'exp(-max(dist, 0.0) / 0.1) * (1.0 - tube)',
      'exponentialGlow(dist, 0.1, pixelSize(p))',
      'exp(-abs(dist) / 0.1)',
      'exp(-dist / 0.1)',
    ],
    wrong: [
      'exp(-max(dist - 0.01, 0.0) / 0.1)',
      'exp(-max(dist, 0.0) / 0.12)',
      'exp(-max(dist + 0.03, 0.0) / 0.1)',
    ],
  },
  tag: {
    of: 'sdBox(p, vec2(1.0, 0.5) - 0.2) - 0.2',
    right: ['sdRoundedBox(p, vec2(1.0, 0.5), 0.2)'],
    wrong: ['sdBox(p, vec2(1.0, 0.5)) - 0.2'],
  },
  dots: { of: 'round(t * 5.0)', right: ['floor(t * 5.0 + 0.5)'], wrong: ['floor(t * 5.0)'] },
  planet: {
    of: 'max(1.0 - dot(onBall, onBall), 0.0)',
    right: ['abs(1.0 - dot(onBall, onBall))'],
    wrong: ['0.0'],
  },
  marble: {
    of: '(length(position * 2.0) - 1.0) / 2.0',
    right: ['length(position) - 0.5', '(length(position * 2.0) - 1.0) * 0.45'],
    wrong: ['length(position) - 0.45'],
  },
  colonnade: {
    of: /cell\.x -= .*/,
    right: ['cell.x = mod(p.x + 0.6, 1.2) - 0.6;'],
    wrong: ['cell.x = mod(p.x, 1.2) - 0.6;'],
  },
  mending: {
    of: 'sdTorus(squashed, 1.0, 0.4) / 2.0',
    right: ['sdTorus(squashed, 1.0, 0.4) / 3.0'],
    wrong: ['sdTorus(p, 1.0, 0.4)'],
  },
  arrowhead: {
    of: 'unit(C - B)',
    right: [
      'normalize(C - B)',
      'unit(C - bezierPoint(0.999, A, B, C))',
      'unit(C - bezierPoint(0.99, A, B, C))',
    ],
    wrong: ['C - B', 'unit(C - A)', 'unit(B - C)', 'unit(C - bezierPoint(0.8, A, B, C))'],
  },
  halfway: {
    of: /float share = .*/,
    right: [
      'float share = step(0.5 * bezierLength(1.0, A, B, C), bezierLength(t, A, B, C));',
      'float share = 0.5 + bezierLength(t, A, B, C) - bezierLength(1.0 - t, C, B, A);',
      `float behind = 0.0, whole = 0.0;
       for (float i = 0.0; i < 16.0; i++) {
         behind += distance(bezierPoint(t * i / 16.0, A, B, C), bezierPoint(t * (i + 1.0) / 16.0, A, B, C));
         whole += distance(bezierPoint(i / 16.0, A, B, C), bezierPoint((i + 1.0) / 16.0, A, B, C));
       }
       float share = behind / whole;`,
    ],
    wrong: [
      'float share = bezierLength(t, A, B, C);',
      'float share = bezierLength(t, A, B, C) / distance(A, C);',
      'float share = distance(p, A) / distance(A, C);',
    ],
  },
  'hollow-letter': {
    of: 'abs(median(three)) - 0.4',
    right: [
      'max(median(three) - 0.4, -median(three) - 0.4)',
      'max(median(three - 0.4), -median(three + 0.4))',
    ],
    wrong: ['abs(three.b) - 0.4', 'abs(median(three)) - 0.2', 'median(three) - 0.4'],
  },
  rates: {
    of: 'pow(0.9, 60.0 * seconds)',
    right: ['pow(0.9, float(stride))', 'exp(-6.32 * seconds)'],
    wrong: ['1.0 - 6.0 * seconds', 'pow(0.9, seconds)', '0.81'],
  },
  fleet: {
    of: 'if (x == 0 && y == 0) continue;',
    right: ['if (x != 0 || y != 0)', 'if (ivec2(x, y) == ivec2(0)) neighbours -= was;'],
    wrong: ['if (x == 0 || y == 0) continue;', 'if (x == 0 && y == 0) break;'],
  },
  glint: {
    of: 'normalize(worldNormal)',
    right: ['worldNormal / length(worldNormal)', 'normalize(worldPosition)'],
    wrong: ['worldNormal / 0.8', 'worldNormal / dot(worldNormal, worldNormal)'],
  },
  ghost: {
    of: 'normalize(worldNormal)',
    right: ['worldNormal / length(worldNormal)'],
    wrong: ['normalize(worldPosition)', 'normalize(-viewNormal)'],
  },
  posts: {
    of: '* clip.w',
    stage: 'Vertex',
    right: ['* -(viewMatrix * vec4(place, 1.0)).z', '; clip /= clip.w'],
    wrong: ['/ clip.w', '* 2.1', '* clip.z'],
  },
  smoke: {
    of: 'away / max(dist, 0.001)',
    right: ['away / (dist + 1e-4)', 'dist > 0.0 ? away / dist : vec2(0.0)'],
    wrong: ['away / max(dist, 0.0)', 'away'],
  },
};

const ESSAYS = join(ROOT, 'essays');
const blocks = readdirSync(ESSAYS)
  .filter((name) => name.endsWith('.md'))
  .flatMap(
    (name) =>
      readPage(blankPage(join(ESSAYS, name)), createMarkdown(), new Faults(), (all) => all).blocks,
  );

for (const [name, { of, stage, right, wrong }] of Object.entries(ANSWERS)) {
  test(`the exercise '${name}' tells right answers from wrong ones`, async () => {
    const block = blocks.find((block) => block.kind === 'exercise' && block.name === name);
    assert.ok(block);
    const main = join(ESSAYS, settingOf(block, 'solution')?.value ?? '');
    const attributes = Object.fromEntries(
      block.settings.filter(({ key }) => key === 'frame').map(({ key, value }) => [key, value]),
    );
    const opened = await openShader(main);
    opened.close();
    const check = checkOf(block, opened);
    const file = join(
      dirname(main),
      opened.passes.find((pass) => (pass.name === 'Vertex') === !!stage)?.file ?? '',
    );
    const solution = readFileSync(file, 'utf8');
    const draw = async (source: string) => {
      const read = (name: string) => (name === file ? Buffer.from(source) : readFileSync(name));
      const shader = await openShader(main, { attributes, read });
      const { rgba } = shader.render(check.width, check.height);
      shader.close();
      return rgba;
    };
    const target = await draw(solution);
    const passing: string[] = [];
    for (const answer of [...right, ...wrong]) {
      const source = solution.replace(of, answer);
      assert.notEqual(source, solution);
      const drawn = await draw(source);
      if (compare(drawn, target, check).passed) passing.push(answer);
    }
    assert.deepEqual(passing, right);
  });
}
