// How prose refers to a figure. The builder checks these and the page's script carries them out.

import type { Settings } from '../element/attributes.ts';
import type { Reading } from '../element/reading.ts';

/** What `{{…}}` shows. */
export interface LiveValue {
  name: string;
  component?: number;
  decimals?: number;
  /** If the shader has several. Another's variable of the same name must not stand in. */
  pass?: string;
}

/** What a link to a figure does. */
export interface Action {
  /** It builds on what the reader has done. Otherwise it first returns to the starting state. */
  keep?: boolean;
  pass?: string;
  /** Settings with which any buffers are first run again, from frame 0. */
  fromStart?: Settings;
  uniforms: Record<string, number[]>;
  time?: number;
  play?: boolean;
  /** Null shows the result. */
  line?: string | null;
  pixel?: [number, number];
  /** The variable that it checks or shows. */
  subject?: LiveValue;
}

function rounded(value: number, decimals: number): string {
  const text = value.toFixed(decimals);
  // A value that is not zero never reads as zero.
  return Number(text) === 0 && value !== 0 ? value.toPrecision(1) : text;
}

type Read = Pick<Reading, 'value' | 'text' | 'standIn'>;

/** A reading as it stands in a sentence. */
export function liveText(reading: Read | null, live: LiveValue): string {
  return reading ? numbersText(reading, live) + (reading.standIn ? ' stand-in' : '') : '–';
}

function numbersText(reading: Read, { component, decimals }: LiveValue): string {
  const hasFields = reading.text.includes(':');
  if (hasFields && component === undefined && decimals === undefined)
    return `(${reading.text.replaceAll('-', '−')})`;
  const all =
    decimals === undefined
      ? reading.text
          .replaceAll(/\S+:|,/g, '')
          .trim()
          .split(/\s+/)
      : reading.value.map((value) => rounded(value, decimals));
  const shown = component === undefined ? all : all.slice(component, component + 1);
  const text = shown.join(', ').replaceAll('-', '−');
  return shown.length > 1 ? `(${text})` : text;
}
