// A figure without a page, for building sites.

import { readFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';

import type { Demand, Questions } from '../api/client.ts';
import type * as protocol from '../api/protocol.ts';
import { diagramSettingsOf, pageAttributeProblem, type Settings } from '../element/attributes.ts';
import {
  type Decoded,
  gatherBundle,
  isMeshName,
  loadBundle,
  type Picture,
} from '../element/bundle.ts';
import { Engine } from '../element/engine.ts';
import { decodePngOrJpeg } from '../element/image_decoder.ts';
import { THREE_CHUNKS } from '../element/libraries.ts';
import { capturedMesh, decodeObjOrGltf, isCaptureName } from '../element/mesh_decoder.ts';
import { probePixel, type Reading, readVariable, renderSlices } from '../element/reading.ts';
import { translate } from '../element/translation.ts';
import { reachFrame } from './frames.ts';

// Two folders up is the package's root, both from web/node/ and from a bundle in dist/node/.
const DIST = new URL('../../dist/', import.meta.url);

export type TextReader = Demand<Questions<protocol.FigureRequests>>;

export interface Size {
  width: number;
  height: number;
}

export interface OpenShader {
  /** Relative to the shader's folder: itself, its passes, its includes, its images and its meshes. */
  files: string[];
  /** Those that are text, as the figure has them. */
  texts: Record<string, string>;
  /** Its attributes, as a figure that is given `texts` would need them. */
  attributes: Settings;
  language: protocol.Language;
  /** Why it is in GLSL, if its `language` is WGSL. */
  untranslated?: string;
  /** Those of them that are images or meshes. */
  images: string[];
  /** Those that a mesh names, each with that mesh. */
  companions: Map<string, string>;
  /** Images and meshes that it names and cannot have. `why` is worded to follow the name: "is missing". */
  unreadImages: { name: string; why: string }[];
  /** In the order in which they run, each with its file among `files`. */
  passes: protocol.PassTab[];
  /** The one on show, which the variables, the listing and the pictures are of. */
  pass: protocol.PassTab;
  /** That pass's. */
  stage: protocol.DeclaredVariable['stage'];
  /** Whether a figure shows a tab for each pass. */
  offersTabs: boolean;
  hasBuffers: boolean;
  /** Whether the starting pixel ran out of operations, or any pixel of a buffer did. */
  exhausted: boolean;
  /** Why its frame could not be reached, if not for that. Then it cannot be drawn. */
  refusal?: string;
  /** Whether the bar has these. `pin` and `nan` are the buttons that come with such a pixel. */
  bar: { clock: boolean; zoom: boolean; mouse: boolean; pin: boolean; nan: boolean };
  /** The frame on show, if it has a row of its own for going through them. */
  frame?: number;
  diagnostics: protocol.PlacedDiagnostic[];
  /** Attributes that do not suit the shader. A frame that cannot be reached is one. */
  problems: (protocol.SettingProblem & Partial<protocol.DiagramProblem>)[];
  /** The variables that its marks and its plot stand for. */
  colored: protocol.ColoredVariable[];
  variables: protocol.DeclaredVariable[];
  lineCount: number;
  listing: protocol.CodeLine[];
  /** At the starting pixel. */
  values: protocol.LineTexts[];
  /** Those under the figure, which handles are not. */
  controls: protocol.ControlView[];
  readouts: protocol.Readout[];
  /** Of the pass on show. */
  frameSize: Size;
  /** Image's, which is what `render` takes. A buffer may have another. */
  imageSize: Size;
  fixedSize: Size | null;
  /** Where the frame lies in the drawing of its marks. */
  placement: Pick<protocol.View, 'origin' | 'size'>;
  drawMarks(): protocol.Drawing;
  /** The spaces in which no mark can be placed, from the starting pixel. */
  bentSpaces(): protocol.DiagramProblem[];
  /** Null if it has no plot. */
  drawPlot(width: number, height: number): protocol.Drawing | null;
  probe(x: number, y: number): protocol.ProbeReport;
  read(name: string, line?: number): Reading | null;
  /** At the starting pixel, within calls to the function `name`, or in all if it is empty. */
  operations(name: string): number;
  /** On the CPU. By default it honours the `line` attribute; null draws the result. */
  render(width: number, height: number, line?: null): Picture;
  close(): void;
}

let started: Promise<Engine> | undefined;
let decoder: Promise<WebAssembly.Module> | undefined;
let meshDecoder: Promise<WebAssembly.Module> | undefined;

function compile(name: string): Promise<WebAssembly.Module> {
  return readFile(new URL(name, DIST)).then(WebAssembly.compile);
}

function sharedEngine(): Promise<Engine> {
  return (started ??= compile('fragscope.wasm').then(async (module) => {
    const engine = await Engine.start(module);
    for (const part of ['deferred', 'wgsl'] as const)
      engine.extend(await readFile(new URL(`fragscope-${part}.wasm`, DIST)), part);
    const chunks = await readFile(new URL('fragscope-three.json', DIST), 'utf8');
    [THREE_CHUNKS.files] = Object.values<Record<string, string>>(JSON.parse(chunks));
    return engine;
  }));
}

async function decodeImage(file: Uint8Array): Promise<Decoded> {
  decoder ??= compile('fragscope-image.wasm');
  return (await decodePngOrJpeg(await decoder, file)) ?? 'is not a PNG or JPEG image';
}

let reader: Promise<TextReader> | undefined;

/** For questions about any shader's text, such as how it is highlighted. */
export function textReader(): Promise<TextReader> {
  return (reader ??= sharedEngine().then((engine) => engine.open({ put() {} }).demand));
}

export async function openShader(
  path: string,
  options: {
    attributes?: Settings;
    size?: Size;
    /** Stands in for the disk. It takes an absolute path, and throws if there is no such file. */
    read?: (file: string) => Buffer;
  } = {},
): Promise<OpenShader> {
  const { attributes = {}, size = { width: 512, height: 512 } } = options;
  const engine = await sharedEngine();
  const files: string[] = [];
  const images: string[] = [];
  const companions = new Map<string, string>();
  const read = async (name: string) => {
    const bytes = await (options.read ?? readFile)(resolve(dirname(path), name));
    files.push(name);
    return bytes;
  };

  const start = () => {
    const started = engine.open({ put() {} });
    for (const [name, text] of Object.entries(attributes))
      started.call('setAttribute', { name, text });
    started.call('resize', { width: size.width, height: size.height, pixelRatio: 1 });
    return started;
  };
  let session = start();
  let bundle = await gatherBundle(session, basename(path), {
    text: async (name) => (await read(name)).toString(),
    image: async (name) => {
      images.push(name);
      const file = await read(name);
      if (!isMeshName(name)) return decodeImage(file);
      if (isCaptureName(name)) return capturedMesh(file);
      meshDecoder ??= compile('fragscope-mesh.wasm');
      return decodeObjOrGltf(await meshDecoder, name, file, (companion) => {
        companions.set(companion, name);
        return read(companion);
      });
    },
  }).catch((error: unknown) => {
    session.close();
    throw error;
  });
  let untranslated: string | undefined;
  if (attributes.language === 'wgsl') {
    session.close();
    session = start();
    const wgsl = translate(session, bundle, attributes);
    if (typeof wgsl === 'object') bundle = wgsl;
    else untranslated = wgsl;
  }
  if (attributes.language || Object.keys(bundle.images).length > 0) loadBundle(session, bundle);
  const ownAttributes = session.call('ownAttributes');
  const unreached = reachFrame(session, attributes);

  const view = session.call('view', {});
  const diagram = session.call(
    'setDiagram',
    diagramSettingsOf((name) => attributes[name]),
  );
  const listed = view.listing?.lines ?? [];
  const frameSize = { width: view.frame[0], height: view.frame[1] };
  const [width = 0, height = 0] = session.call('save').size?.split(' ').map(Number) ?? [];
  const pageProblems = Object.entries(attributes).flatMap(([name, text]) => {
    const message = pageAttributeProblem(name, text);
    return message ? [{ name, message }] : [];
  });
  return {
    files: files.sort(),
    texts: bundle.files,
    attributes: ownAttributes,
    language: session.call('bundleStatus').language,
    untranslated,
    images: Object.keys(bundle.images),
    companions,
    unreadImages: images.flatMap((name) => {
      const file = bundle.images[name] ?? 'is missing';
      const why = typeof file === 'string' ? file : 'refusal' in file && file.refusal;
      return why ? [{ name, why }] : [];
    }),
    passes: view.passes,
    pass: view.passes.find(({ name }) => name === view.pass) ?? {
      name: view.pass,
      file: bundle.main,
    },
    stage: view.pass === 'Vertex' ? 'vertex' : 'fragment',
    offersTabs: view.offersTabs,
    hasBuffers: !!view.frames?.hasBuffers,
    exhausted: view.probe.outcome === 'exhausted' || !!view.stoppage,
    refusal: view.stoppage ? undefined : unreached?.message,
    frame: view.frames?.frame,
    bar: {
      clock: view.usesTime && !view.frames,
      zoom: view.camera !== 'lens',
      mouse: view.usesMouse,
      pin: view.probe.pinned,
      nan: view.probe.notFinite,
    },
    diagnostics: session.call('diagnostics'),
    problems: [
      ...session.call('problems'),
      ...(diagram?.problems ?? []),
      ...pageProblems,
      ...(unreached ? [unreached] : []),
    ],
    colored: diagram?.variables ?? [],
    variables: session.call('variables'),
    lineCount: listed.length,
    listing: listed,
    values: view.values?.lines ?? [],
    controls: (view.controls ?? []).filter(({ form }) => form.kind !== 'handle'),
    readouts: view.values?.readouts ?? [],
    frameSize,
    imageSize: { width, height },
    fixedSize: view.fixed ? frameSize : null,
    placement: { origin: view.origin, size: view.size },
    drawMarks: () => session.call('drawMarks', { covered: [] }),
    bentSpaces: () => session.call('bentSpaces'),
    drawPlot: (...size) =>
      diagram?.hasPlot ? session.call('drawPlot', { size, budgetSeconds: Infinity }) : null,
    probe: (x, y) => probePixel(session, x, y),
    read: (name, line) => readVariable(session, name, line),
    operations: (name) => session.call('operations', { within: name || undefined }) ?? 0,
    render(width, height, line) {
      const settings: Settings = { ...ownAttributes, size: `${width} ${height}` };
      if (line === null) for (const chosen of ['line', 'site']) delete settings[chosen];
      const slices = renderSlices(engine, bundle, settings, Infinity);
      for (;;) {
        const slice = slices.next();
        if (slice.done) return slice.value;
      }
    },
    close: session.close,
  };
}
