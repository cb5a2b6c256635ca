// Gives each program in verdicts/ to Fragscope and to Tint, which must accept the same ones. A file
// is paragraphs: the first goes after each of the others, since directives must come first. One
// that starts with `// Differs:` says why the two are meant to disagree.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { openWebGpu } from '../browser/webgpu.ts';
import { folderWith } from '../web/site_folder.ts';
import { countsOf, disagrees, judgeFiles } from './verdict.ts';

const FOLDER = join(import.meta.dirname, 'verdicts');

const webGpu = await openWebGpu();
after(webGpu.close);

for (const name of readdirSync(FOLDER)) {
  test(`Fragscope and Tint accept the same programs of ${name}`, async (context) => {
    const [shared, ...programs] = readFileSync(join(FOLDER, name), 'utf8').trim().split('\n\n');
    const files = programs.map((program, at) => [`${at}.wgsl`, `${program}\n${shared}\n`] as const);
    const folder = folderWith(Object.fromEntries(files));
    const judged = await judgeFiles(
      files.map(([file]) => join(folder, file)),
      webGpu,
    );
    context.diagnostic(countsOf(judged).join(', '));

    const surprises = judged.flatMap((each, at) =>
      disagrees(each) === programs[at]!.startsWith('// Differs:')
        ? []
        : [`${programs[at]}\n    ${each.verdict}: ${each.ours || each.tints}`],
    );
    assert.ok(surprises.length === 0, `\n${surprises.join('\n')}`);
    // A fault in the shared paragraph would have both refuse everything.
    assert.ok(judged.some(({ verdict }) => verdict === 'both accept'));
  });
}
