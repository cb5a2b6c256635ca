// The part of subset-font that fonts.ts uses. The package has no types.

declare module 'subset-font' {
  export interface Options {
    keepFeatures: string[];
    variationAxes?: Record<string, number | { min: number; max: number }>;
  }
  /** In the format of `font`. */
  export default function subsetFont(font: Buffer, text: string, options: Options): Promise<Buffer>;
}
