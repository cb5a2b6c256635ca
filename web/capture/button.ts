// The button in a page's corner, and its key. They freeze the next frame of each canvas.

import type { Inspector } from './fragscope-inspector.js';
import { type Frame, nextFrame } from './frame.ts';
import type { Ledger } from './ledger.ts';

/** In `sessionStorage`, from the press that reloads the page until it has loaded. */
const FROM_START = 'fragscope-captures-from-start';
/** A page that draws at every animation frame has done so by then. */
const PATIENCE_MS = 400;
/** For another canvas to draw, once one has. */
const STRAGGLER_MS = 50;
/** After a reload, the frame is the last before such a lull, or else the one after the time. */
const LULL_MS = 1500;
const LONGEST_START_MS = 4000;

const STYLES = `div{position:fixed;z-index:2147483647;right:12px;bottom:12px;display:flex;flex-wrap:wrap;justify-content:end;align-items:center;max-width:min(28em,100vw - 24px);border-radius:16px;font:13px/1.4 system-ui,sans-serif;color:#fff;background:#1c2029;box-shadow:0 0 0 1px #fff4,0 2px 8px #0006}
p{margin:0;padding:7px 14px}p:empty,[hidden]{display:none}
button{all:unset;padding:7px 14px;border-radius:16px;font-weight:600;color:#9cc3ff;cursor:pointer}
button:hover{color:#fff}button:focus-visible{outline:2px solid}
@media(pointer:coarse){button{padding-block:13px}}@media print{div{display:none}}`;

const after = (ms: number) => new Promise<undefined>((resolve) => setTimeout(resolve, ms));

function takeMark(): boolean {
  try {
    const marked = !!sessionStorage.getItem(FROM_START);
    sessionStorage.removeItem(FROM_START);
    return marked;
  } catch {
    return false; // Then none could have been left.
  }
}

/** The last frame that a page draws as it starts, when its images have come. */
async function settledFrame(ledger: Ledger, signal: AbortSignal): Promise<Frame> {
  let frame = await nextFrame(ledger, signal);
  for (const end = performance.now() + LONGEST_START_MS; performance.now() < end;) {
    const next = await Promise.race([nextFrame(ledger, signal), after(LULL_MS)]);
    if (!next) break;
    frame = next;
  }
  return frame;
}

export class FreezeButton {
  readonly #loadInspector: () => Promise<Inspector>;
  readonly #host = document.createElement('fragscope-capture');
  readonly #panel = document.createElement('div');
  readonly #status = document.createElement('p');
  #contexts: WeakRef<Ledger>[] = [];
  #shown = true;
  #fromStart = takeMark();
  /** From a press until the inspector closes. */
  #busy: AbortController | undefined;

  constructor(loadInspector: () => Promise<Inspector>) {
    this.#loadInspector = loadInspector;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    const shadow = this.#host.attachShadow({ mode: 'open' });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#panel);
    this.#host.style.display = 'contents';
    this.#status.role = 'status';
    this.#panel.append(this.#status);
    // The page's own controls must not take a press here for one on its canvas.
    for (const type of ['pointerdown', 'mousedown', 'touchstart', 'click'])
      this.#host.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
    const onKey = (event: KeyboardEvent) => {
      if (event.code !== 'KeyF' || !event.altKey || !event.shiftKey) return;
      event.preventDefault();
      this.freeze();
    };
    addEventListener('keydown', onKey, { capture: true });
    this.#rest();
  }

  get shown(): boolean {
    return this.#shown;
  }

  set shown(shown: boolean) {
    this.#shown = shown;
    if (!this.#busy) this.#rest();
  }

  noteContext(ledger: Ledger): void {
    this.#contexts = [...this.#contexts.filter((each) => each.deref()), new WeakRef(ledger)];
    if (!this.#host.isConnected) document.documentElement.append(this.#host);
    if (!this.#fromStart) return;
    // An engine may first make a context only to see what it can do.
    const busy = (this.#busy ??= new AbortController());
    const frame = settledFrame(ledger, busy.signal).finally(() => (this.#fromStart = false));
    this.#say('Recording the page as it starts…', ['Cancel', () => this.#rest()]);
    void this.#inspect([frame], busy);
  }

  freeze(): void {
    if (this.#busy) return;
    document.documentElement.append(this.#host);
    const ledgers = this.#contexts
      .flatMap((each) => each.deref() ?? [])
      .filter(({ gl }) => (gl.canvas as Element).getClientRects?.()[0] && !gl.isContextLost());
    if (ledgers.length === 0) {
      return this.#fail(
        'No canvas on show has a WebGL context that was made after the capture script ran.',
      );
    }
    const busy = (this.#busy = new AbortController());
    const reload = () => {
      sessionStorage.setItem(FROM_START, '1');
      location.reload();
    };
    const frames = ledgers.map((ledger) => nextFrame(ledger, busy.signal));
    this.#say('Capturing…');
    const hint = setTimeout(() => {
      this.#say(
        'Waiting for the page to draw. Do what makes it draw, or capture it as it loads.',
        ['Reload', reload],
        ['Cancel', () => this.#rest()],
      );
    }, PATIENCE_MS);
    const stopHint = () => clearTimeout(hint);
    void Promise.race(frames).then(stopHint, stopHint);
    void this.#inspect(frames, busy);
  }

  async #inspect(coming: Promise<Frame>[], busy: AbortController): Promise<void> {
    try {
      await Promise.race(coming);
      const late = after(STRAGGLER_MS);
      const frames = await Promise.all(coming.map((frame) => Promise.race([frame, late])));
      if (busy.signal.aborted) return;
      busy.abort();
      this.#say('Opening…');
      const { inspect } = await this.#loadInspector().catch(() => {
        throw new Error('`fragscope-inspector.js` did not load. It belongs beside the script.');
      });
      this.#say('');
      await inspect(frames.flatMap((frame) => frame ?? []));
      this.#rest();
    } catch (error) {
      if (error !== busy.signal.reason) this.#fail((error as Error).message.replaceAll('`', ''));
    }
  }

  #rest(): void {
    this.#busy?.abort();
    this.#busy = undefined;
    if (!this.#shown) return this.#say('');
    this.#say('', ['Inspect a pixel', () => this.freeze()]);
    this.#panel.title = 'Freeze the next frame, and see how a pixel was drawn (Alt+Shift+F)';
  }

  #fail(message: string): void {
    this.#rest();
    this.#say(message, ['Close', () => this.#rest()]);
  }

  #say(text: string, ...actions: [string, () => void][]): void {
    this.#status.textContent = text;
    this.#panel.title = '';
    this.#panel.hidden = !text && actions.length === 0;
    for (const old of this.#panel.querySelectorAll('button')) old.remove();
    for (const [textContent, onclick] of actions)
      this.#panel.append(Object.assign(document.createElement('button'), { textContent, onclick }));
  }
}
