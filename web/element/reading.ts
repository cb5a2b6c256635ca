// Values for scripts, as opposed to the figure's own panes.

import { RequestFailed } from '../api/client.ts';
import type { AnyNumber, ProbeReport, StoppedPixel } from '../api/protocol.ts';
import type { Settings } from './attributes.ts';
import { type Bundle, type Decoded, loadBundle, type Picture } from './bundle.ts';
import { type Engine, flipRows, type Session } from './engine.ts';

export interface Reading {
  type: string;
  /** Flat and column-major, with booleans as 0 or 1. */
  value: number[];
  text: string;
  /** A CSS colour, if the value is a colour. */
  color: string | null;
  /** Present for an input that nothing feeds. */
  standIn?: true;
}

export function numberOf(number: AnyNumber): number {
  return typeof number === 'number'
    ? number
    : { nan: NaN, inf: Infinity, '-inf': -Infinity }[number];
}

export function cssColor([red = 0, green = 0, blue = 0, alpha = 1]: number[]): string {
  const bytes = [red, green, blue].map((channel) => Math.round(255 * channel));
  return `rgb(${bytes.join(' ')} / ${alpha.toFixed(3)})`;
}

export function readVariable(session: Session, name: string, line?: number): Reading | null {
  const read = session.call('read', { name, line });
  if (!read) return null;
  const { text, swatch, standIn } = read.shown;
  return {
    type: read.type,
    value: read.value.map(numberOf),
    text: text.trim().replace(/ +/g, ' '),
    color: swatch ? cssColor(swatch) : null,
    ...(standIn && { standIn: true }),
  };
}

function errorIn(session: Session): Error {
  const error = session.call('diagnostics').find(({ severity }) => severity === 'error');
  return new Error(error?.text.trimEnd() ?? 'there is no shader');
}

/** To a script, what the core does not find or cannot use is an argument out of range. */
export function forScripts(error: unknown): unknown {
  return error instanceof RequestFailed ? new RangeError(error.message) : error;
}

export function probePixel(session: Session, x: number, y: number): ProbeReport {
  if (!Number.isInteger(x) || !Number.isInteger(y)) {
    throw new RangeError(`a pixel is two whole numbers, not ${x}, ${y}`);
  }
  try {
    return session.demand('probe', { x, y });
  } catch (error) {
    throw error instanceof RequestFailed && error.kind === 'noShader'
      ? errorIn(session)
      : forScripts(error);
  }
}

/** A picture could not be drawn, because a pixel ran out of operations. */
export class Unfinished extends Error {
  /** Of the loop that it was in, if any. */
  readonly file: string | undefined;
  readonly line: number | undefined;
  /** The message without its place. */
  readonly reason: string;

  constructor({ pixel: { x, y }, file, line }: StoppedPixel) {
    const reason = `${line ? 'this loop may be endless: ' : ''}pixel ${x},${y} ran out of its budget of operations`;
    super(line ? `${file}:${line}: error: ${reason}` : reason);
    [this.file, this.line, this.reason] = [file, line, reason];
  }
}

/**
 * Draws on the CPU, a slice of about `budgetSeconds` at each step, and may throw Unfinished. Run it
 * to its end, or `return` from it.
 */
export function* renderSlices(
  engine: Engine,
  bundle: Bundle<Decoded>,
  settings: Settings,
  budgetSeconds: number,
): Generator<void, Picture> {
  let picture: Picture | undefined;
  const session = engine.open({
    put: (rgba, width, height) =>
      (picture = { width, height, rgba: flipRows(rgba, width, height) }),
  });
  try {
    for (const [name, text] of Object.entries({ ...settings, paused: '' })) {
      session.call('setAttribute', { name, text });
    }
    const lacking = loadBundle(session, bundle).needsWgsl ? 'wgsl' : 'diagrams';
    if (session.call('view', {}).broken) throw errorIn(session);
    const wrongSize = session.call('problems').find(({ name }) => name === 'size');
    if (wrongSize) throw new RangeError(wrongSize.message);
    for (;;) {
      const busy = session.call('update', { seconds: 0, budgetSeconds });
      if (picture) break;
      if (!busy) {
        const { stoppage, notices } = session.call('view', {});
        if (stoppage) throw new Unfinished(stoppage);
        throw new Error(notices[0]?.text ?? `this shader needs \`fragscope-${lacking}.js\``);
      }
      yield;
    }
    const { stoppage } = session.call('view', {});
    if (stoppage) throw new Unfinished(stoppage);
    return picture;
  } finally {
    session.close();
  }
}
