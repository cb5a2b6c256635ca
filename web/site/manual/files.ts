// A manual is also read in its repository, where it may link to any file or folder.

import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';

import type { Place } from '../faults.ts';
import { isExternal, pageOf, splitAddress } from '../links.ts';
import { isFile, isInside } from '../output.ts';
import { isPageName, type Page } from '../page.ts';
import type { Site } from '../site.ts';

/**
 * Whether a link of the manual leads to something that exists but is not published: a folder,
 * Markdown that is no page, or a file outside the index's folder. Its words then stand alone.
 */
export function staysInRepository(site: Site, from: Page, address: string, place: Place): boolean {
  const { path } = splitAddress(site, address);
  if (!site.manual || !from.isManual || isExternal(address) || /^(\/|$)/.test(path)) return false;
  const file = resolve(dirname(place.file), path);
  if (!existsSync(file) || pageOf(site, file)) return false;
  if (!isFile(file) || !isInside(dirname(site.manual.index.file), file)) return true;
  if (!isPageName(basename(file))) return false;
  site.faults.warnings.add(
    `${place.file}:${place.line}: warning: the manual's index does not list '${path}', so this is no link on the site`,
  );
  return true;
}
