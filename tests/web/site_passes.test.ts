// Figures and exercises with buffers, as the builder publishes them and `check` marks them.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';

import { buildSite } from '../../web/site/build.ts';
import { PAINT, PAINT_EXERCISE, PAINT_FILES, PAINT_SETTINGS } from './paint_course.ts';
import { COSTLY, type Files, folderWith, pixelsOfPoster, ROOT } from './site_folder.ts';

const FIGURE = `# Essay\n\n::: figure paint\n${PAINT_SETTINGS}\n:::\n\n`;
const endlessFrom = (frame: number) =>
  PAINT.buffer.replace('  color =', `  while (iFrame >= ${frame}) { ${COSTLY} }\n  color =`);

async function build(files: Files, essays = '') {
  const root = folderWith({ ...PAINT_FILES, ...files });
  const site = await buildSite({ folder: join(root, essays), out: join(root, '_site') });
  const published = (pattern: RegExp) =>
    [...site.output.files].filter(([path]) => pattern.test(path));
  return {
    errors: [...site.faults.errors].map((error) => error.replaceAll(`${root}/`, '')),
    published,
    html: `${site.output.files.get('essay/index.html')}`,
    poster: () => pixelsOfPoster(published(/posters/)[0]?.[1] ?? assert.fail()),
  };
}

const liveValues = (html: string) =>
  [...html.matchAll(/data-live="[^"]*">([^<]*)/g)].map(([, text]) => text);

test("a figure's files, poster, listing and table are of its pass, in its frame", async () => {
  const page = PAINT.page.replace('src: ', 'src: ../');
  const { errors, published, html, poster } = await build({ 'essays/essay.md': page }, 'essays');
  assert.deepEqual(errors, []);
  assert.deepEqual(
    published(/^assets.shaders/)
      .map(([path]) => path)
      .sort(),
    ['assets/shaders-1/paint.frag', 'assets/shaders-1/paint.glsl'],
  );
  const { data } = await poster();
  const middle = 4 * (16 * 48 + 24);
  // Five dabs of 0.1, in the buffer's grey and not in Image's brown.
  assert.ok([...data.subarray(middle, middle + 3)].every((byte) => Math.abs(byte - 127.5) < 1));
  assert.match(html, /<td>The paint so far.<\/td>/);
  assert.deepEqual(liveValues(html), ['0.500', '0.500']);
  assert.match(html, /"modulepreload" href="[^"]*fragscope-diagrams\.js[^]*<\/head>/);
});

test("a buffer with a size of its own has a poster of that size, drawn with the frame's mouse", async () => {
  const buffer = `#pragma fragscope size 12 8\n${PAINT.buffer.replace('(pixel, iMouse.xy) < 8.0', '(4.0 * pixel, iMouse.xy) < 8.0')}`;
  const { errors, poster } = await build({ 'paint.glsl': buffer, 'essay.md': FIGURE });
  assert.deepEqual(errors, []);
  const { width, height, data } = await poster();
  assert.deepEqual([width, height, data[0]], [12, 8, 0]);
  assert.ok(Math.abs(Number(data[4 * (4 * 12 + 6)]) - 127.5) < 1);
});

test('links, steps and predictions are worked out in their own pass, frame and input', async () => {
  const { errors, html } = await build({
    'essay.md': `${FIGURE.replace('frame: 9', 'frame: 9\nline: paint\nshow: brushed\nvariables: none')}::: steps
::: step
frame: 3

{{=paint}}
:::
::: step
pass: Image
time: 0.05
input: 0 down 24 16

{{=shade}} [0.8](figure:?frame=7&check=shade)
:::
:::

[0.2](figure:?time=0.05&check=paint) [1.0](figure:?pass=Image&input=0+down+24+16&check=shade)

::: predict shade
ask: shade
pass: Image
frame: 4
uniforms: rate=0.25
:::
`,
  });
  assert.deepEqual(errors, []);
  assert.deepEqual(liveValues(html), ['0.200', '0.400']);
  assert.match(html, /<code>shade<\/code> is 0\.750\./);
});

/** `<<` marks the line that the fault must name. */
const FAULTS: [essay: string, message: RegExp, buffer?: string][] = [
  [
    FIGURE.replace('paint.frag', 'paint.frag <<'),
    /never finishes\npaint.glsl:9: error: this loop/,
    endlessFrom(4),
  ],
  [
    `${FIGURE}[x](figure:?frame=30) <<`,
    /never finishes in frame 12\npaint.glsl:9: /,
    endlessFrom(12),
  ],
  [FIGURE.replace('frame: 9', 'size: 2000 2000\nframe: 900000 <<'), /frame 900000 is too far/],
  [FIGURE.replace('frame: 9', 'size: 8000 8000 <<'), /texels/],
  [FIGURE.replace('Buffer A', 'Buffer B <<'), /has only `Buffer A` and `Image`/],
  [FIGURE.replace('7 up', '7 hop <<'), /7 hop/],
  [`${FIGURE}[x](figure:?frame=1.5) <<`, /whole number/],
  [`${FIGURE}[x](figure:?frame=1&time=1) <<`, /give only one/],
  [`${FIGURE}[x](figure:?pass=Buffer+C) <<`, /has only/],
  [`${FIGURE}[0](figure:?pass=Image&check=paint) <<`, /no variable 'paint'/],
  [`${FIGURE}::: steps\n::: step\nframe: soon <<\n:::\n:::`, /frame's number/],
  [`${FIGURE}::: predict p\nask: paint\ninput: 3 hop <<\n:::`, /3 hop/],
  [
    PAINT_EXERCISE.replace('Buffer A', 'Buffer A <<'),
    /size of its own/,
    `#pragma fragscope size 12 8\n${PAINT.buffer}`,
  ],
];

for (const [marked, message, buffer = PAINT.buffer] of FAULTS) {
  const lines = marked.split('\n');
  const at = lines.findIndex((line) => line.endsWith(' <<'));
  test(`refuses ${lines[at]?.slice(0, -3)}`, async () => {
    const { errors } = await build({ 'paint.glsl': buffer, 'essay.md': marked.replace(' <<', '') });
    const [error = '', ...others] = errors;
    assert.ok(error.startsWith(`essay.md:${at + 1}: error: `), error);
    assert.match(error, message);
    assert.deepEqual(others, []);
  });
}

test("a step's time is in the frame that the core gives it", async () => {
  // In binary, 60 × 2.05 falls just short of 123. The brush comes in that very frame.
  const figure = FIGURE.replace('2 down 24 16; 7 up', '123 down 24 16\nvariables: none');
  const { errors, html } = await build({
    'essay.md': `${figure}::: steps\n::: step\ntime: 2.05\n\n{{=paint}}\n:::\n:::\n`,
  });
  assert.deepEqual(errors, []);
  assert.deepEqual(liveValues(html), ['0.100']);
});

test('an exercise is shown at the size of its check, and reveals only the pass that changes', async () => {
  const { errors, html } = await build({
    'essay.md': PAINT_EXERCISE.replace('frame: 9', 'frame: 9\ncheck-size: 40 30'),
  });
  assert.deepEqual(errors, []);
  assert.match(html, /<frag-scope[^>]* size="40 30"/);
  const [, reveal = ''] = /<summary>Solution<\/summary>([^]*?)<\/details>/.exec(html) ?? [];
  assert.deepEqual(reveal.match(/(?<=class="label">)[^<]*|<ins>/g), ['Buffer A', '<ins>']);
});

test("a withheld solution's buffer is not published, and a link to it fails the build", async () => {
  const essay = `---\nsolutions: withheld\n---\n${PAINT_EXERCISE}`;
  const { errors, published } = await build({ 'essay.md': essay });
  assert.deepEqual([errors, published(/doubled/)], [[], []]);
  const leaking = await build({ 'essay.md': `${essay}\n[It](doubled.glsl)` });
  assert.match(`${leaking.errors}`, /'doubled.glsl' is withheld/);
});

test("an answer is marked by running its buffer from frame 0, with the figure's input", () => {
  const answers = {
    right: PAINT.buffer.replace('+ rate', '+ rate + rate'),
    wrong: PAINT.buffer,
    endless: endlessFrom(4),
    huge: `#pragma fragscope size 8000 8000\n${PAINT.doubled}`,
  };
  const files = Object.entries(answers).map(([name, text]) => {
    const answer = { kind: 'exercise', source: PAINT.main, includes: { 'paint.glsl': text } };
    return [
      `${name}.json`,
      JSON.stringify({ fragscopeAnswers: 1, answers: { 'task/double': answer } }),
    ] as const;
  });
  const cwd = folderWith({
    ...PAINT_FILES,
    'task.md': PAINT_EXERCISE,
    ...Object.fromEntries(files),
  });
  const command = [join(ROOT, 'web/site/main.ts'), 'check', '.', ...files.map(([name]) => name)];
  const [right, wrong, endless, huge] =
    `${execFileSync(process.execPath, command, { cwd })}`.match(/task\/double.*/g) ?? [];
  assert.match(`${right}`, /passed/);
  // 208 pixels' centres lie within 8 of a corner between pixels.
  assert.match(`${wrong}`, /failed +208 of 1,536 pixels differ/);
  assert.match(`${endless}`, /failed +paint.glsl:9: this loop may be endless/);
  assert.match(`${huge}`, /failed .*texels/);
});
