// The button in a page's corner, and its key. A press starts to watch each canvas at once, and
// leaves the rest to the inspector's script.

import type { Inspector } from './fragscope-inspector.js';
import { type Frame, FROM_START, nextFrame } from './frame.ts';
import { isOnShow, type Ledger } from './ledger.ts';

const LABEL = 'Inspect a pixel';
const STYLES = `button{position:fixed;z-index:2147483647;right:12px;bottom:12px;padding:7px 14px;border:0;border-radius:16px;font:600 13px system-ui,sans-serif;color:#9cc3ff;background:#1c2029;box-shadow:0 0 0 1px #fff4;cursor:pointer}
@media(pointer:coarse){button{padding:14px}}@media print{button{display:none}}`;

function takeMark(): boolean {
  try {
    const marked = !!sessionStorage.getItem(FROM_START);
    sessionStorage.removeItem(FROM_START);
    return marked;
  } catch {
    return false; // Then none could have been left.
  }
}

export class FreezeButton {
  readonly #loadInspector: () => Promise<Inspector>;
  readonly #host = document.createElement('fragscope-capture');
  readonly #button = document.createElement('button');
  #contexts: WeakRef<Ledger>[] = [];
  #shown = true;
  /** From a press until the inspector closes. */
  #busy: AbortController | undefined;
  /** Hears of each context while the page is captured as it starts. */
  #watchNew: ((ledger: Ledger) => void) | undefined;

  constructor(loadInspector: () => Promise<Inspector>) {
    this.#loadInspector = loadInspector;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    const shadow = this.#host.attachShadow({ mode: 'open' });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#button);
    this.#host.style.display = 'contents';
    Object.assign(this.#button, { textContent: LABEL, title: 'Alt+Shift+F' });
    this.#button.onclick = () => this.freeze();
    // The page's own controls must not take a press here for one on its canvas.
    for (const type of ['pointerdown', 'mousedown', 'touchstart', 'click'])
      this.#host.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
    const onKey = (event: KeyboardEvent) => {
      if (event.code !== 'KeyF' || !event.altKey || !event.shiftKey) return;
      event.preventDefault();
      this.freeze();
    };
    addEventListener('keydown', onKey, { capture: true });
    if (takeMark()) void this.#inspect(true, []);
  }

  get shown(): boolean {
    return this.#shown;
  }

  set shown(shown: boolean) {
    this.#shown = shown;
    this.#button.hidden = !shown;
  }

  noteContext(ledger: Ledger): void {
    this.#contexts = [...this.#contexts.filter((each) => each.deref()), new WeakRef(ledger)];
    if (!this.#host.isConnected) document.documentElement.append(this.#host);
    this.#watchNew?.(ledger);
  }

  freeze(): void {
    const ledgers = this.#contexts.flatMap((each) => each.deref() ?? []).filter(isOnShow);
    void this.#inspect(false, ledgers);
  }

  async #inspect(fromStart: boolean, ledgers: Ledger[]) {
    if (this.#busy) return;
    const busy = (this.#busy = new AbortController());
    const coming = new Map<Ledger, Promise<Frame>>();
    const begin = (ledger: Ledger) => {
      if (busy.signal.aborted) return;
      const frame = nextFrame(ledger, busy.signal);
      coming.set(ledger, frame);
      // Until the inspector comes, nobody hears of a failure.
      frame.catch(() => {});
    };
    ledgers.forEach(begin);
    if (fromStart) this.#watchNew = begin;
    const button = this.#button;
    button.textContent = 'Capturing…';
    try {
      const { inspect } = await this.#loadInspector();
      button.hidden = true;
      await inspect({ coming, fromStart, busy, watch: nextFrame });
      button.textContent = LABEL;
    } catch {
      button.textContent = 'fragscope-inspector.js did not load';
    }
    busy.abort();
    this.#busy = this.#watchNew = undefined;
    button.hidden = !this.#shown && button.textContent === LABEL;
  }
}
