// Each broken reference fails the build, at its file and line, and nothing is written.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { buildSite } from '../../web/site/build.ts';
import { COSTLY, folderWith, manualExamples } from './site_folder.ts';

const { 'disc.frag': disc = '', 'ring.frag': ring = '' } = manualExamples();
const SHADERS = {
  'disc.frag': disc,
  'ring.frag': ring,
  'photo.frag': disc.replace('out vec4', 'uniform sampler2D photo; // @texture gone.png\nout vec4'),
  'endless.frag': disc.replace(
    'color = ',
    `while (dist < 9.0) { ${COSTLY} dist *= 0.5; }\ncolor = `,
  ),
  'bad.frag': disc.replace('(p)', '(q)'),
};

const figure = (...settings: string[]) => ['::: figure disc', ...settings, ':::\n'].join('\n');
const exercise = (...settings: string[]) => figure(...settings).replace('figure', 'exercise');
const DISC = figure('src: disc.frag\nsize: 20 20');
const steps = (...settings: string[]) =>
  `${figure('src: disc.frag\nsize: 20 20\nmarks: in p')}\n::: steps\n${settings.map((each) => `::: step\n${each}\n:::\n`).join('')}:::`;

/** `<<` marks the line that the fault must name. */
const CASES: [text: string, message: RegExp][] = [
  [figure('src: gone.frag <<'), /there is no file 'gone.frag'/],
  [figure('src: bad.frag <<'), /does not compile\n.*bad\.frag:11:\d+: error/],
  [figure('src: photo.frag <<'), /needs the image 'gone.png'/],
  [figure('src: endless.frag <<'), /never finishes/],
  ['::: figure disc <<\n:::', /needs 'src: FILE'/],
  ['::: figure <<\nsrc: disc.frag\n:::', /needs a name/],
  ['::: figure disc <<\nsrc: disc.frag', /never closed/],
  ['::: picture disc <<\n:::', /no block 'picture'/],
  [`${DISC}\n::: figure disc <<\nsrc: disc.frag\n:::`, /already a figure 'disc'/],
  [figure('src: disc.frag', 'pixle: 0 0 <<'), /no setting 'pixle'/],
  [figure('src: disc.frag', 'A caption. <<'), /blank line/],
  [figure('src: disc.frag', 'fold', 'fold <<'), /set twice/],
  [figure('src: disc.frag', 'line: 99 <<'), /99/],
  [figure('src: disc.frag', 'line: dust <<'), /dust/],
  [figure('src: disc.frag', 'lines: mian <<'), /mian/],
  [figure('src: disc.frag', 'show: dust <<'), /dust/],
  [figure('src: disc.frag', 'uniforms: size=2 <<'), /size/],
  [figure('src: disc.frag', 'variables: all <<'), /cannot be 'all'/],
  [figure('src: disc.frag', 'marks: in p', '  point p', '  point dust <<', '  axes'), /point dust/],
  [figure('src: disc.frag', 'marks:', '  in dust <<'), /no variable `dust`/],
  [figure('src: disc.frag', 'plot: across p.x', '  curve dust <<'), /no number `dust`/],
  [figure('src: disc.frag', 'marks: in p', 'point p <<'), /indent it/],
  [figure('src: disc.frag', 'colors: dust <<'), /no variable `dust`/],
  [figure('src: disc.frag', 'sticky <<'), /has text after it/],
  [steps('marks: point p\n  axes', 'marks: axes\n  point dust <<'), /point dust/],
  [steps('marks: point p', 'marks: none\n  point dust <<'), /point dust/],
  [steps('line: dist', 'uniforms: size=2 <<'), /size/],
  [
    steps('marks: point dust <<', 'uniforms: radius=0.2\n\n[0.2](figure:?check=radius)'),
    /point dust/,
  ],
  [steps('lines: mian <<'), /mian/],
  [steps('aspect: 2 <<'), /no setting 'aspect'/],
  [steps('uniforms: radius=0.2\n\n[0.5](figure:?check=radius) <<'), /'radius' is 0.2000/],
  [`${DISC}\n## More\n\n::: steps <<\n::: step\n:::\n:::`, /must follow their figure/],
  [`${DISC}\n::: steps <<\nWords.\n:::`, /holds only/],
  ['::: step <<\n:::', /belongs in/],
  [`${DISC}\n[it](mark:dist) <<`, /no mark or curve .* 'dist'/],
  [`${DISC}\nOne \`long\nspan\`, then\n{{dust}}. <<`, /no variable 'dust'; choose from .*dist/],
  [`${DISC}\n| a |\n| - |\n| b |\n| {{dust}} | <<`, /no variable 'dust'/],
  [`${DISC}\n{{p.z}} <<`, /'p' is a vec2/],
  [`${DISC}\n{{disk:dist}} <<`, /no figure 'disk'; choose from disc/],
  [`${DISC}\n{{two words}} <<`, /not of the form/],
  ['{{dist}} <<', /no figure to refer to/],
  [`${DISC}\nSee\n[it](figure:?line=dust). <<`, /dust/],
  [`${DISC}\n[it](figure:?line=99) <<`, /99/],
  [`${DISC}\n[it](figure:?set.size=2) <<`, /size/],
  [`${DISC}\n[it](figure:?set.radius=1,2) <<`, /radius/],
  [`${DISC}\n[it](figure:?pixel=30,40) <<`, /fractions of the picture/],
  [`${DISC}\n[it](figure:?time=soon) <<`, /takes a number/],
  [`${DISC}\n[it](figure:?radius=1) <<`, /no key 'radius'/],
  [`${DISC}\n[0.6](figure:?check=radius) <<`, /'radius' is 0.5000 there, not 0.6/],
  [`${DISC}\n[half](figure:?check=radius) <<`, /must be a number/],
  [`${DISC}\n[0](figure:?check=p) <<`, /check one, as 'p.x'/],
  ['A\n[GPU](term:) <<', /no page defines the term 'GPU'/],
  ['::: term GPU\nOne.\n:::\n::: term gpu <<\nTwo.\n:::', /already defined at .*essay\.md:3/],
  ['[it](other.md) <<', /there is no file 'other.md'/],
  ['[it](essay.md#nowhere) <<', /no anchor 'nowhere'/],
  ['[it](#nowhere) <<', /no anchor 'nowhere'/],
  ['[it](/nowhere/) <<', /no route '\/nowhere\/'/],
  ['![it](gone.png) <<', /there is no file 'gone.png'/],
  ['![it](https://example.invalid/a.png) <<', /no other host/],
  ['So\n$\\frak$ and $x$. <<', /not valid TeX/],
  ['$$ <<\n\\frac{1\n$$', /not valid TeX/],
  ['::: exercise disc <<\nsrc: disc.frag\n:::', /needs 'solution: FILE'/],
  [exercise('src: disc.frag', 'solution: disc.frag <<'), /already passes/],
  [exercise('src: disc.frag', 'solution: ring.frag', 'check-size: big <<'), /check-size/],
  [exercise('src: disc.frag', 'solution: ring.frag', 'tolerance: -1 <<'), /tolerance/],
  [exercise('src: disc.frag', 'solution: ring.frag', 'hint: {{dust}} <<'), /no variable 'dust'/],
];

const FRONT_MATTER: [text: string, message: RegExp][] = [
  ['---\nsumary: A. <<\n---', /no setting 'sumary'/],
  ['---\norder: first <<\n---', /takes a number/],
  ['---\ncover: disk <<\n---', /no figure 'disk'/],
];

for (const [marked, message] of [
  ...CASES.map(([text, message]) => [`# Essay\n\n${text}`, message] as const),
  ...FRONT_MATTER,
]) {
  const lines = marked.split('\n');
  const at = lines.findIndex((line) => line.endsWith(' <<'));
  test(`refuses ${lines[at]?.slice(0, -3)}`, async () => {
    const folder = folderWith({ ...SHADERS, 'essay.md': marked.replace(' <<', '') });
    const out = join(folder, 'out');
    const [error = '', ...others] = (await buildSite({ folder, out })).faults.errors;
    assert.ok(error.startsWith(`${join(folder, 'essay.md')}:${at + 1}: error: `), error);
    assert.match(error, message);
    assert.deepEqual(others, []);
    assert.ok(!existsSync(out));
  });
}

test('reports every fault of a build at once', async () => {
  const folder = folderWith({ 'a.md': '[x](#x) [y](#y)', 'b.md': '[z](term:)' });
  assert.equal((await buildSite({ folder, out: join(folder, 'out') })).faults.errors.size, 3);
});
