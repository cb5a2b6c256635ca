// Which of the oldest supported browsers lack a feature, by MDN's compatibility data.

import data, {
  type BrowserName,
  type Identifier,
} from '@mdn/browser-compat-data' with { type: 'json' };
import browserslist from 'browserslist';

/** From .browserslistrc, as in `safari 16.4`. */
export const OLDEST_BROWSERS = browserslist(undefined, { path: import.meta.dirname });

/** `path` is MDN's name for a feature, in pieces: `['api', 'URL', 'parse_static']`. */
export function findFeature(path: string[]): Identifier | undefined {
  return path.reduce<Identifier | undefined>(
    (parent, name) => (parent && Object.hasOwn(parent, name) ? parent[name] : undefined),
    data as unknown as Identifier,
  );
}

const isAtMost = (version: string, limit: string) =>
  version.replace('≤', '').localeCompare(limit, 'en', { numeric: true }) <= 0;

/** Empty for a feature that MDN does not list. A prefix counts only in CSS, where it is added. */
export function browsersLacking(path: string[]): string[] {
  const support = findFeature(path)?.__compat?.support;
  if (!support) return [];
  return OLDEST_BROWSERS.filter((browser) => {
    const [name = '', version = ''] = browser.replace('ios_saf', 'safari_ios').split(' ');
    return ![support[name as BrowserName] ?? []]
      .flat()
      .some(
        (each) =>
          each.version_added &&
          isAtMost(each.version_added, version) &&
          !(each.version_removed && isAtMost(each.version_removed, version)) &&
          !each.flags &&
          (path[0] === 'css' || !(each.prefix ?? each.alternative_name)),
      );
  });
}

/** A use of a feature that some of the oldest browsers lack. */
export interface Gap {
  /** MDN's name, as in `api.URL.parse_static`. */
  feature: string;
  message: string;
}

export function gapsIn(features: string[][]): Gap[] {
  return features.flatMap((path) => {
    const [feature, lacking] = [path.join('.'), browsersLacking(path)];
    return lacking.length ? { feature, message: `${feature} is not in ${lacking.join(', ')}` } : [];
  });
}
