// A figure at build time: its settings checked, its shader opened in the core, its poster drawn.

import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

import { ATTRIBUTES, parseAspect } from '../element/attributes.ts';
import { encodePng } from '../node/png.ts';
import { type OpenShader, openShader } from '../node/shader.ts';
import { choices, Fault, type Place } from './faults.ts';
import { findFile } from './links.ts';
import { digest, pathFrom } from './output.ts';
import type { Block } from './page.ts';
import type { Site } from './site.ts';

export interface Picture {
  /** From the site's root. */
  path: string;
  width: number;
  height: number;
}

export interface Figure {
  name: string;
  block: Block;
  file: string;
  /** The element's, but for `src`. */
  attributes: Record<string, string>;
  shader: OpenShader;
  poster: Picture;
  /** From the site's root; set by `publishShaders`. */
  published: string;
}

const OWN_KEYS = ['src', 'variables'];
const EXERCISE_KEYS = ['solution', 'title', 'hint', 'check-size', 'tolerance', 'allowance'];
const TABLE_STATES = ['open', 'closed', 'none'];
/** Enough to read and to print; a poster is seen on screen only until the figure loads. */
const POSTER_HEIGHT = 400;
const DEFAULT_ASPECT = 6 / 5;

export function settingOf(block: Block, key: string): { value: string; place: Place } | undefined {
  const setting = block.settings.find((setting) => setting.key === key);
  return setting && { value: setting.value, place: { ...block.place, line: setting.line } };
}

function attributesOf(block: Block): Record<string, string> {
  const own = block.kind === 'exercise' ? [...OWN_KEYS, ...EXERCISE_KEYS] : OWN_KEYS;
  const known: string[] = [...own, ...ATTRIBUTES];
  const attributes: Record<string, string> = {};
  for (const { key, value, line } of block.settings) {
    const place = { ...block.place, line };
    if (/\s/.test(key)) {
      throw new Fault(place, "this is not a 'key: value' setting; put a blank line above the text");
    }
    if (!known.includes(key)) throw new Fault(place, `no setting '${key}'${choices(known)}`);
    if (key !== 'hint' && settingOf(block, key)?.place.line !== line) {
      throw new Fault(place, `'${key}' is set twice`);
    }
    if (key === 'variables' && !TABLE_STATES.includes(value)) {
      throw new Fault(place, `'variables' cannot be '${value}'${choices(TABLE_STATES)}`);
    }
    if (!own.includes(key)) attributes[key] = value.replaceAll('\n', ' ');
  }
  return attributes;
}

function open(site: Site, file: string, attributes: Record<string, string>): Promise<OpenShader> {
  const width = Math.round(POSTER_HEIGHT * (parseAspect(attributes.aspect) ?? DEFAULT_ASPECT));
  return openShader(file, {
    attributes,
    files: site.generated,
    size: { width, height: POSTER_HEIGHT },
  });
}

/** The files that a shader was read from: its own, its includes and its images. */
export function filesOf(file: string, shader: OpenShader): string[] {
  return shader.files.map((name) => resolve(dirname(file), name));
}

function contentOf(site: Site, file: string): string | Buffer {
  return site.generated[file] ?? readFileSync(file);
}

/** Names what is drawn from a shader with `settings`: it changes whenever that might. */
export function sourcesDigest(
  site: Site,
  file: string,
  shader: OpenShader,
  settings: unknown,
): string {
  return digest(
    site.output.files.get('fragscope.wasm') ?? '',
    JSON.stringify(settings),
    ...filesOf(file, shader).map((source) => contentOf(site, source)),
  );
}

function said(shader: OpenShader, severity: string): string[] {
  return shader.diagnostics
    .filter((each) => each.severity === severity)
    .map(({ text }) => text.trimEnd());
}

/** Why no true poster can be drawn of a shader. */
function flawOf(shader: OpenShader): string | undefined {
  const errors = said(shader, 'error');
  const [image] = shader.unreadImages;
  if (errors.length > 0) return ['does not compile', ...errors].join('\n');
  if (image) return `needs the image '${image}', which is missing or is not a PNG`;
  if (shader.exhausted) return 'never finishes at the starting pixel';
  return undefined;
}

/** Opens the shader that the setting `key` names. The caller closes it. */
export async function openSetting(site: Site, block: Block, key: string) {
  const setting = settingOf(block, key);
  if (!setting) throw new Fault(block.place, `this ${block.kind} needs '${key}: FILE'`);
  const attributes = attributesOf(block);
  const file = findFile(site, setting.value, setting.place);
  const shader = await open(site, file, attributes).catch((error: Error) => {
    throw new Fault(setting.place, `cannot open '${setting.value}': ${error.message}`);
  });
  for (const source of filesOf(file, shader)) site.sources.add(source);

  for (const warning of said(shader, 'warning')) site.faults.warnings.add(warning);
  const flaw = flawOf(shader);
  const [problem] = shader.problems;
  if (!flaw && !problem) return { file, attributes, shader };
  shader.close();
  if (flaw || !problem) throw new Fault(setting.place, `'${setting.value}' ${flaw}`);
  throw new Fault(settingOf(block, problem.attribute)?.place ?? block.place, problem.message);
}

/** The figure's shader with other attributes. The caller closes it. */
export async function openVariant(
  site: Site,
  figure: Figure,
  changes: Record<string, string>,
  place: Place,
): Promise<OpenShader> {
  const shader = await open(site, figure.file, { ...figure.attributes, ...changes });
  const [problem] = shader.problems;
  if (!problem) return shader;
  shader.close();
  throw new Fault(place, `figure '${figure.name}': ${problem.message}`);
}

export async function openFigure(site: Site, block: Block): Promise<Figure> {
  const { file, attributes, shader } = await openSetting(site, block, 'src');
  const { width, height } = shader.frameSize;
  const key = sourcesDigest(site, file, shader, [attributes, width, height]);
  const poster = { path: `assets/posters/${key}.png`, width, height };
  site.output.addCached(poster.path, () => encodePng(shader.render(width, height)));
  return { name: block.name, block, file, attributes, shader, poster, published: '' };
}

/** Copies the shaders' files, keeping their places relative to each other so includes resolve. */
export function publishShaders(site: Site): void {
  const figures = [...site.figures.values()];
  const files = figures.flatMap(({ file, shader }) => filesOf(file, shader));
  let root = dirname(files[0] ?? '');
  while (files.some((file) => pathFrom(root, file).startsWith('../'))) root = dirname(root);
  const published = (file: string) => `assets/shaders/${pathFrom(root, file)}`;
  for (const file of files) site.output.add(published(file), contentOf(site, file));
  for (const figure of figures) figure.published = published(figure.file);
}
