// Steps a literal up or down, and keeps it a literal of its own type.

export interface Literal {
  /** Where it starts in the line: at its sign, if the sign is its own. */
  start: number;
  isWhole: boolean;
  /** Its text after some steps of its last decimal place. */
  after(steps: number): string;
}

const DECIMAL = /^(\d*)(?:\.(\d*))?([eE][-+]?\d+)?([uUfF]?)$/;

/** `before` is the line up to the number. Null for octal, hexadecimal and `#version`. */
export function literalOf(before: string, text: string): Literal | null {
  const [, whole, fraction, exponent = '', suffix = ''] = DECIMAL.exec(text) ?? [];
  const isWhole = fraction === undefined && !exponent;
  if (whole === undefined || (isWhole && /^0\d/.test(whole)) || /#\s*version/.test(before))
    return null;

  const negative = /(^|[-+*/=<>(,?:[]|\breturn)\s*-$/.test(before);
  const start = before.length - Number(negative);
  const value = Number(`${negative ? '-' : ''}${whole}.${fraction ?? ''}0`);
  const leastPlaces = Math.abs(value) < 10 && !exponent ? 2 : 1;
  const places = isWhole ? 0 : Math.min(9, Math.max(fraction?.length ?? 0, leastPlaces));
  // Two signs in a row would be a decrement.
  const gap = before[start - 1] === '-' ? ' ' : '';
  return {
    start,
    isWhole,
    after(steps) {
      const units = Math.round(value * 10 ** places) + steps;
      const kept = /u/i.test(suffix) ? Math.max(0, units) : units;
      return `${kept < 0 ? gap : ''}${(kept / 10 ** places).toFixed(places)}${exponent}${suffix}`;
    },
  };
}
