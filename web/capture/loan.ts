// The page's context, for as long as a capture needs it. All that is changed through a Loan is put
// back, and the errors that are made meanwhile never reach the page.

import { GL, type Gl, type Ledger, type Methods } from './ledger.ts';

export class Loan {
  readonly ledger: Ledger;
  readonly gl: Gl;
  readonly #undoings: (() => void)[] = [];

  private constructor(ledger: Ledger) {
    this.ledger = ledger;
    this.gl = ledger.gl;
  }

  /** Loans may be nested. */
  static of<Result>(ledger: Ledger, work: (loan: Loan) => Result): Result {
    const loan = new Loan(ledger);
    const isOutermost = !ledger.isLent;
    ledger.isLent = true;
    if (isOutermost) for (const error of loan.takeErrors()) ledger.errors.add(error);
    try {
      return work(loan);
    } finally {
      for (const undo of loan.#undoings.reverse()) undo();
      if (isOutermost) {
        // Only one call reports that the context was lost.
        if (loan.takeErrors().includes(GL.CONTEXT_LOST_WEBGL))
          ledger.errors.add(GL.CONTEXT_LOST_WEBGL);
        ledger.isLent = false;
      }
    }
  }

  takeErrors(): number[] {
    const errors = [];
    for (let error; (error = this.gl.getError());) errors.push(error);
    return errors;
  }

  later(undo: () => void): void {
    this.#undoings.push(undo);
  }

  /** Calls `setter` with `values` now, and with what the `parameters` are now at the end. */
  set(parameters: number[], setter: (...values: never[]) => void, ...values: unknown[]): void {
    const before = parameters.flatMap((parameter) => {
      const value: unknown = this.gl.getParameter(parameter);
      return Symbol.iterator in Object(value) ? [...(value as unknown[])] : [value];
    });
    this.later(() => setter.apply(this.gl, before as never[]));
    setter.apply(this.gl, values as never[]);
  }

  /** Likewise for `setter(target, value)`. */
  setAt(parameter: number, setter: string, target: number, value: unknown): void {
    const methods = this.gl as unknown as Methods;
    this.set([parameter], (each) => methods[setter]?.(target, each), value);
  }

  /** Likewise for a setter of blending or of the colour mask. It leaves other outputs' alone. */
  setForFirstOutput(parameters: number[], setter: string, ...values: unknown[]): void {
    const indexed = this.ledger.extensions.oes_draw_buffers_indexed;
    const methods = this.gl as unknown as Methods;
    this.set(
      parameters,
      (...each) => (indexed ? indexed[`${setter}iOES`]?.(0, ...each) : methods[setter]?.(...each)),
      ...values,
    );
  }

  turn(feature: number, on: boolean): void {
    const indexed = feature === GL.BLEND && this.ledger.extensions.oes_draw_buffers_indexed;
    const setter = (wanted: boolean) => {
      const name = wanted ? 'enable' : 'disable';
      if (indexed) indexed[`${name}iOES`]?.(feature, 0);
      else this.gl[name](feature);
    };
    this.set([feature], setter, on);
  }

  /** For drawing and for reading, or else for reading alone. */
  bindFramebuffer(framebuffer: WebGLFramebuffer | null, onlyReads = false): void {
    const { isWebGl2 } = this.ledger;
    if (isWebGl2)
      this.setAt(GL.READ_FRAMEBUFFER_BINDING, 'bindFramebuffer', GL.READ_FRAMEBUFFER, framebuffer);
    const target = isWebGl2 ? GL.DRAW_FRAMEBUFFER : GL.FRAMEBUFFER;
    if (!onlyReads) this.setAt(GL.FRAMEBUFFER_BINDING, 'bindFramebuffer', target, framebuffer);
  }

  /** With a transform feedback under way, nothing else may be drawn. */
  pauseFeedback(): void {
    const { gl } = this;
    if (!this.ledger.isWebGl2 || !gl.getParameter(GL.TRANSFORM_FEEDBACK_ACTIVE)) return;
    if (gl.getParameter(GL.TRANSFORM_FEEDBACK_PAUSED)) return;
    gl.pauseTransformFeedback();
    this.later(() => gl.resumeTransformFeedback());
  }

  /** Whether the page is asking if anything is drawn, which a draw of ours would answer. */
  get isCounting(): boolean {
    const kinds = [GL.ANY_SAMPLES_PASSED, GL.ANY_SAMPLES_PASSED_CONSERVATIVE];
    return this.ledger.isWebGl2 && kinds.some((kind) => this.gl.getQuery(kind, GL.CURRENT_QUERY));
  }
}
