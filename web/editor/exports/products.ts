// Everything that a figure can be turned into, each with what the reader should know about it.

import type { ExportTarget, HostExport, ShadertoyTab } from '../../api/protocol.ts';
import type { EditorHost } from '../../element/editor_host.ts';
import { linkTo } from '../../store/link.ts';
import { pack, workFileOf } from '../../store/packing.ts';
import { holdsDrawing } from '../../store/recording.ts';
import { Refusal, type Work } from '../../store/work.ts';
import { browserComplaint, exportCode } from './exporter.ts';
import { fileStem } from './files.ts';
import { elementSnippet, frameSnippet } from './snippet.ts';

export interface Subject {
  host: EditorHost;
  /** With the state to hand on. */
  work: Work;
}

export interface Product {
  about: string;
  content: string | Blob;
  /** Where it can be downloaded. */
  fileName?: string;
  cautions: string[];
  /** The parts of `content`, which are shown and copied one at a time. */
  tabs?: ShadertoyTab[];
  /** A file that holds what `content` could not. */
  instead?: Product;
}

/** Some chat and mail programs cut a link that is longer. */
const SAFE_LINK_LENGTH = 8000;

export function isWgsl({ host }: Subject): boolean {
  return host.driver.ask('bundleStatus').language === 'wgsl';
}

function playgroundOf({ host }: Subject): URL {
  return new URL(host.figure.getAttribute('playground') ?? '', document.baseURI);
}

/** Without the images that no sampler reads, and the meshes that are not drawn. While the text is broken, that cannot be told. */
function needed({ host, work }: Subject): Work {
  if (host.figure.diagnostics.some(({ severity }) => severity === 'error')) return work;
  const { readImages, meshFiles } = host.driver.ask('bundleStatus');
  const used = [...readImages, ...meshFiles];
  const images = Object.entries(work.images).filter(([name]) => used.includes(name));
  return { ...work, images: Object.fromEntries(images) };
}

function withChosenSize({ host }: Subject, work: Work): Work {
  const state = { ...work.state };
  // The mouse is in pixels, so at another size it would point elsewhere.
  const dragged = /[1-9]/.test(state.mouse ?? '');
  if (!dragged) delete state.mouse;
  if (!dragged && !host.driver.ask('bundleStatus').sized) delete state.size;
  return { ...work, state };
}

function leftOutCautions({ host }: Subject, images: string[]): string[] {
  const { meshFiles } = host.driver.ask('bundleStatus');
  const cautions = images.map(
    (name) =>
      `The ${meshFiles.includes(name) ? 'mesh file' : 'image'} \`${name}\` is too large for a link, and is left out. Send the file instead: it holds everything.`,
  );
  if (!host.panes.tools.drawer.hidden)
    cautions.push('The open tool is left out: the receiver can open it at the same pixel.');
  return cautions;
}

async function exported(subject: Subject, target: ExportTarget): Promise<HostExport> {
  const { host, work } = subject;
  const withTexels = target === 'three';
  const { images } = await pack(withTexels ? needed(subject) : { ...work, images: {} });
  const code = await exportCode({
    sources: { main: work.main, files: work.files },
    feeds: host.driver.ask('passFeeds', { withTexels, files: Object.keys(images) }),
    images,
    time: host.figure.time,
    target,
  });
  if (!code) throw new Refusal('The shader has errors. Mend them, and it can be exported.');
  if (code.refusal) throw new Refusal(`This shader cannot be exported: ${code.refusal}.`);
  const complaint = browserComplaint(code);
  if (complaint) throw new Refusal(`This browser’s WebGL refuses the exported code: ${complaint}.`);
  return code;
}

async function link(subject: Subject): Promise<Product> {
  const { url, leftOut } = await linkTo(playgroundOf(subject), needed(subject));
  const cautions = leftOutCautions(subject, leftOut);
  const isLong = url.length > SAFE_LINK_LENGTH;
  const cause = holdsDrawing(subject.work.state) ? ', with its recorded mouse' : '';
  if (isLong)
    cautions.push(
      `The link is ${url.length.toLocaleString('en')} characters long${cause}, and some programs would cut it short. The file holds the same.`,
    );
  return {
    about:
      'It opens this shader at this size, moment, pixel and line, with these values. It is all in the link: nothing is uploaded.',
    content: url,
    cautions,
    ...((isLong || leftOut.length > 0) && { instead: await file(subject) }),
  };
}

async function embed(subject: Subject): Promise<Product> {
  const work = await pack(withChosenSize(subject, needed(subject)));
  if (!Object.values(work.files).some((text) => text.includes('iDate'))) delete work.state.date;
  return {
    about:
      'A live figure for your own page. It is safest to serve Fragscope’s files from your own site, and point the first line there.',
    content: elementSnippet(
      new URL('../fragscope.js', playgroundOf(subject)),
      work,
      subject.host.figure.getAttribute('aspect'),
    ),
    fileName: `${fileStem(subject.work)}.html`,
    cautions: [],
  };
}

async function frame(subject: Subject): Promise<Product> {
  const { url, leftOut } = await linkTo(
    new URL('../embed.html', playgroundOf(subject)),
    withChosenSize(subject, needed(subject)),
  );
  return {
    about: 'A live figure for a site that allows no scripts.',
    content: frameSnippet(url, subject.work.title),
    cautions: leftOutCautions(subject, leftOut),
    ...(leftOut.length > 0 && { instead: await file(subject) }),
  };
}

async function shadertoy(subject: Subject): Promise<Product> {
  const { text, tabs, cautions } = await exported(subject, 'shadertoy');
  const how =
    tabs.length > 1
      ? 'Add these tabs to a new shader, and paste each into its own.'
      : 'Paste it into a new shader’s Image tab.';
  return {
    about: `${how} Includes are in place, and each uniform is set to its present value.`,
    content: text,
    fileName: `${fileStem(subject.work)}.shadertoy.glsl`,
    cautions,
    tabs,
  };
}

async function three(subject: Subject): Promise<Product> {
  const { text, stages, cautions } = await exported(subject, 'three');
  const inside = stages.length > 1 ? 'its passes and its images' : 'its images';
  return {
    about: `One module for three.js or React Three Fiber, with ${inside} inside it.`,
    content: text,
    fileName: `${fileStem(subject.work)}.js`,
    cautions,
  };
}

async function wgsl(subject: Subject): Promise<Product> {
  const { host, work } = subject;
  const isBroken = host.figure.diagnostics.some(({ severity }) => severity === 'error');
  if (
    isWgsl(subject) &&
    (isBroken || host.driver.ask('passFeeds', { withTexels: false, files: [] }).length > 1)
  )
    return source(subject);
  const { text, cautions } = await exported(subject, 'wgsl');
  return {
    about: isWgsl(subject)
      ? 'The shader’s own text, with any includes in place.'
      : 'One module for WebGPU, with your names and comments. The note at its top lists the bindings.',
    content: text,
    fileName: `${fileStem(work)}.wgsl`,
    cautions,
  };
}

async function picture({ host, work }: Subject): Promise<Product> {
  const { stage, root } = host.panes;
  const finished = () => !stage.element.classList.contains('drawing');
  do await new Promise(requestAnimationFrame);
  while (!finished() && stage.element.isConnected);
  const content = await new Promise<Blob | null>((resolve) => stage.picture.toBlob(resolve));
  if (!content || !stage.drawn || root.classList.contains('undrawn'))
    throw new Refusal('There is no picture yet.');
  const { width, height } = stage.picture;
  return {
    about: `The picture as it is now, ${width} × ${height} pixels. The menu on the picture sets another size.`,
    content,
    fileName: `${fileStem(work)}.png`,
    cautions: [],
  };
}

async function file(subject: Subject): Promise<Product> {
  return {
    about: `${'draw' in subject.work.state ? 'The whole frame, with the page’s shaders, meshes and images.' : 'Everything: the code, the images, the meshes and the values.'} Drop it on the playground to open it again.`,
    content: await workFileOf(withChosenSize(subject, subject.work)),
    fileName: `${fileStem(subject.work)}.fragscope.json`,
    cautions: [],
  };
}

async function source(subject: Subject): Promise<Product> {
  const { work } = subject;
  const others = Object.keys(work.files).filter((name) => name !== work.main);
  return {
    about: 'The shader’s own text, as it stands in the editor.',
    content: work.files[work.main] ?? '',
    fileName:
      fileStem(work) + (isWgsl(subject) ? '.wgsl' : (/\.\w+$/.exec(work.main)?.[0] ?? '.glsl')),
    cautions:
      others.length > 0
        ? [
            `It leaves out ${others.map((name) => `\`${name}\``).join(', ')}. The file holds everything.`,
          ]
        : [],
    ...(others.length > 0 && { instead: await file(subject) }),
  };
}

export const PRODUCTS = {
  Link: link,
  Embed: embed,
  Iframe: frame,
  PNG: picture,
  Shadertoy: shadertoy,
  'three.js': three,
  WGSL: wgsl,
  GLSL: source,
  File: file,
} satisfies Record<string, (subject: Subject) => Product | Promise<Product>>;
