// A figure whose `language` is WGSL shows a translation of the GLSL that it is given.

import type { Settings } from './attributes.ts';
import type { Bundle } from './bundle.ts';
import type { Session } from './engine.ts';
import { withLibraries } from './libraries.ts';

/**
 * The shader in WGSL, or why it has to stay in GLSL. Undefined if there is nothing to translate: it is
 * WGSL already, or has errors. From then on the session takes `attributes`, and any later ones, as
 * being about the GLSL.
 */
export function translate<Image>(
  session: Session,
  { main, files, images }: Bundle<Image>,
  attributes: Settings,
): Bundle<Image> | string | undefined {
  const { sources, refusal } = session.call('translate', {
    main,
    files: withLibraries(session, files),
  });
  for (const [name, text] of Object.entries(attributes))
    session.call('setAttribute', { name, text });
  return sources ? { main: sources.main, files: sources.files, images } : refusal || undefined;
}

/** What still holds of a state in the other language, where the lines and some names differ. */
export function inOtherLanguage(state: Settings): Settings {
  const kept = Object.entries(state).filter(
    ([name]) => !['line', 'site', 'pins', 'watch'].includes(name),
  );
  return Object.fromEntries(kept.map(([name, text]) => [name, text.replaceAll('_=', '=')]));
}
