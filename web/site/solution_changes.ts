// What a solution changes in an exercise's shader, as the page shows it.

import { dirname, resolve } from 'node:path';

import { diffArrays } from 'diff';

import type { Language } from '../api/protocol.ts';
import type { OpenShader } from '../node/shader.ts';
import { openPublished } from './figure.ts';
import { type Html, markup } from './html.ts';
import { highlightLines } from './listing.ts';
import { digest } from './output.ts';
import { readLines } from './page.ts';
import type { Site } from './site.ts';

/** Unchanged lines shown on each side of a changed one. */
const CONTEXT = 1;
/** A solution names other files for its buffers and its vertex stage, which is no change for the reader to make. */
const FILE_OF_PASS = /^([\s/]*#\s*pragma\s+fragscope\s+(?:pass\s+"[^"]*"|vertex\b)).*$/gm;

/** A shader, and the file that it was opened from. */
interface Opened {
  file: string;
  shader: OpenShader;
}

/** Each pass's lines as they are published, less the names of other passes' files. */
function linesByPass(site: Site, { file, shader }: Opened, language: Language) {
  const files = new Set<string>();
  // One file may hold several passes, and then stands under the first.
  const passes = shader.passes
    .filter(({ name, file }) => name !== 'Vertex' || Object.hasOwn(shader.texts, file))
    .filter((pass) => !files.has(pass.file) && files.add(pass.file));
  return new Map(
    passes.map((pass) => {
      // A pass of a Shadertoy export has no file of its own.
      const own = shader.files.includes(pass.file) ? resolve(dirname(file), pass.file) : file;
      const text =
        language === 'wgsl'
          ? (shader.texts[pass.file] ?? '')
          : site.places.text(own, readLines(own).join('\n'));
      return [pass.name, text.replace(FILE_OF_PASS, '$1').trimEnd().split('\n')];
    }),
  );
}

/** The passes whose text the solution changes, in the order in which they run. */
export function changedPasses(
  site: Site,
  start: Opened,
  solution: Opened,
  language: Language = 'glsl',
) {
  const starts = linesByPass(site, start, language);
  return [...linesByPass(site, solution, language)]
    .map(([name, after]) => ({ name, before: starts.get(name) ?? [], after }))
    .filter(({ before, after }) => before.join('\n') !== after.join('\n'));
}

/** The lines that the solution takes out and puts in, with their neighbours. */
async function changes(before: string[], after: string[], language?: Language): Promise<Html> {
  const lines = diffArrays(before, after).flatMap(({ added, removed, value }) =>
    value.map((text) => ({ text, tag: added ? 'ins' : removed ? 'del' : 'span' })),
  );
  const highlighted = await highlightLines(lines.map(({ text }) => text).join('\n'), language);
  const isNear = (at: number) =>
    lines.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(({ tag }) => tag !== 'span');
  const rows = lines.map(({ tag }, at) => {
    if (isNear(at)) return markup`<${tag}>${highlighted[at]}\n</${tag}>`;
    return (
      isNear(at - 1) && lines.slice(at).some(({ tag }) => tag !== 'span') && markup`<span>…</span>`
    );
  });
  return markup`<pre class="changes" tabindex="0"><code class="glsl">${rows}</code></pre>`;
}

async function listings(site: Site, start: Opened, solution: Opened, language?: Language) {
  const changed = changedPasses(site, start, solution, language);
  const isNamed = start.shader.hasBuffers || changed.some(({ name }) => name === 'Vertex');
  const parts = [];
  for (const { name, before, after } of changed) {
    const label = isNamed && markup`<p class="label">${name}</p>`;
    parts.push(markup`${label}${await changes(before, after, language)}`);
  }
  return markup`${parts}`;
}

/** The changes in WGSL are a file of their own, which a reader of GLSL never fetches. */
export async function solutionMarkup(
  site: Site,
  start: Opened,
  solution: Opened,
  root: string,
): Promise<Html> {
  const own = await listings(site, start, solution, start.shader.language);
  const inWgsl = async ({ file }: Opened) => {
    // What is published no longer names the author's folders.
    const shader = await openPublished(site, site.places.pathOf(file), { language: 'wgsl' });
    shader.close();
    return { file, shader };
  };
  const both = [await inWgsl(start), await inWgsl(solution)] as const;
  if (start.shader.language === 'wgsl' || both.some(({ shader }) => shader.untranslated))
    return markup`<details><summary>Solution</summary>${own}</details>`;
  const { text } = await listings(site, ...both, 'wgsl');
  const path = `assets/solutions/${digest(text)}.txt`;
  site.output.add(path, Buffer.from(text));
  return markup`<details class="solution"><summary>Solution</summary><div class="in-glsl">${own}</div><div class="in-wgsl" data-src="${root}${path}" hidden></div></details>`;
}
