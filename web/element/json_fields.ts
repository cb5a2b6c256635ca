/** The core's `JsonFields` go no deeper. */
const DEEPEST = 8;

function flatten(value: unknown, path: string, depth: number): string[] {
  if (typeof value !== 'object') return [path, String(value)];
  const children = value && depth < DEEPEST ? Object.entries(value) : [];
  return [path, ''].concat(
    children.flatMap(([key, child]) => flatten(child, `${path}/${key}`, depth + 1)),
  );
}

/**
 * Each path in some JSON and its text, in turn; nothing if it is not JSON. Parsing here keeps a
 * second parser out of the download.
 */
export function jsonFields(text: string): string[] {
  try {
    // To `trimStart`, a byte-order mark is white space.
    return flatten(JSON.parse(text.trimStart()), '', 0);
  } catch {
    return [];
  }
}
