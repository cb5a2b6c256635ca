// The results that the WGSL specification allows, from its section "Floating Point Accuracy" and
// its definitions of the built-in functions.

import { ANYTHING, exactly, Floats, hull, magnitude, negated, type Range } from './intervals.ts';

/** Takes each operand's components, and gives a range for each of the result's. */
export type Rule = (...operands: number[][]) => Range[];

const [ZERO, HALF, ONE] = [exactly(0), exactly(0.5), exactly(1)];

/** A scalar operand goes with every component. */
function eachComponent(rule: (...operands: Range[]) => Range): Rule {
  return (...operands) =>
    Array.from({ length: Math.max(...operands.map(({ length }) => length)) }, (_, at) =>
      rule(...operands.map((operand) => exactly(operand[at % operand.length]!))),
    );
}

const saturated = (x: Range) => hull(...x.map((end) => exactly(Math.min(Math.max(end, 0), 1))));

/** The functions that others inherit their accuracy from. */
function basicRules(f: Floats) {
  const inverseSqrt = (x: Range) => f.withinUlps(2, ...x.map((end) => end ** -0.5));
  const exponential = (exact: (x: number) => number) => (x: Range) =>
    f.withinUlps((f.isHalf ? 1 : 3) + 2 * magnitude(x), ...x.map(exact));
  const logarithm = (exact: (x: number) => number) => (x: Range) =>
    hull(
      ...x.map((end) =>
        end >= 0.5 && end <= 2
          ? f.within(f.isHalf ? 2 ** -7 : 2 ** -21, exact(end))
          : f.withinUlps(3, exact(end)),
      ),
    );
  const wave = (exact: (x: number) => number) => (x: Range) =>
    magnitude(x) > Math.PI ? ANYTHING : f.within(f.isHalf ? 2 ** -7 : 2 ** -11, exact(x[0]));
  const angle = (...values: number[]) => f.withinUlps(f.isHalf ? 5 : 4096, ...values);
  return {
    inverseSqrt,
    sqrt: (x: Range) => f.over(ONE, inverseSqrt(x)),
    exp: exponential(Math.exp),
    exp2: exponential((x) => 2 ** x),
    log: logarithm(Math.log),
    log2: logarithm(Math.log2),
    sin: wave(Math.sin),
    cos: wave(Math.cos),
    atan: (x: Range) => angle(...x.map(Math.atan)),
    atan2: (y: Range, x: Range) =>
      f.divides(x) && magnitude(y) >= f.leastNormal && magnitude(y) < Infinity
        ? angle(...y.flatMap((up) => x.map((across) => Math.atan2(up, across))))
        : ANYTHING,
  };
}

function componentRules(f: Floats): Record<string, (...operands: Range[]) => Range> {
  const basic = basicRules(f);
  const { sqrt, exp, exp2, log, log2, sin, cos, atan2 } = basic;
  const sinh = (x: Range) => f.times(f.minus(exp(x), exp(negated(x))), HALF);
  const cosh = (x: Range) => f.times(f.sum(exp(x), exp(negated(x))), HALF);
  const otherSide = (x: Range) => sqrt(f.minus(ONE, f.times(x, x)));
  return {
    ...basic,
    sinh,
    cosh,
    rounded: (x) => f.rounded(...x),
    '+': (x, y) => f.sum(x, y),
    '-': (x, y) => f.minus(x, y),
    '*': (x, y) => f.times(x, y),
    '/': (x, y) => f.over(x, y),
    '%': (x, y) => f.minus(x, f.times(y, f.rounded(...f.over(x, y).map(Math.trunc)))),
    acos: (x) =>
      hull(atan2(otherSide(x), x), f.within(f.isHalf ? 3.91e-3 : 6.77e-5, Math.acos(x[0]))),
    asin: (x) =>
      hull(atan2(x, otherSide(x)), f.within(f.isHalf ? 3.91e-3 : 6.81e-5, Math.asin(x[0]))),
    acosh: (x) => log(f.sum(x, sqrt(f.minus(f.times(x, x), ONE)))),
    asinh: (x) => log(f.sum(x, sqrt(f.sum(f.times(x, x), ONE)))),
    atanh: (x) => f.times(log(f.over(f.sum(ONE, x), f.minus(ONE, x))), HALF),
    tan: (x) => f.over(sin(x), cos(x)),
    tanh: (x) => hull(f.over(sinh(x), cosh(x)), f.within(1e-5, Math.tanh(x[0]))),
    degrees: (x) => f.times(x, f.rounded(180 / Math.PI)),
    radians: (x) => f.times(x, f.rounded(Math.PI / 180)),
    fract: (x) => f.minus(x, exactly(Math.floor(x[0]))),
    fma: (x, y, z) => f.sum(f.times(x, y), z),
    pow: (x, y) => exp2(f.times(y, log2(x))),
    ldexp: ([x], [exponent]) => {
      const bias = 1 - Math.log2(f.leastNormal);
      if (exponent > bias + 1) return ANYTHING;
      return hull(f.rounded(x * 2 ** exponent), ...(exponent + bias <= 0 ? [ZERO] : []));
    },
    // With its bounds reversed, it may be the median of the three.
    clamp: ([x], [low], [high]) =>
      hull(
        exactly(Math.min(Math.max(x, low), high)),
        exactly([x, low, high].sort((a, b) => a - b)[1]!),
      ),
    mix: (x, y, z) =>
      hull(f.sum(f.times(x, f.minus(ONE, z)), f.times(y, z)), f.sum(x, f.times(z, f.minus(y, x)))),
    smoothstep: (low, high, x) => {
      const share = f.over(f.minus(x, low), f.minus(high, low));
      if (share === ANYTHING) return ANYTHING;
      const t = saturated(share);
      return f.times(f.times(t, t), f.minus(exactly(3), f.times(exactly(2), t)));
    },
    quantizeToF16: (x) => new Floats(true).rounded(...x),
  };
}

function vectorRules(f: Floats): Record<string, Rule> {
  const { sqrt } = basicRules(f);
  const dot = (a: Range[], b: Range[]) => f.sum(...a.map((x, at) => f.times(x, b[at]!)));
  const length = (v: Range[]) => sqrt(dot(v, v));
  return {
    dot: (a, b) => [dot(a.map(exactly), b.map(exactly))],
    length: (v) => [length(v.map(exactly))],
    distance: (a, b) => [length(a.map((x, at) => f.rounded(x - b[at]!)))],
    normalize: (v) => v.map((x) => f.over(exactly(x), length(v.map(exactly)))),
    refract: (incident, normal, [given]) => {
      const ratio = exactly(given!);
      const cosine = dot(normal.map(exactly), incident.map(exactly));
      const k = f.minus(ONE, f.times(f.times(ratio, ratio), f.minus(ONE, f.times(cosine, cosine))));
      const bend = f.sum(f.times(ratio, cosine), sqrt(k));
      return incident.map((x, at) =>
        k[1] < 0 ? ZERO : f.minus(f.times(ratio, exactly(x)), f.times(bend, exactly(normal[at]!))),
      );
    },
  };
}

/** The fields of each word, lowest first. */
function fieldsOf(words: number[], width: number, isSigned: boolean): number[] {
  return words.flatMap((word) =>
    Array.from({ length: 32 / width }, (_, at) => {
      const atTop = word << (32 - width * (at + 1));
      return isSigned ? atTop >> (32 - width) : atTop >>> (32 - width);
    }),
  );
}

function halfOf(bits: number): number {
  const exponent = (bits >> 10) & 31;
  if (exponent === 31) return NaN;
  const size = ((bits & 1023) + (exponent > 0 ? 1024 : 0)) * 2 ** (Math.max(exponent, 1) - 25);
  return bits & 0x8000 ? -size : size;
}

function bitRules(f: Floats): Record<string, Rule> {
  const rules: Record<string, Rule> = {
    // A subnormal may become zero, and a float that is not finite may become anything.
    normal: (words) =>
      [...new Float32Array(Int32Array.from(words).buffer)].map((x) => f.rounded(x)),
    unpack2x16float: (words) =>
      fieldsOf(words, 16, false).map((bits) => new Floats(true).rounded(halfOf(bits))),
  };
  for (const [shape, width] of Object.entries({ '4x8': 8, '2x16': 16 })) {
    for (const isSigned of [false, true]) {
      const name = `${shape}${isSigned ? 's' : 'u'}norm`;
      const scale = 2 ** (isSigned ? width - 1 : width) - 1;
      rules[`unpack${name}`] = (words) =>
        fieldsOf(words, width, isSigned).map((x) => f.withinUlps(3, Math.max(x / scale, -1)));
      rules[`pack${name}`] = (v) => {
        const fields = v.map((x) => {
          const clamped = exactly(Math.min(Math.max(x, isSigned ? -1 : 0), 1));
          return f.sum(HALF, f.times(exactly(scale), clamped)).map(Math.floor);
        });
        if (fields.some(([low, high]) => low !== high)) return [ANYTHING];
        const mask = 2 ** width - 1;
        return [exactly(fields.reduce((sum, [x], at) => sum + (x! & mask) * 2 ** (width * at), 0))];
      };
    }
  }
  return rules;
}

export function accuracyRules(f: Floats): Record<string, Rule> {
  const byComponent = Object.entries(componentRules(f));
  return {
    ...Object.fromEntries(byComponent.map(([name, rule]) => [name, eachComponent(rule)])),
    ...vectorRules(f),
    ...bitRules(f),
  };
}
