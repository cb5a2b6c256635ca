// The way into the diagrams and the deferred part of the core. They are fetched only for a figure
// that shows more than a plain shader's result, or once a reader points at it.

import type { View } from '../api/protocol.ts';
import { DIAGRAM_ATTRIBUTES, PRECEDING_ATTRIBUTES } from './attributes.ts';
import { cannotDraw, fetchDiagrams } from './deferred_script.ts';
import type { DiagramHost, Diagrams } from './diagram_host.ts';
import type { Pane } from './pane.ts';

const NEEDY_ATTRIBUTES = [...DIAGRAM_ATTRIBUTES, 'line', ...PRECEDING_ATTRIBUTES];

const needsThem = (view?: View) =>
  view &&
  (view.inspection?.tool ||
    view.hasWatches ||
    view.waitsForDeferred ||
    view.frames ||
    view.offersTabs);

export class DiagramLoader implements Pane {
  loaded: Diagrams | undefined;
  readonly #host: DiagramHost;
  readonly #complain: (message?: string) => void;
  #view: View | undefined;
  #coming: Promise<void> | undefined;
  readonly #waiting = new Set<() => void>();
  #failure: string[] = [];

  readonly #refresh: () => void = () =>
    this.#host.driver.act('updateValues', { budgetSeconds: 0, drawsNothing: true });

  constructor(host: DiagramHost, complain: (message?: string) => void) {
    this.#host = host;
    this.#complain = complain;
  }

  /** Whether the author's attributes need what has not been loaded. */
  get awaited(): boolean {
    return this.#lacks(NEEDY_ATTRIBUTES);
  }

  /** Whether they must come before the first values. Marks, a plot and a line's picture follow those. */
  get precedeValues(): boolean {
    return this.#lacks(PRECEDING_ATTRIBUTES);
  }

  /** While the figure waits for them. They take room, so no buffer should get its size until then. */
  get coming(): Promise<void> | undefined {
    return needsThem(this.#view) ? this.#coming : undefined;
  }

  get problems(): string[] {
    if (this.#view?.waitsForDeferred) return this.#failure.map(cannotDraw);
    return this.loaded?.problems ?? (this.awaited || needsThem(this.#view) ? this.#failure : []);
  }

  /** Starts the download, before the figure has its shader. */
  prefetch(): void {
    if (this.precedeValues) fetchDiagrams().catch(() => {});
  }

  /** Most figures work without them, so a failure only leaves a problem to show. */
  async load(): Promise<void> {
    try {
      const { addDiagrams, deferredPart } = await fetchDiagrams();
      this.#host.driver.extendCore(await deferredPart());
      this.loaded ??= addDiagrams(this.#host);
    } catch (error) {
      this.#failure = [(error as Error).message];
    }
    if (this.#view) this.loaded?.render(this.#view);
  }

  /** For what the reader asks of them. */
  async use(action: (diagrams: Diagrams) => void): Promise<void> {
    if (!this.loaded) await this.load();
    if (this.loaded) action(this.loaded);
    else this.#complain(this.#failure[0]);
  }

  /** Tries once to load them, and then shows the figure again, or asks for what needed them. */
  offer(again = this.#refresh): void {
    if (this.loaded || (this.#waiting.size > 0 && !this.#coming)) return;
    this.#waiting.add(again);
    this.#coming ??= this.load().then(() => {
      for (const each of this.#waiting) if (this.#view) each();
      this.#coming = undefined;
    });
  }

  close(): void {
    this.#view = undefined;
    this.loaded?.close();
  }

  render(view: View): void {
    this.#view = view;
    if (needsThem(view) || view.wantsDeferred) this.offer();
    if (this.loaded) this.loaded.render(view);
    else this.#host.plot.shown = this.#lacks(['plot']) && !this.#failure[0];
  }

  #lacks(attributes: string[]): boolean {
    return !this.loaded && attributes.some((name) => this.#host.figure.hasAttribute(name));
  }
}
