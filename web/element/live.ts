// A figure while it is in a page: its session in the core, kept in step with its panes.

import type { Demand } from '../api/client.ts';
import {
  type FigureRequests,
  type MissingNames,
  type PlacedDiagnostic,
  SETTING_NAMES,
  type View,
} from '../api/protocol.ts';
import { ATTRIBUTES, pageAttributeProblem, type Settings } from './attributes.ts';
import { type Bundle, type Decoded, loadBundle } from './bundle.ts';
import { putPicture } from './dom.ts';
import type { Session } from './engine.ts';
import type { Animated, Page } from './page.ts';
import type { Act } from './pane.ts';
import type { Panes } from './panes.ts';
import { forScripts, numberOf } from './reading.ts';

/** A probe that takes longer goes on in later frames. */
const POINTING_BUDGET_SECONDS = 0.006;
/** Values that keep changing are written only beside the lines in sight, until they rest this long. */
const VALUES_REST_MS = 120;
/** `settled` does not wait longer for a heavy shader. */
const LONGEST_WAIT_MS = 3000;

export function coreSettingsOf(host: HTMLElement): Settings {
  const present = SETTING_NAMES.filter((name) => host.hasAttribute(name));
  return Object.fromEntries(present.map((name) => [name, host.getAttribute(name) ?? '']));
}

export class LiveFigure implements Animated {
  readonly page: Page;
  readonly session: Session;
  view: View;
  diagnostics: PlacedDiagnostic[] = [];
  /** The GLSL that the core was last asked to translate, and why it could not. */
  translatedFrom: Bundle | undefined;
  untranslated: string | undefined;
  readonly #host: HTMLElement;
  readonly #panes: Panes;
  readonly #stop = new AbortController();
  #bundle: Bundle<Decoded> | undefined;
  /** The last one whose images went to the core, even if its text was postponed. */
  #sent: Bundle<Decoded> | undefined;
  #visible = false;
  #held = false;
  /** The frame that the core was last asked to draw. */
  #drawing: number | undefined;
  #waiting: (() => void)[] = [];
  #pointedAt = -Infinity;
  /** The timer that will bring the lines out of sight up to date. */
  #catchUp: ReturnType<typeof setTimeout> | undefined;

  constructor(page: Page, host: HTMLElement, panes: Panes) {
    this.page = page;
    this.#host = host;
    this.#panes = panes;
    const { stage } = panes;
    this.session = page.engine.open(page.screenFor(stage.picture, () => stage.notePicture()));
    page.figures.add(this);
    const settings = coreSettingsOf(host);
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) settings.paused = '';
    for (const [name, text] of Object.entries(settings))
      this.session.call('setAttribute', { name, text });
    this.view = this.session.call('view', {});
    this.#observe();
  }

  close(): void {
    this.#stop.abort();
    this.page.remove(this);
    this.session.close();
    this.#release();
  }

  get hasText(): boolean {
    return !!this.#bundle;
  }

  /** Shows nothing new if it is `postponed`, until the core has the parts that it takes to read it. */
  load(bundle: Bundle<Decoded>): MissingNames {
    const missing = loadBundle(this.session, bundle, this.#sent);
    this.#sent = bundle;
    if (missing.postponed) return missing;
    const first = !this.#bundle;
    this.#bundle = bundle;
    this.findProblems();
    if (first) {
      // The code sets the picture's size, which the first values must be of.
      this.#render(true);
      this.measure();
    }
    this.refresh();
    this.#emit('sourcechange', { diagnostics: this.diagnostics });
    return missing;
  }

  /** Present while the frame that was asked for has yet to be shown, however long that takes. */
  get arrival(): Promise<void> | undefined {
    const { frames, probe, progress } = this.view;
    // A near frame is run at once, and its picture has no progress until the next animation frame.
    const undrawn = this.#visible && !document.hidden && frames?.frame !== this.#drawing;
    return frames && (probe.stale || progress < 1 || undrawn) ? this.settled(true) : undefined;
  }

  /** Resolves once the values, and the picture if it can be seen, are up to date. */
  settled(patient = false): Promise<void> {
    const { top, bottom, height } = this.#host.getBoundingClientRect();
    this.#visible = height > 0 && top < innerHeight && bottom > 0;
    if ((document.hidden && !patient) || this.#stop.signal.aborted) return Promise.resolve();
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      if (!patient) setTimeout(resolve, LONGEST_WAIT_MS);
      this.wake();
    });
  }

  readonly act: Act = (name, ...request) => {
    this.#pointedAt = name === 'pointer' ? performance.now() : -Infinity;
    return this.#shown(this.session.call(name, ...request));
  };

  /** Like `act`, for a script's arguments: it throws a RangeError that says what is wrong. */
  readonly insist: Demand<FigureRequests> = (name, ...request) => {
    this.#pointedAt = -Infinity;
    try {
      return this.#shown(this.session.demand(name, ...request));
    } catch (error) {
      throw forScripts(error);
    }
  };

  /** Shows what a request has changed, here and in linked figures. */
  #shown<Reply>(reply: Reply): Reply {
    this.refresh();
    for (const follower of this.#linked()) {
      follower.session.follow(this.session);
      follower.refresh();
    }
    return reply;
  }

  refresh(): void {
    this.#updateValues(POINTING_BUDGET_SECONDS);
    this.wake();
  }

  /** Returns whether there is more to do. */
  #updateValues(budgetSeconds: number): boolean {
    const busy = this.session.call('updateValues', { budgetSeconds, drawsNothing: this.#waits });
    this.#render();
    return busy;
  }

  get #waits(): boolean {
    return this.#held || !!(this.view.frames && this.#panes.diagrams.coming);
  }

  /** A held figure goes on probing, and draws nothing. */
  hold(held: boolean): void {
    this.#held = held;
    this.wake();
  }

  wake(): void {
    const wanted = this.#visible || this.view.probe.stale || this.#waiting.length > 0;
    if (wanted && !this.#stop.signal.aborted) this.page.schedule(this);
  }

  frame(seconds: number, budgetSeconds: number): boolean {
    if (!this.#visible || this.#waits) {
      const busy = this.#updateValues(budgetSeconds);
      if (!busy) this.#release();
      return busy;
    }
    // Of linked figures, the first one in sight keeps the time for all.
    const group = this.#linked(true);
    const leader = group.find((figure) => figure.#visible && figure.view.hasClock) ?? this;
    const busy = this.session.call('update', {
      seconds: leader === this ? seconds : 0,
      budgetSeconds,
    });
    const moved = this.view.time;
    this.#render();
    this.#drawing = this.view.frames?.frame;
    if (leader === this && (this.view.time !== moved || this.view.controls)) {
      for (const follower of this.#linked()) {
        follower.session.follow(this.session);
        follower.wake();
      }
    }
    if (!busy || (this.view.progress === 1 && !this.view.probe.stale)) this.#release();
    return busy;
  }

  /** Tells the core the stage's size. */
  measure(): void {
    this.session.call('resize', this.#panes.stage.measure());
  }

  findProblems(): void {
    const problems = this.#panes.edited
      ? []
      : this.session.call('problems').map(({ message }) => message);
    for (const name of ATTRIBUTES) {
      const text = this.#host.getAttribute(name);
      const problem = text !== null && pageAttributeProblem(name, text);
      if (problem) problems.push(problem);
    }
    if (this.untranslated) problems.push(`This stays in GLSL: ${this.untranslated}.`);
    this.#panes.problems = problems;
  }

  #linked(withThis = false): LiveFigure[] {
    const link = this.#host.getAttribute('link');
    if (!link) return [];
    return [...this.page.figures].filter(
      (figure): figure is LiveFigure =>
        figure instanceof LiveFigure &&
        (withThis || figure !== this) &&
        figure.#host.getAttribute('link') === link,
    );
  }

  #release(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  #emit(type: string, detail: object): void {
    this.#host.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  /** Whether the values will soon be others again. */
  get #changing(): boolean {
    const { playing, hasClock } = this.view;
    return (playing && hasClock) || performance.now() - this.#pointedAt < VALUES_REST_MS;
  }

  #render(quietly = false, inSightOnly = !quietly && this.#changing): void {
    if (!this.#bundle || this.#stop.signal.aborted) return;
    const before = this.view;
    const only = inSightOnly ? this.#panes.code.linesInSight() : undefined;
    const view = (this.view = this.session.call('view', { known: before.revisions, only }));
    if (view.values) {
      clearTimeout(this.#catchUp);
      this.#catchUp = only && setTimeout(() => this.#showValuesAgain(false), VALUES_REST_MS);
    }
    const overlay = view.inspection?.overlay;
    if (overlay !== undefined && overlay !== before.inspection?.overlay)
      putPicture(this.#panes.tools.tint, this.session.demand('overlay'));
    // Giving a sampler an image answers the note that it has none.
    const diagnosed = view.listing || view.samplers?.length;
    if (diagnosed) this.diagnostics = this.session.call('diagnostics');
    this.#panes.render(view);
    const file = view.passes.find(({ name }) => name === view.pass)?.file ?? this.#bundle.main;
    if (diagnosed) this.#panes.code.showDiagnostics(this.diagnostics, file);
    if (view.listing) this.#panes.fitListing(view.pass !== before.pass);
    if (quietly) return;
    const line = view.chosen?.line ?? null;
    if (line !== (before.chosen?.line ?? null)) this.#emit('linechange', { line });
    if (view.controls) this.#emit('uniformchange', {});
    const probed = view.values?.probed;
    if (probed) {
      this.#emit('probe', {
        ...probed,
        color: probed.color.map(numberOf),
        pinned: view.probe.pinned,
      });
    }
  }

  #showValuesAgain(inSightOnly: boolean): void {
    this.view.revisions.values = 0;
    this.#render(true, inSightOnly);
  }

  #observe(): void {
    const { signal } = this.#stop;
    const resized = () => {
      this.measure();
      this.refresh();
    };
    const sizes = new ResizeObserver((entries) => {
      if (entries.some(({ target }) => target === this.#panes.ruler)) this.#panes.layOut();
      resized();
    });
    sizes.observe(this.#panes.ruler);
    sizes.observe(this.#panes.stage.element);
    const sight = new IntersectionObserver((entries) => {
      this.#visible = entries.at(-1)?.isIntersecting ?? false;
      this.wake();
    });
    sight.observe(this.#host);
    const scrolled = () => (this.#catchUp || this.view.probe.stale) && this.#showValuesAgain(true);
    for (const each of [window, this.#panes.root])
      each.addEventListener('scroll', scrolled, { signal, capture: true });
    signal.addEventListener('abort', () => [sizes, sight].forEach((each) => each.disconnect()));

    // Moving to another screen changes the ratio and no size.
    const watchRatio = () => {
      const changed = () => {
        resized();
        watchRatio();
      };
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', changed, {
        signal,
        once: true,
      });
    };
    watchRatio();
    document.fonts.addEventListener('loadingdone', () => this.#panes.fitListing(), { signal });

    // A link in the prose may have chosen the line, and left the focus outside.
    const escape = (event: KeyboardEvent) => {
      const target = event.composedPath()[0] as HTMLElement;
      if (event.key !== 'Escape' || event.defaultPrevented || target.isContentEditable) return;
      if (this.#visible && this.view.chosen) this.act('chooseLine', {});
    };
    addEventListener('keydown', escape, { signal });
  }
}
