// <frag-scope>: its life cycle and its public face. docs/embedding.md describes it.

import { frameAt } from '../api/clock.ts';
import type { PlacedDiagnostic, ProbeReport } from '../api/protocol.ts';
import { ATTRIBUTES, DIAGRAM_ATTRIBUTES, isCoreAttribute, type Settings } from './attributes.ts';
import type { Bundle, Picture } from './bundle.ts';
import { addParts, extendCore, fetchDiagrams } from './deferred_script.ts';
import { make } from './dom.ts';
import { Editing } from './editing.ts';
import type { EditorFactory } from './editor_host.ts';
import { decodeImages, withPictures } from './images.ts';
import { fetchLibraries } from './libraries.ts';
import { coreSettingsOf, LiveFigure } from './live.ts';
import { openPage } from './page.ts';
import type { Act, Ask, Driver } from './pane.ts';
import { Panes } from './panes.ts';
import { probePixel, type Reading, readVariable, renderSlices } from './reading.ts';
import { ShaderText } from './shader_text.ts';
import { INLINE_NAME, readBundle } from './sources.ts';
import { figureStyles } from './styles.ts';
import { inOtherLanguage, translate } from './translation.ts';
import { inTurn } from './turns.ts';

export interface FragScopeEvents {
  probe: CustomEvent<{ x: number; y: number; color: number[]; pinned: boolean }>;
  linechange: CustomEvent<{ line: number | null }>;
  highlightchange: CustomEvent<{ name: string | null }>;
  uniformchange: CustomEvent<object>;
  sourcechange: CustomEvent<{ diagnostics: PlacedDiagnostic[] }>;
  /** @internal An essay sends it to a figure with buffers, whose code then scrolls to the line. */
  linenamed: CustomEvent<{ line: number }>;
}

declare global {
  interface HTMLElementTagNameMap {
    'frag-scope': FragScope;
  }
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface GlobalEventHandlersEventMap extends FragScopeEvents {}
}

const RENDER_SLICE_SECONDS = 0.01;
const NO_SHADER =
  'This figure has no shader: give it a `src`, or a `<script type="x-shader/x-fragment">`.';

/** How to try again, for each figure that could not load. What mends one is likely to mend all. */
const retries = new Map<FragScope, () => void>();

function retryAll(): void {
  for (const retry of [...retries.values()]) retry();
}

// On a server there is no HTMLElement, and importing this module does nothing.
const Base = globalThis.HTMLElement ?? (Object as unknown as typeof HTMLElement);

function finite(name: string, ...numbers: number[]): void {
  if (!numbers.every(Number.isFinite)) throw new RangeError(`${name} takes finite numbers`);
}

/** Without its fraction, and within what the core's integers hold. */
function whole(number: number): number {
  return Math.max(-(2 ** 31), Math.min(Math.trunc(number), 2 ** 31 - 1));
}

export class FragScope extends Base {
  static readonly observedAttributes = ATTRIBUTES;

  readonly #panes: Panes;
  readonly #editing: Editing;
  readonly #placeholder = make('slot', { class: 'placeholder' });
  #live: LiveFigure | undefined;
  #text: ShaderText | undefined;
  /** The GLSL that `#text` is a translation of, or a later version of one. */
  #glsl: Bundle | undefined;
  /** The line that was chosen before the language changed. Null if there was none. */
  #carriedLine: string | null | undefined;
  /** To restore once there is a shader: set early, or kept while out of the page. */
  #pendingState: Settings | undefined;
  /** Counts loads, so that a slow one cannot overwrite a later one. */
  #loads = 0;
  #loading = false;
  #ready!: Promise<void>;
  #resolveReady: (() => void) | undefined;

  constructor() {
    super();
    // A pane's late event, such as losing focus on removal, may find no figure.
    const act = ((name, ...args) => this.#live?.act(name, ...args)) as Act;
    const ask: Ask = (name, ...args) => this.#figure.session.call(name, ...args);
    const driver: Driver = {
      act,
      ask,
      extendCore: (deferred) => this.#figure.session.extend(deferred),
      addWgsl: () => addParts(this.#figure.session, true),
    };
    this.#panes = new Panes(this, driver);
    const hold = (held: boolean) => this.#live?.hold(held);
    this.#editing = new Editing({ figure: this, panes: this.#panes, driver, hold });
    const shadow = this.attachShadow({ mode: 'open' });
    shadow.adoptedStyleSheets = [figureStyles()];
    shadow.append(this.#panes.ruler, this.#panes.root, this.#placeholder);
    this.#renewReady();
    // Properties set before the element was defined would hide its own.
    for (const name of ['source', 'state', 'pass', 'frame'] as const) {
      const early = Object.getOwnPropertyDescriptor(this, name);
      if (early && delete this[name]) Object.assign(this, { [name]: early.value });
    }
  }

  connectedCallback(): void {
    this.#panes.layOut();
    if (!this.#live && !this.#loading) void this.#open();
  }

  disconnectedCallback(): void {
    // A move is a removal and an insertion, and keeps everything.
    queueMicrotask(() => this.isConnected || this.#close());
  }

  attributeChangedCallback(name: string, before: string | null, text: string | null): void {
    if (before === text) return;
    if (name === 'src') {
      // While it is being upgraded, a `source` set beforehand wins.
      if (before === null && this.#loads === 0) return;
      this.#close();
      this.#text?.close();
      this.#text = this.#glsl = this.#pendingState = undefined;
      if (this.isConnected) void this.#open();
      return;
    }
    if (name === 'language' && (before === 'wgsl') !== (text === 'wgsl') && this.#live)
      return this.#changeLanguage();
    if (isCoreAttribute(name)) {
      this.#live?.session.call('setAttribute', { name, text: text ?? undefined });
    } else if (this.isConnected && !DIAGRAM_ATTRIBUTES.includes(name)) {
      this.#panes.layOut();
    }
    this.#live?.findProblems();
    this.#live?.refresh();
    if (this.#live && this.#panes.diagrams.awaited)
      void this.#panes.diagrams.load().then(() => this.#live?.refresh());
  }

  get ready(): Promise<void> {
    return (!this.#resolveReady && this.#live?.arrival) || this.#ready;
  }

  get source(): string {
    return this.bundle?.files[this.bundle.main] ?? '';
  }

  set source(text: string) {
    const { main, files, images } = this.bundle ?? { main: INLINE_NAME, files: {}, images: {} };
    this.setBundle({ main, files: { ...files, [main]: `${text}` }, images });
  }

  get bundle(): Bundle | undefined {
    return this.#text?.shown;
  }

  setBundle(bundle: Bundle): void {
    if (bundle.main !== this.bundle?.main) this.#glsl = undefined;
    if (bundle !== this.bundle) this.#takeShader(bundle);
    this.#reload();
  }

  /** @internal The playground brings an editor of its own. */
  editWith(factory: EditorFactory): void {
    this.#editing.factory = factory;
  }

  get diagnostics(): PlacedDiagnostic[] {
    return this.#live?.diagnostics ?? [];
  }

  get frameSize(): { width: number; height: number } {
    const [width, height] = this.#figure.view.frame;
    return { width, height };
  }

  get pixel(): { x: number; y: number } {
    const { x, y } = this.#figure.view.probe;
    return { x, y };
  }

  get line(): number | null {
    return this.#live?.view.chosen?.line ?? null;
  }

  get time(): number {
    return this.#live?.view.time ?? 0;
  }

  set time(seconds: number) {
    finite('time', +seconds);
    if (this.#live) this.#live.act('setTime', { seconds: +seconds });
    else this.setAttribute('time', `${seconds}`);
  }

  get frame(): number {
    return frameAt(this.time);
  }

  set frame(frame: number) {
    finite('frame', +frame);
    if (this.#live) this.#live.act('goToFrame', { frame: whole(+frame) });
    else this.setAttribute('frame', `${frame}`);
    this.playing = false;
  }

  get pass(): string {
    return this.#live?.view.pass ?? 'Image';
  }

  set pass(name: string) {
    if (this.#live?.view.frames ?? this.#live?.view.passes[1])
      this.#live.insist('showPass', { name: `${name}` });
    else this.setAttribute('pass', name);
  }

  get playing(): boolean {
    return this.#live?.view.playing ?? false;
  }

  set playing(playing: boolean) {
    if (this.#live) this.#live.act('setPlaying', { playing: !!playing });
    else this.toggleAttribute('paused', !playing);
  }

  get highlight(): string | null {
    return this.#panes.diagrams.loaded?.highlight ?? null;
  }

  set highlight(name: string | null) {
    const { loaded } = this.#panes.diagrams;
    if (loaded) loaded.highlight = name;
  }

  get state(): Settings {
    return this.#pendingState ?? this.#live?.session.call('save') ?? {};
  }

  set state(state: Settings) {
    this.#pendingState = state;
    this.#restore();
  }

  probe(x: number, y: number): ProbeReport {
    return probePixel(this.#figure.session, x, y);
  }

  read(name: string, line?: number): Reading | null {
    return this.#live
      ? readVariable(this.#live.session, `${name}`, whole(Number(line) || 0))
      : null;
  }

  pointAt(u: number, v: number): void {
    finite('pointAt', u, v);
    this.#figure.act('pointAt', { position: [u, v] });
    this.#panes.diagrams.offer();
  }

  pin(x: number, y: number): void {
    finite('pin', x, y);
    this.#figure.act('pin', { pixel: { x: whole(x), y: whole(y) } });
    this.#panes.diagrams.offer();
  }

  unpin(): void {
    this.#figure.act('unpin');
  }

  chooseLine(line: number | string | null): void {
    this.#figure.insist('chooseLine', { line: line?.toString(), ofOriginal: true });
  }

  setUniform(name: string, value: number | boolean | (number | boolean)[]): void {
    const numbers = [value].flat().map(Number);
    finite('setUniform', ...numbers);
    this.#figure.insist('setUniform', { name: `${name}`, values: numbers });
  }

  reset(): void {
    const figure = this.#figure;
    this.#editing.reset(() => {
      this.#panes.depth.closeAll();
      figure.act('reset');
    });
  }

  restart(): void {
    if (this.#live) this.#editing.restart();
  }

  async render(
    width: number,
    height: number,
    { signal }: { signal?: AbortSignal } = {},
  ): Promise<Picture> {
    await this.ready;
    const own = this.#glsl ? this.#figure.session.call('ownAttributes') : coreSettingsOf(this);
    const settings: Settings = { ...own, size: `${width} ${height}` };
    delete settings.line;
    delete settings.site;
    if (!this.bundle) throw new Error('the figure has no shader');
    const slices = renderSlices(
      this.#figure.page.engine,
      withPictures(this.bundle),
      settings,
      RENDER_SLICE_SECONDS,
    );
    for (;;) {
      const slice = signal?.aborted ? slices.throw(signal.reason) : slices.next();
      if (slice.done) return slice.value;
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  get #figure(): LiveFigure {
    if (!this.#live)
      throw new Error('the figure has no shader yet: put it in a page and await its `ready`');
    return this.#live;
  }

  #takeShader(bundle: Bundle): ShaderText {
    this.#text?.close();
    return (this.#text = new ShaderText(bundle, () => this.#reload()));
  }

  #changeLanguage(): void {
    const shown = this.#live?.view;
    if (shown?.hasShader) this.#carriedLine = shown.chosen?.name ?? null;
    this.#close();
    this.#pendingState &&= inOtherLanguage(this.#pendingState);
    if (this.#glsl) this.#takeShader(this.#glsl);
    this.#glsl = undefined;
    if (this.isConnected) void this.#open();
  }

  /** The text to show, in the figure's language. Undefined if a later load has taken over. */
  async #translated(live: LiveFigure, text: ShaderText, load: number) {
    const glsl = this.#glsl ?? text.original;
    if (this.getAttribute('language') !== 'wgsl' || live.translatedFrom === glsl) return text;
    await Promise.all([extendCore(live.session, true), fetchLibraries(live.session, glsl.files)]);
    if (load !== this.#loads) return undefined;
    live.translatedFrom = glsl;
    const wgsl = translate(live.session, glsl, coreSettingsOf(this));
    live.untranslated = typeof wgsl === 'string' ? wgsl : undefined;
    if (typeof wgsl !== 'object' || this.#glsl) return text;
    this.#glsl = glsl;
    return this.#takeShader(wgsl);
  }

  #reload(): void {
    this.#renewReady();
    if (this.#live && this.#text) {
      void this.#show(this.#live, this.#text, ++this.#loads);
    } else if (this.isConnected && this.#loads > 0) {
      void this.#open();
    }
  }

  #renewReady(): void {
    if (!this.#resolveReady) this.#ready = new Promise((resolve) => (this.#resolveReady = resolve));
  }

  #uncover(): void {
    // Whatever stood in for the figure is better than a message alone.
    this.#placeholder.hidden = !retries.has(this);
    this.#panes.root.classList.remove('loading');
  }

  #finish(): void {
    this.#loading = false;
    this.#uncover();
    this.#resolveReady?.();
    this.#resolveReady = undefined;
  }

  async #open(): Promise<void> {
    const load = ++this.#loads;
    this.#loading = true;
    retries.delete(this);
    this.#renewReady();
    try {
      const page = await inTurn(this, openPage());
      if (load !== this.#loads) return;
      this.#panes.diagrams.prefetch();
      const bundle = this.bundle ?? (await readBundle(page.engine, this));
      if (load !== this.#loads) return;
      if (!bundle) throw new Error(NO_SHADER);
      const text = this.#text ?? this.#takeShader(bundle);
      this.#live = new LiveFigure(page, this, this.#panes);
      await this.#show(this.#live, text, load);
    } catch (error) {
      if (load === this.#loads) this.#failToOpen(error);
    }
  }

  async #show(live: LiveFigure, given: ShaderText, load: number): Promise<void> {
    try {
      this.#panes.showFailure();
      this.#panes.root.classList.remove('failed');
      const text = this.hasAttribute('language')
        ? await this.#translated(live, given, load)
        : given;
      if (!text) return;
      const bundle = text.shown;
      const decoding = decodeImages(bundle, async (...both) => {
        await extendCore(live.session);
        await (await fetchDiagrams()).decodeMeshes(...both);
      });
      const library = fetchLibraries(live.session, bundle.files);
      if (decoding) await decoding;
      if (library) await library;
      const { diagrams } = this.#panes;
      if (diagrams.precedeValues) await diagrams.load();
      if (load !== this.#loads) return;
      this.#panes.edited = JSON.stringify(bundle.files) !== JSON.stringify(text.original.files);
      for (let missing; (missing = live.load(withPictures(bundle))).postponed;) {
        await extendCore(live.session, missing.needsWgsl);
        if (load !== this.#loads) return;
      }
      this.#restore();
      const marked = diagrams.awaited && diagrams.load().then(() => this.#live?.refresh());
      const fitted = diagrams.coming?.then(() => {
        if (live !== this.#live) return;
        this.#panes.fitListing();
        live.measure();
      });
      await this.#editing.follow(text, this.#glsl);
      await Promise.all([fitted, marked]);
      await live.settled();
      if (load !== this.#loads) return;
      // On a long way to its frame, the figure shows its progress.
      this.#uncover();
      await live.arrival;
      if (load === this.#loads) this.#finish();
    } catch (error) {
      if (load !== this.#loads) return;
      if (live.hasText) this.#fail(error, () => this.#reload());
      else this.#failToOpen(error);
    }
  }

  #failToOpen(error: unknown): void {
    this.#live?.close();
    this.#live = undefined;
    retries.set(this, () => void this.#open());
    this.#fail(error, retryAll);
  }

  #fail(error: unknown, retry?: () => void): void {
    this.#panes.showFailure((error as Error).message, retry);
    this.#panes.root.classList.toggle('failed', !this.#live);
    this.#finish();
  }

  #restore(): void {
    const [live, state] = [this.#live, this.#pendingState];
    if (!state || !live?.view.hasShader) return;
    this.#pendingState = undefined;
    const texts = Object.entries(state).map(([name, text]) => [name, `${text}`]);
    const problems = live.session.call('restore', { settings: Object.fromEntries(texts) });
    const line = this.#carriedLine;
    this.#carriedLine = undefined;
    if (line !== undefined) {
      live.session.call('setAttribute', {
        name: 'watch',
        text: this.getAttribute('watch') ?? undefined,
      });
      live.session.call('chooseLine', { line: line ?? undefined, ofOriginal: true });
    }
    live.findProblems();
    this.#panes.problems.push(...problems.map(({ message }) => `Not restored: ${message}`));
    live.refresh();
  }

  #close(): void {
    this.#loads++;
    this.#loading = false;
    retries.delete(this);
    this.#editing.suspend();
    this.#panes.diagrams.close();
    if (this.#live?.view.hasShader) {
      const state = this.#live.session.call('save');
      // Its next place may have another size.
      if (!this.#live.view.fixed) delete state.size;
      this.#pendingState = state;
    }
    this.#live?.close();
    this.#live = undefined;
  }
}
