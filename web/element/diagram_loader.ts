// The way into the diagrams, whose code is fetched only for a figure that has marks, a plot or
// buffers, or for a reader who points at something that can be explained, opens a tool or adds a
// watch.

import type { View } from '../api/protocol.ts';
import { DIAGRAM_ATTRIBUTES } from './attributes.ts';
import type { DiagramHost, Diagrams } from './diagram_host.ts';
import { button } from './dom.ts';
import type { Pane } from './pane.ts';

const NEEDY_ATTRIBUTES = [...DIAGRAM_ATTRIBUTES, 'tool', 'watch', 'pass', 'input'];

const fetchDiagrams = () => import('./fragscope-diagrams.js');

export const fetchDeferredCore = async (): Promise<BufferSource> =>
  (await fetchDiagrams()).deferredPart();

const needsThem = (view?: View) =>
  view &&
  (view.inspection?.tool ||
    view.hasWatches ||
    view.waitsForDeferred ||
    view.frames ||
    view.offersTabs);

export class DiagramLoader implements Pane {
  loaded: Diagrams | undefined;
  /** While they are on their way. They take room, so no buffer should get its size until then. */
  coming: Promise<void> | undefined;
  readonly #host: DiagramHost;
  readonly #complain: (message?: string) => void;
  #view: View | undefined;
  #offered = false;
  #failure: string[] = [];

  readonly #refresh = () =>
    this.#host.driver.act('updateValues', { budgetSeconds: 0, drawsNothing: true });

  constructor(host: DiagramHost, complain: (message?: string) => void) {
    this.#host = host;
    this.#complain = complain;
  }

  /** Whether the author's attributes need what has not been loaded. */
  get awaited(): boolean {
    return !this.loaded && NEEDY_ATTRIBUTES.some((name) => this.#host.figure.hasAttribute(name));
  }

  get problems(): string[] {
    if (this.#view?.waitsForDeferred)
      return this.#failure.map((text) => `This shader cannot be drawn. ${text}`);
    return this.loaded?.problems ?? (this.awaited || needsThem(this.#view) ? this.#failure : []);
  }

  /** Starts the download, before the figure has a core to add it to. */
  prefetch(): void {
    if (this.awaited) fetchDiagrams().catch(() => {});
  }

  /** Most figures work without them, so a failure only leaves a problem to show. */
  async load(): Promise<void> {
    try {
      const { addDiagrams } = await fetchDiagrams();
      this.loaded ??= addDiagrams(this.#host);
    } catch (error) {
      this.#failure = [`Could not load \`fragscope-diagrams.js\`: ${(error as Error).message}`];
    }
    if (this.#view) this.loaded?.render(this.#view);
  }

  /** For what the reader asks of them. */
  async use(action: (diagrams: Diagrams) => void): Promise<void> {
    if (!this.loaded) await this.load();
    if (this.loaded) action(this.loaded);
    else this.#complain(this.#failure[0]);
  }

  watchButton(): HTMLElement {
    const add = () => this.use((loaded) => loaded.addWatch());
    return button('Work out an expression at a line, without editing', add, 'Watch');
  }

  /** Tries once to load them for something that needs them, and then asks for that again. */
  offer(again: () => void): void {
    if (this.loaded || this.#offered) return;
    this.#offered = true;
    this.coming = this.load().then(() => {
      if (this.#view) again();
      this.coming = undefined;
    });
  }

  close(): void {
    this.#view = undefined;
    this.loaded?.close();
  }

  render(view: View): void {
    this.#view = view;
    if (needsThem(view)) this.offer(this.#refresh);
    this.loaded?.render(view);
  }
}
