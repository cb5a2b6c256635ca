// A figure at build time: its settings checked, its shader opened in the core, its poster drawn.

import { readFileSync } from 'node:fs';
import { dirname, posix, join, parse, resolve } from 'node:path';

import { ATTRIBUTES, parseAspect, type Settings } from '../element/attributes.ts';
import { Unfinished } from '../element/reading.ts';
import { type OpenShader, openShader } from '../node/shader.ts';
import { checkOf } from './exercise_check.ts';
import { choices, Fault, type Place } from './faults.ts';
import { findFile } from './links.ts';
import { digest, pathFrom } from './output.ts';
import { type Block, settingOf } from './page.ts';
import { addPoster } from './poster.ts';
import { isMeshName } from '../element/bundle.ts';
import type { Figure, Site } from './site.ts';

const OWN_KEYS = ['src', 'variables'];
/** Their statements may stand one on a line. */
const MULTI_LINE_KEYS = ['marks', 'plot'];
const EXERCISE_KEYS = ['solution', 'title', 'hint', 'check-size', 'tolerance', 'allowance'];
const TABLE_STATES = ['open', 'closed', 'none'];
/** Enough to read and to print; a poster is seen on screen only until the figure loads. */
const POSTER_HEIGHT = 400;
const DEFAULT_ASPECT = 6 / 5;

/** `line` counts from 0, within the setting's value. */
export function placeInSetting(block: Block, key: string, line = 0): Place {
  const place = settingOf(block, key)?.place;
  return place ? { ...place, line: place.line + Math.max(0, line) } : block.place;
}

function attributesOf(block: Block): Record<string, string> {
  const own = block.kind === 'exercise' ? [...OWN_KEYS, ...EXERCISE_KEYS] : [...OWN_KEYS, 'sticky'];
  const known: string[] = [...own, ...ATTRIBUTES];
  const attributes: Record<string, string> = {};
  for (const { key, value, line } of block.settings) {
    const place = { ...block.place, line };
    if (/\s/.test(key)) {
      const above = block.settings.findLast((each) => each.line < line)?.key ?? '';
      const cure = MULTI_LINE_KEYS.includes(above)
        ? `indent it if it belongs to '${above}', or `
        : '';
      throw new Fault(
        place,
        `this is not a 'key: value' setting; ${cure}put a blank line above the text`,
      );
    }
    if (!known.includes(key)) throw new Fault(place, `no setting '${key}'${choices(known)}`);
    if (key !== 'hint' && settingOf(block, key)?.place.line !== line) {
      throw new Fault(place, `'${key}' is set twice`);
    }
    if (key === 'variables' && !TABLE_STATES.includes(value)) {
      throw new Fault(place, `'variables' cannot be '${value}'${choices(TABLE_STATES)}`);
    }
    if (!own.includes(key))
      attributes[key] = MULTI_LINE_KEYS.includes(key) ? value : value.replaceAll('\n', ' ');
  }
  return attributes;
}

function open(
  file: string,
  attributes: Record<string, string>,
  read: (file: string) => Buffer,
): Promise<OpenShader> {
  const width = Math.round(POSTER_HEIGHT * (parseAspect(attributes.aspect) ?? DEFAULT_ASPECT));
  return openShader(file, { attributes, read, size: { width, height: POSTER_HEIGHT } });
}

/** Opens a shader from the site's own files, as a reader's browser will. */
export function openPublished(site: Site, path: string, attributes: Record<string, string>) {
  const { root } = parse(resolve());
  return open(resolve(root, path), attributes, (file) => {
    const content = site.output.files.get(pathFrom(root, file));
    if (!content) throw new Error('the site has no such file');
    return content;
  });
}

/** The files that a shader was read from: its own, its includes, its images and its meshes. */
export function filesOf(file: string, shader: OpenShader): string[] {
  return shader.files.map((name) => resolve(dirname(file), name));
}

export function contentOf(site: Site, file: string): Buffer {
  const generated = site.generated[file];
  return generated === undefined ? readFileSync(file) : Buffer.from(generated);
}

/** Names what is drawn from a shader with `settings`: it changes whenever that might. */
export function sourcesDigest(
  site: Site,
  file: string,
  shader: OpenShader,
  settings: unknown,
): string {
  return digest(
    site.runtime.drawingDigest,
    JSON.stringify(settings),
    ...filesOf(file, shader).map((source) => contentOf(site, source)),
  );
}

function said(shader: OpenShader, severity: string): string[] {
  return shader.diagnostics
    .filter((each) => each.severity === severity)
    .map(({ text }) => text.trimEnd());
}

/** The core's own words, but for its abort, which comes of having no more memory. */
function causeOf(error: unknown): string {
  const { message } = error as Error;
  return /^Aborted|allocation failed/.test(message) ? 'the build ran out of memory' : message;
}

/** Why no true picture can be drawn of a shader. */
function flawOf(shader: OpenShader): string | undefined {
  const errors = said(shader, 'error');
  const [image] = shader.unreadImages;
  if (errors.length > 0) return ['does not compile', ...errors].join('\n');
  if (!image) return undefined;
  return `needs the ${isMeshName(image.name) ? 'mesh' : 'image'} '${image.name}', which ${image.why}`;
}

/**
 * Opens the shader that `setting` names, with `opener`. Whatever keeps it from being drawn, at once
 * or in a later `render`, is a Fault at that setting. The caller closes it.
 */
export async function openDrawable(
  site: Site,
  setting: { value: string; place: Place },
  opener: (file: string) => Promise<OpenShader>,
): Promise<{ file: string; shader: OpenShader }> {
  const fault = (flaw: string) => new Fault(setting.place, `'${setting.value}' ${flaw}`);
  const file = findFile(site, setting.value, setting.place);
  const shader = await opener(file).catch((error: unknown) => {
    throw fault(`cannot be opened: ${causeOf(error)}`);
  });
  for (const source of filesOf(file, shader)) site.sources.add(source);
  for (const warning of said(shader, 'warning')) site.faults.warnings.add(warning);

  const render: OpenShader['render'] = (...frame) => {
    try {
      return shader.render(...frame);
    } catch (error) {
      if (!(error instanceof Unfinished)) throw fault(`cannot be drawn: ${causeOf(error)}`);
      const { file: name, line, reason, message } = error;
      if (!name || !line || !shader.files.includes(name)) throw fault(`never finishes\n${message}`);
      // Like the essay's own, this path leads there from where the build was started.
      const essays = dirname(setting.place.file);
      const path = join(essays, pathFrom(essays, resolve(dirname(file), name)));
      throw fault(`never finishes\n${new Fault({ file: path, line }, reason).message}`);
    }
  };
  try {
    const flaw = flawOf(shader);
    if (flaw) throw fault(flaw);
    if (!shader.exhausted) return { file, shader: { ...shader, render } };
    // Drawing finds the loop's line.
    render(shader.imageSize.width, shader.imageSize.height, null);
    throw fault('never finishes at the starting pixel');
  } catch (error) {
    shader.close();
    throw error;
  }
}

/** Opens the shader that the setting `key` names, with `more` attributes. The caller closes it. */
export async function openSetting(site: Site, block: Block, key: string, more: Settings = {}) {
  const setting = settingOf(block, key);
  if (!setting) throw new Fault(block.place, `this ${block.kind} needs '${key}: FILE'`);
  const attributes = { ...attributesOf(block), ...more };
  const { file, shader } = await openDrawable(site, setting, (file) =>
    open(file, attributes, (source) => contentOf(site, source)),
  );
  const [problem] = shader.problems;
  if (!problem) return { file, attributes, shader };
  shader.close();
  throw new Fault(placeInSetting(block, problem.name, problem.line), problem.message);
}

/** The figure's shader with other attributes. The caller closes it. */
export async function openVariant(
  site: Site,
  figure: Figure,
  attributes: Record<string, string>,
  placeOf: (attribute: string) => Place,
): Promise<OpenShader> {
  const shader = await openPublished(site, figure.published, attributes);
  const [problem] = shader.problems;
  if (!problem) return shader;
  shader.close();
  throw new Fault(placeOf(problem.name), `figure '${figure.name}': ${problem.message}`);
}

/** Copies a shader's files into the site. Returns whether any path in them had to change. */
export function publishFiles(site: Site, file: string, shader: OpenShader): boolean {
  let rewritten = false;
  for (const name of shader.files) {
    const source = resolve(dirname(file), name);
    const content = contentOf(site, source);
    const mesh = shader.companions.get(name);
    if (mesh !== undefined) {
      // A mesh file is not rewritten, so what it names must keep its place beside it.
      const folder = posix.dirname(site.places.pathOf(resolve(dirname(file), mesh)));
      site.output.add(posix.join(folder, posix.relative(posix.dirname(mesh), name)), content);
      continue;
    }
    const text = shader.images.includes(name) ? '' : content.toString();
    const published = site.places.text(source, text);
    site.output.add(site.places.pathOf(source), published === text ? content : published);
    rewritten ||= published !== text;
  }
  return rewritten;
}

/** `placeOf` takes a line of the `marks` attribute. Other pixels may do, so this is no fault. */
export function warnOfBentSpaces(
  site: Site,
  shader: OpenShader,
  placeOf: (line: number) => Place,
): void {
  for (const { line, message } of shader.bentSpaces()) {
    const place = placeOf(line);
    site.faults.warnings.add(`${place.file}:${place.line}: warning: ${message}`);
  }
}

/**
 * What buffers hold depends on their size, so an exercise that has any is shown at the size at
 * which it is checked.
 */
async function openSource(site: Site, block: Block) {
  const opened = await openSetting(site, block, 'src');
  const { shader } = opened;
  if (block.kind !== 'exercise' || !shader.hasBuffers) return opened;
  shader.close();
  const { width, height } = checkOf(block, shader);
  return openSetting(site, block, 'src', { size: `${width} ${height}` });
}

export async function openFigure(site: Site, block: Block): Promise<Figure> {
  const { file, attributes: written, shader: own } = await openSource(site, block);
  warnOfBentSpaces(site, own, (line) => placeInSetting(block, 'marks', line));
  const { width, height } = own.frameSize;
  const key = sourcesDigest(site, file, own, [written, width, height]);
  let poster;
  try {
    poster = await addPoster(site.output, own, key);
  } catch (error) {
    own.close();
    throw error;
  }

  const published = site.places.pathOf(file);
  const attributes = { ...written };
  if (written.textures) attributes.textures = site.places.textures(file, written.textures);
  const colors = own.colored.map(({ name }) => name);
  const figure: Figure = {
    name: block.name,
    block,
    file,
    attributes,
    shader: own,
    poster,
    published,
    colors,
    steps: new Map(),
    stepShaders: new Map(),
  };
  if (!publishFiles(site, file, own) && attributes.textures === written.textures) return figure;

  // The page shows the published text, while faults go on naming the author's files.
  own.close();
  const shader = { ...(await openPublished(site, published, attributes)), render: own.render };
  const flaw = flawOf(shader);
  if (!flaw) return { ...figure, shader };
  shader.close();
  throw new Fault(block.place, `with its paths as the site has them, this shader ${flaw}`);
}
