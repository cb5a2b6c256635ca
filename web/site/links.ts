// Where an essay's ordinary links and images lead in the published site.

import { readFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';

import { choices, Fault, type Place } from './faults.ts';
import { urlOf } from './html.ts';
import { digest, isFile } from './output.ts';
import type { Page } from './page.ts';
import type { Site } from './site.ts';

const ELSEWHERE = /^([a-z][a-z\d+.-]*:|\/\/)/i;

export function isExternal(address: string): boolean {
  return ELSEWHERE.test(address);
}

/** The file that `path` names, from beside the page at `place`. */
export function findFile(site: Site, path: string, place: Place): string {
  const file = resolve(dirname(place.file), path);
  if (file in site.generated) return file;
  site.sources.add(file);
  if (!isFile(file)) throw new Fault(place, `there is no file '${path}'`);
  return file;
}

function checkAnchor(page: Page, anchor: string, place: Place): void {
  if (anchor === '' || page.anchors.has(anchor)) return;
  throw new Fault(
    place,
    `${basename(page.file)} has no anchor '${anchor}'${choices(page.anchors)}`,
  );
}

/** The page that is made from `file`, which is absolute. */
export function pageOf(site: Site, file: string): Page | undefined {
  return site.pages.find((page) => resolve(page.file) === file);
}

/** The path is decoded. The query and the hash keep their `?` and `#`. */
export function splitAddress(site: Site, address: string) {
  const [, path = '', query = '', hash = ''] = /^([^?#]*)([^#]*)(.*)$/.exec(address) ?? [];
  return { path: site.markdown.utils.lib.mdurl.decode(path, ''), query, hash };
}

/** The address, from the site's root, of a link that stays within the site. */
export function routeOf(site: Site, from: Page, address: string, place: Place): string {
  const { path, query, hash } = splitAddress(site, address);
  const { decode } = site.markdown.utils.lib.mdurl;
  const toPage = (page: Page) => {
    checkAnchor(page, decode(hash.slice(1), ''), place);
    return urlOf(page.route) + query + hash;
  };
  if (path === '') return toPage(from);

  if (path.startsWith('/')) {
    const route = path.slice(1);
    const folder = route.replace(/([^/])$/, '$1/');
    const page = site.pages.find((page) => page.route === folder);
    if (page) return toPage(page);
    if (site.output.files.has(route)) return urlOf(route) + query + hash;
    if (site.output.files.has(`${folder}index.html`)) return urlOf(folder) + query + hash;
    throw new Fault(place, `the site has no route '${path}'`);
  }

  const file = findFile(site, path, place);
  const page = pageOf(site, file);
  if (page) return toPage(page);
  const content = readFileSync(file);
  const copy = `assets/files/${digest(content)}/${basename(file)}`;
  site.output.add(copy, content);
  return urlOf(copy) + query + hash;
}
