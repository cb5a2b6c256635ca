// Where an element's shader comes from: its `src`, or its children.

import { type Bundle, bundleOfText, gatherBundle, isMeshName, mayBeExport } from './bundle.ts';
import { DeferredPartMissing, extendCore, fetchDiagrams } from './deferred_script.ts';
import type { Engine, Session } from './engine.ts';
import { download, RELOAD_ADVICE } from './release.ts';

export const INLINE_NAME = 'shader.frag';

/** Gives the text back once the core is able to read it. */
async function readied(session: Session, text: string): Promise<string> {
  if (mayBeExport(text)) await extendCore(session);
  return text;
}

async function bundleAt(session: Session, src: string, textures: string | null): Promise<Bundle> {
  try {
    const url = new URL(src, document.baseURI);
    const main = (url.pathname.startsWith('/') && url.pathname.split('/').pop()) || INLINE_NAME;
    // Each piece is escaped, so that a name is only ever a path and never another host.
    const beside = (name: string) =>
      name === main ? url : new URL(`./${name.split('/').map(encodeURIComponent).join('/')}`, url);
    if (textures) session.call('setAttribute', { name: 'textures', text: textures });
    const image = async (name: string) => (await download(beside(name))).blob();
    const text = async (name: string) =>
      readied(session, await (await download(beside(name))).text());
    const bundle = await gatherBundle(session, main, { text, image }, extendCore);
    if (Object.keys(bundle.images).some(isMeshName))
      await (await fetchDiagrams()).addCompanions(bundle.images, image);
    return bundle;
  } catch (cause) {
    if (cause instanceof DeferredPartMissing) throw cause;
    const { message } = cause as Error;
    const advice = message.endsWith('404') ? ` ${RELOAD_ADVICE}` : '';
    throw new Error(`Could not load \`${src}\`: ${message}.${advice}`, { cause });
  }
}

async function bundleInside(session: Session, host: HTMLElement): Promise<Bundle | undefined> {
  // The parser makes an element before its children.
  if (document.readyState === 'loading') {
    await new Promise((resolve) =>
      document.addEventListener('readystatechange', resolve, { once: true }),
    );
  }
  const script = host.querySelector('script[type="x-shader/x-fragment"]');
  if (!script) return undefined;
  const bundle = bundleOfText<Blob>(
    session,
    script.getAttribute('data-name') ?? INLINE_NAME,
    await readied(session, script.textContent),
  );
  for (const child of host.querySelectorAll('[data-name]')) {
    const name = child.getAttribute('data-name') ?? '';
    if (child instanceof HTMLScriptElement) bundle.files[name] = child.textContent;
    if (child instanceof HTMLImageElement) {
      // The figure reports an image that is missing.
      const image = await download(new URL(child.src)).then(
        (response) => response.blob(),
        () => undefined,
      );
      if (image) bundle.images[name] = image;
    }
  }
  return bundle;
}

/** Undefined if the element names no shader. */
export async function readBundle(engine: Engine, host: HTMLElement): Promise<Bundle | undefined> {
  const session = engine.open({ put() {} });
  const src = host.getAttribute('src');
  try {
    return await (src === null
      ? bundleInside(session, host)
      : bundleAt(session, src, host.getAttribute('textures')));
  } finally {
    session.close();
  }
}
