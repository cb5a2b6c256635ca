// What a page asks for in its head: all that its first figure needs in order to answer, and little
// else. client/sparing.ts keeps the rest off the line until then.

import { posix } from 'node:path';

import { PRECEDING_ATTRIBUTES } from '../element/attributes.ts';
import { isMeshName } from '../element/bundle.ts';
import { OWN_LIBRARY, THREE_CHUNKS } from '../element/libraries.ts';
import { isCaptureName } from '../element/mesh_decoder.ts';
import { type Html, markup } from './html.ts';
import { hasFigure, type Page } from './page.ts';
import { queryOf } from './runtime.ts';
import { type Figure, rootOf, type Site } from './site.ts';
import { sourceUrl } from './source_folder.ts';

/** A larger poster would hold up the answer that it stands in for. */
const MOST_POSTER_BYTES = 12_000;

function firstFigureOf(site: Site, page: Page): Figure | undefined {
  const block = page.blocks.find(hasFigure);
  return block && site.figures.get(block);
}

/** Whether the figure's poster is. */
export function isLoadedWithPage(site: Site, figure: Figure): boolean {
  const isFirst = site.pages.some((page) => firstFigureOf(site, page) === figure);
  return isFirst && figure.poster.bytes <= MOST_POSTER_BYTES;
}

/** The figure would ask for these one after another, as it learnt of each. From the site's root. */
function fetchedBy({ runtime }: Site, { shader, published }: Figure): string[] {
  const includes = ({ needy }: typeof OWN_LIBRARY) =>
    Object.values(shader.texts).some((text) => needy.test(text));
  const ofRuntime = Object.entries({
    'fragscope.wasm': true,
    'fragscope-library.json': includes(OWN_LIBRARY),
    'fragscope-three.json': includes(THREE_CHUNKS),
    'fragscope-image.wasm': shader.images.some((name) => !isMeshName(name)),
    'fragscope-mesh.wasm': shader.images.some((name) => isMeshName(name) && !isCaptureName(name)),
  }).flatMap(([name, isNeeded]) => (isNeeded ? name + queryOf(runtime.release) : []));
  return [
    ...ofRuntime.map((name) => runtime.folder + name),
    ...shader.files.map((name) => sourceUrl(posix.join(posix.dirname(published), name))),
  ];
}

/** Whether it is known to have no values without the diagrams' script. */
function needsDiagrams({ shader, attributes }: Figure): boolean {
  return shader.offersTabs || PRECEDING_ATTRIBUTES.some((name) => name in attributes);
}

export function headLinks(site: Site, page: Page): Html {
  const root = rootOf(page);
  const runtime = root + site.runtime.folder;
  const figure = firstFigureOf(site, page);
  const names = page.isManual ? ['site', 'manual'] : ['site'];
  const scripts = [...names.map((name) => `assets/${name}`), ...(figure ? ['fragscope'] : [])];
  const style = (name: string) =>
    markup`<link rel="stylesheet" href="${runtime}assets/${name}.css">\n`;
  const script = (name: string) =>
    markup`<script type="module" src="${runtime}${name}.js"></script>\n`;
  const preload = (url: string) => markup`<link rel="preload" href="${root}${url}" as="fetch">\n`;
  const diagrams = markup`<link rel="modulepreload" href="${runtime}fragscope-diagrams.js${queryOf(site.runtime.release)}">\n`;
  return markup`<link rel="icon" href="${runtime}assets/icon.svg">
${names.map(style)}<script src="${runtime}assets/theme.js"></script>
${scripts.map(script)}${figure && fetchedBy(site, figure).map(preload)}${figure && needsDiagrams(figure) && diagrams}`;
}
