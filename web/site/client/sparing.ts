// Until a figure has answered, the line is left to it. Meanwhile style/fonts.css sets the text in
// the reader's own fonts, and style/page.css keeps lazy images and frames from loading.

const KEY = 'fragscope-fonts';
/** In case no figure ever answers or fails. */
const LONGEST_WAIT_MS = 8000;
/** Setting a long page in other fonts is slow, and the first picture must not wait for that. */
const AFTER_ANSWER_MS = 250;
/** A line that brings the core in this time has room for all, before the reader has begun. */
const QUICK_CORE_MS = 700;
const TEXT_BLOCKS = 'main :is(h1, h2, h3, p, li, dd, figcaption)';

const root = document.documentElement;

/**
 * The stand-in fonts are a little the wider, so a paragraph may now lose a line. Those that the
 * reader has reached keep their room, and so no figure in sight moves.
 */
function keepHeights(): void {
  const reached = [...document.querySelectorAll<HTMLElement>(TEXT_BLOCKS)]
    .map((block) => ({ style: block.style, box: block.getBoundingClientRect() }))
    .filter(({ box }) => box.height > 0 && box.top < innerHeight);
  for (const { style, box } of reached) style.minHeight = `${box.height}px`;
  const release = () => reached.forEach(({ style }) => (style.minHeight = ''));
  matchMedia(`(width: ${innerWidth}px)`).addEventListener('change', release, { once: true });
}

function whenCoreComesQuickly(then: () => void): void {
  const isQuickCore = (file: PerformanceResourceTiming) =>
    file.name.includes('/fragscope.wasm') && file.responseEnd - file.responseStart < QUICK_CORE_MS;
  new PerformanceObserver((list) => {
    if ((list.getEntries() as PerformanceResourceTiming[]).some(isQuickCore)) then();
  }).observe({ type: 'resource', buffered: true });
}

/** Into the cache, for the next page. */
function fetchFonts(): Promise<unknown> {
  const styles = getComputedStyle(root);
  const [serif, sans, mono] = ['serif', 'sans', 'mono'].map(
    (name) => `1em ${styles.getPropertyValue(`--own-${name}`)}`,
  );
  return Promise.all(
    [serif, `italic ${serif}`, sans, mono].map((font = '') => document.fonts.load(font)),
  );
}

/** `withStorage` runs what may find the storage blocked. */
export function spareTheLine(withStorage: (use: () => void) => void): void {
  const { release } = root.dataset;
  if (!release) return;
  root.classList.add('sparing', 'plain-fonts');
  // Fonts that are in the cache cost nothing.
  withStorage(() => root.classList.toggle('plain-fonts', localStorage.getItem(KEY) !== release));

  const end = (isLate: boolean) => {
    if (!root.matches('.sparing')) return;
    if (root.matches('.plain-fonts')) keepHeights();
    root.classList.remove('sparing');
    // Text that is being read keeps its font, since in another its lines would break elsewhere.
    if (!isLate) root.classList.remove('plain-fonts');
    fetchFonts().then(
      () => withStorage(() => localStorage.setItem(KEY, release)),
      () => {}, // The stand-ins serve.
    );
  };
  const endSoon = () => setTimeout(() => end(true), AFTER_ANSWER_MS);
  whenCoreComesQuickly(() => end(false));
  setTimeout(() => end(true), LONGEST_WAIT_MS);
  addEventListener('probe', endSoon, { once: true });
  // The figures' script has run by now, if it ever will.
  addEventListener('DOMContentLoaded', () => {
    const ready = document.querySelector('frag-scope')?.ready;
    if (ready) void ready.then(endSoon);
    else end(false);
  });
}
