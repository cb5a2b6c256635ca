// One build: read the pages, open their figures, render, and write the site if nothing is wrong.

import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';

import { textReader } from '../node/shader.ts';
import { Fault, Faults } from './faults.ts';
import { openFigure } from './figure.ts';
import { pageMarkup } from './layout.ts';
import { expandLibraries } from './library.ts';
import { readManual } from './manual/contents.ts';
import { linkToolsToManual } from './manual/frame.ts';
import { isFile, isInside, Output } from './output.ts';
import { blankPage, hasFigure, isPageName, type Page, readPage, termAnchor } from './page.ts';
import { PageRenderer } from './render.ts';
import { addRuntime } from './runtime.ts';
import { ShaderPlaces } from './shader_places.ts';
import type { Site } from './site.ts';
import { checkWithheld } from './solutions.ts';
import { addSourceFolder } from './source_folder.ts';
import { createMarkdown } from './syntax.ts';

export interface BuildOptions {
  /** The author's folder. */
  folder: string;
  out: string;
}

function addPage(site: Site, blank: Page): Page {
  const { file, route } = blank;
  site.sources.add(resolve(file));
  const page = readPage(blank, site.markdown, site.faults, (tokens) =>
    expandLibraries(site, file, tokens),
  );
  if (route && ['assets/', ...site.output.files.keys()].some((path) => path.startsWith(route))) {
    throw new Fault({ file, line: 1 }, `the site needs '${route}' itself: rename this file`);
  }
  const twin = site.pages.find((other) => other.route === route);
  if (twin) {
    throw new Fault({ file, line: 1 }, `${twin.file} makes the same page: rename one of them`);
  }
  site.pages.push(page);
  return page;
}

async function readPages(site: Site, folder: string): Promise<void> {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) {
    throw new Fault(folder, 'there is no such folder');
  }
  const files = readdirSync(folder)
    .filter(isPageName)
    .sort()
    .map((name) => join(folder, name))
    .filter(isFile);
  if (files.length === 0) throw new Fault(folder, 'this folder has no .md files');
  for (const file of files) await site.faults.attempt(() => addPage(site, blankPage(file)));
  if (site.pages.every((page) => page.route)) {
    site.pages.push({ ...blankPage(join(folder, 'index.md')), title: 'Essays' });
  }
  await readManual(site, (blank) => addPage(site, blank));
}

async function gatherBlocks(site: Site): Promise<void> {
  for (const page of site.pages) {
    for (const block of page.blocks.filter((block) => block.closed)) {
      await site.faults.attempt(async () => {
        if (hasFigure(block)) site.figures.set(block, await openFigure(site, block));
        if (block.kind !== 'term') return;
        const first = site.terms.get(termAnchor(block.name))?.block.place;
        if (first) {
          throw new Fault(
            block.place,
            `'${block.name}' is already defined at ${first.file}:${first.line}`,
          );
        }
        site.terms.set(termAnchor(block.name), { page, block });
      });
    }
  }
}

/** By where they really are, since a link in the folder may lead anywhere. */
function filesOutside(folder: string, files: Iterable<string>): string[] {
  const real = [...files].filter(isFile).map((file) => realpathSync(file));
  const home = realpathSync(folder);
  return [...new Set(real)]
    .filter((file) => !isInside(home, file))
    .map((file) => relative(home, file))
    .sort();
}

/** A line for each folder: its first file's path, and then the other files' names. */
function byFolder(files: string[]): string[] {
  const lines = new Map<string, string>();
  for (const file of files) {
    const line = lines.get(dirname(file));
    lines.set(dirname(file), line ? `${line}, ${basename(file)}` : `  ${file}`);
  }
  return [...lines.values()];
}

/** Reads the pages and opens their figures, which stay open for `work`. */
async function withSite(folder: string, output: Output, work: (site: Site) => Promise<void>) {
  const readText = await textReader();
  const site: Site = {
    markdown: createMarkdown(),
    faults: new Faults(),
    output,
    runtime: addRuntime(output),
    sources: new Set(),
    borrowed: [],
    readText,
    places: new ShaderPlaces(folder, readText),
    generated: {},
    withheld: [],
    pages: [],
    terms: new Map(),
    figures: new Map(),
  };
  try {
    await site.faults.attempt(async () => {
      await readPages(site, folder);
      await gatherBlocks(site);
      await work(site);
    });
  } finally {
    for (const { shader, stepShaders } of site.figures.values())
      for (const each of [shader, ...stepShaders.values()]) each.close();
  }
  return site;
}

/** For a site that is only looked at. Posters are most of a build's time. */
class OutputWithoutPosters extends Output {
  override addCached(): Promise<Buffer> {
    return Promise.resolve(Buffer.alloc(0));
  }
}

/** Gives `work` the figures with the files and paths that readers get, and writes nothing. */
export function withFigures(folder: string, work: (site: Site) => Promise<void>): Promise<Site> {
  return withSite(folder, new OutputWithoutPosters(folder), work);
}

/** The build succeeded, and was written, unless `faults.errors` holds something. */
export function buildSite({ folder, out }: BuildOptions): Promise<Site> {
  return withSite(folder, new Output(out), async (site) => {
    const texts = new Map<Page, string>();
    for (const page of site.pages) {
      await site.faults.attempt(async () => {
        const body = await new PageRenderer(site, page).body();
        texts.set(page, pageMarkup(site, page, body).text);
      });
    }
    checkWithheld(site);
    const withSources = addSourceFolder(site.output);
    for (const [{ route }, text] of texts) site.output.add(`${route}index.html`, withSources(text));
    linkToolsToManual(site);
    if (site.faults.errors.size > 0) return;
    site.borrowed = filesOutside(folder, site.sources);
    for (const warning of site.output.write(folder, site.sources)) {
      site.faults.warnings.add(warning);
    }
  });
}

/**
 * Prints a build's warnings and errors, or what it made. Returns whether it succeeded. `told` are
 * the borrowed files that the author has heard of already.
 */
export function report(site: Site, out: string, told: string[] = []): boolean {
  const { faults, pages, figures } = site;
  for (const message of [...faults.warnings, ...faults.errors]) console.error(message);
  if (faults.errors.size > 0) return false;
  const borrowed = byFolder(site.borrowed.filter((file) => !told.includes(file)));
  if (borrowed.length > 0) {
    console.log(["Taken from outside the essays' folder:", ...borrowed].join('\n'));
  }
  const count = (size: number, noun: string) => `${size} ${noun}${size === 1 ? '' : 's'}`;
  console.log(
    `Built ${count(pages.length, 'page')} with ${count(figures.size, 'figure')} in ${out}`,
  );
  return true;
}
