// The files that lie beside the script. web/release.ts marks each with its release, and one of
// another release is refused: the script may have come from a cache, and the server moved on.

/** The build puts a digest of all its files in place of these letters. */
export const RELEASE = 'THIS_RELEASE';

export const RELOAD_ADVICE = 'If the site has been updated, reload the page.';

/** Says what to do, and sees to it that a reload does not find this script in the cache again. */
export function unloaded(name: string, cause: Error): never {
  fetch(import.meta.url, { cache: 'reload' }).catch(() => {});
  throw new Error(`Could not load \`${name}\`: ${cause.message}. ${RELOAD_ADVICE}`, { cause });
}

/** Safari would fetch a preloaded file a second time, if it were asked for in any other way. */
const AS_PRELOADED: RequestInit = { mode: 'no-cors', credentials: 'include' };

function isPreloaded({ href, origin }: URL): boolean {
  const links =
    globalThis.document?.querySelectorAll<HTMLLinkElement>('[as=fetch]:not([crossorigin])') ?? [];
  return origin === location.origin && [...links].some((link) => link.href === href);
}

export async function download(url: URL): Promise<Response> {
  const response = await fetch(url, isPreloaded(url) ? AS_PRELOADED : {});
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

function refuse(url: URL): never {
  // While a site is being uploaded, the file may be the older one.
  fetch(url, { cache: 'reload' }).catch(() => {});
  throw new Error('it is of another release');
}

export async function fetchModule(url: URL): Promise<WebAssembly.Module> {
  // Streaming would need the server to know the file's type.
  const module = await WebAssembly.compile(await (await download(url)).arrayBuffer());
  return WebAssembly.Module.customSections(module, RELEASE)[0] ? module : refuse(url);
}

export async function fetchTexts(url: URL): Promise<Record<string, string>> {
  const byRelease = (await (await download(url)).json()) as Record<string, Record<string, string>>;
  return byRelease[RELEASE] ?? refuse(url);
}
