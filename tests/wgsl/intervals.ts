// Arithmetic on ranges of floats, with the errors that the WGSL specification allows each step. A
// result that may overflow can be anything, and one that may be subnormal can be zero.

export type Range = readonly [low: number, high: number];

export const ANYTHING: Range = [-Infinity, Infinity];

export const exactly = (x: number): Range => [x, x];
export const hull = (...ranges: Range[]): Range => [
  Math.min(...ranges.map(([low]) => low)),
  Math.max(...ranges.map(([, high]) => high)),
];
export const magnitude = ([low, high]: Range) => Math.max(-low, high);
export const negated = ([low, high]: Range): Range => [-high, -low];

export class Floats {
  readonly isHalf: boolean;
  readonly leastNormal: number;
  readonly largest: number;

  constructor(isHalf: boolean) {
    this.isHalf = isHalf;
    this.leastNormal = isHalf ? 2 ** -14 : 2 ** -126;
    this.largest = isHalf ? 65504 : (2 - 2 ** -23) * 2 ** 127;
  }

  /** The distance between the floats on either side of x. */
  ulp(x: number): number {
    const exponent = Math.floor(Math.log2(Math.max(Math.abs(x), this.leastNormal)));
    return 2 ** (exponent - (this.isHalf ? 10 : 23));
  }

  nearest(x: number): number {
    return Math.round(x / this.ulp(x)) * this.ulp(x);
  }

  /** "Correctly rounded" allows the float on either side. */
  rounded(...values: number[]): Range {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    if (!(magnitude([low, high]) <= this.largest)) return ANYTHING;
    const range: Range = [
      Math.floor(low / this.ulp(low)) * this.ulp(low),
      Math.ceil(high / this.ulp(high)) * this.ulp(high),
    ];
    return low < this.leastNormal && high > -this.leastNormal ? hull(range, [0, 0]) : range;
  }

  within(error: number, ...values: number[]): Range {
    return this.rounded(...values.flatMap((x) => [x - error, x + error]));
  }

  withinUlps(ulps: number, ...values: number[]): Range {
    return this.within(ulps * this.ulp(Math.max(...values.map(Math.abs))), ...values);
  }

  /** In any order. */
  sum(...terms: Range[]): Range {
    const total = (part: (term: Range) => number) => terms.reduce((a, b) => a + part(b), 0);
    if (terms.length <= 2)
      return this.rounded(
        total(([low]) => low),
        total(([, high]) => high),
      );
    if (total(magnitude) > this.largest) return ANYTHING;
    const error = (terms.length - 2) * this.ulp(total(magnitude));
    return this.rounded(total(([low]) => low) - error, total(([, high]) => high) + error);
  }

  minus(a: Range, b: Range): Range {
    return this.sum(a, negated(b));
  }

  times(a: Range, b: Range): Range {
    return this.rounded(...a.flatMap((x) => b.map((y) => x * y)));
  }

  /** Whether a divisor is in the range for which there is a bound. */
  divides([low, high]: Range): boolean {
    const least = low > 0 ? low : -high;
    return least >= this.leastNormal && magnitude([low, high]) <= 1 / this.leastNormal;
  }

  over(a: Range, b: Range): Range {
    if (!this.divides(b)) return ANYTHING;
    return this.withinUlps(2.5, ...a.flatMap((x) => b.map((y) => x / y)));
  }
}
