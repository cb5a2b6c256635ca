// The measures of a line of code, which the listing, the editor and a still all keep to.

/** The values' column fits a line's values up to this many characters; past it they wrap. */
export const WIDEST_VALUES = 33;

const DEEPEST_HANG = 12;

/** A wrapped line hangs under its own indentation. This is how far, as a CSS length. */
export function hangOf(line: string): string {
  const indent = /^[ \t]*/.exec(line)?.[0].replaceAll('\t', '    ').length ?? 0;
  return `${Math.min(indent, DEEPEST_HANG) + 2}ch`;
}
