import { type DiagramSettings, SETTING_NAMES } from '../api/protocol.ts';

/** A figure's state, in the syntax of its attributes. */
export type Settings = Record<string, string>;

export const LAYOUTS = ['side', 'stack', 'picture', 'code'] as const;

export const DIAGRAM_ATTRIBUTES = ['marks', 'plot', 'colors'];

/** These need the diagrams' script, and decide the values or the picture's size, so it comes first. */
export const PRECEDING_ATTRIBUTES = 'site channel half tool watch pass input'.split(' ');

export const ATTRIBUTES = [
  'src',
  ...SETTING_NAMES,
  ...DIAGRAM_ATTRIBUTES,
  'layout',
  'aspect',
  'link',
  'label',
  'theme',
  'edit',
  'language',
  'playground',
];

export function isCoreAttribute(name: string): boolean {
  return SETTING_NAMES.includes(name);
}

export function diagramSettingsOf(
  read: (attribute: string) => string | null | undefined,
): DiagramSettings {
  return { marks: read('marks') ?? '', plot: read('plot') ?? '', colors: read('colors') ?? '' };
}

/** Of `16/9` or `1.5`. Undefined for anything else. */
export function parseAspect(text: string | null | undefined): number | undefined {
  const [width = NaN, height = 1] = text?.split('/').map(Number) ?? [];
  const aspect = width / height;
  return aspect > 0 && aspect < Infinity ? aspect : undefined;
}

/** What is wrong with one of the attributes that the core does not read. */
export function pageAttributeProblem(name: string, text: string): string | undefined {
  const unless = (good: boolean, problem: string) =>
    good ? undefined : `${name}="${text}": it takes ${problem}`;
  const oneOf = (words: readonly string[]) =>
    unless(words.includes(text), `one of ${words.join(', ')}`);
  if (name === 'layout') return oneOf(LAYOUTS);
  if (name === 'edit') return oneOf(['open', 'off']);
  if (name === 'language') return oneOf(['glsl', 'wgsl']);
  if (name === 'theme') return oneOf(['light', 'dark']);
  if (name === 'aspect') return unless(!!parseAspect(text), 'a ratio such as 16/9');
  return undefined;
}
