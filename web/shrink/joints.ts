// Makes smaller what wasm-split adds to a module, so that its parts can join it. `build` is the name
// under which they import from each other.

/** wasm-split imports a stand-in for each function that it moved, and one for each type will do. */
export function withFewerStandIns(listing: string, build: string): string {
  const byType = new Map<string, string>();
  const replaced = new Map<string, string>();
  const standIn = new RegExp(`^ \\(import "${build}" "\\d+" \\(func (\\$[^ )]+)(.*)\n`, 'gm');
  return listing
    .replace(standIn, (line, name: string, type: string) => {
      const first = byType.get(type);
      if (first) replaced.set(name, first);
      else byType.set(type, name);
      return first ? '' : line;
    })
    .replace(/^ \(elem .*/gm, (line) =>
      line.replace(/\$[^ )]+/g, (name) => replaced.get(name) ?? name),
    );
}

/** wasm-split exports what a part calls, and `lendThroughTable` does better. */
export function withoutLentExports(listing: string): string {
  return listing.replace(/^ \(export "%[^"]*" \(func .*\n/gm, '');
}

/**
 * Each part lends its functions to later ones through the end of the table, which takes half the
 * bytes of exports. Those then import each by its place there.
 */
export function lendThroughTable(listings: string[]): string[] {
  const borrowed = /^( \(import "[^"]+" ")%[^"]*(" \(func (\$[^ )]+))/gm;
  const wanted = new Set(
    listings.flatMap((listing) => [...listing.matchAll(borrowed)].map(([, , , name]) => name)),
  );
  const size = Number(/^ \(table \S+ (\d+)/m.exec(listings[0] ?? '')?.[1]);
  const places = new Map<string, number>();
  const lending = listings.map((listing) => {
    const start = size + places.size;
    const lent = [...listing.matchAll(/^ (?:\(import .*)?\(func (\$[^\s)]+)/gm)]
      .map(([, name = '']) => name)
      .filter((name) => wanted.delete(name));
    for (const name of lent) places.set(name, size + places.size);
    if (lent.length === 0) return listing;
    const entries = ` (elem $lent (i32.const ${start}) ${lent.join(' ')})\n`;
    return listing.replace(/^(?= \((export|func) )/m, () => entries);
  });
  return lending.map((listing) =>
    listing
      .replace(/\d+ \d+ funcref/, `${size + places.size} `.repeat(2) + 'funcref')
      .replace(borrowed, (_, start, end, name: string) => `${start}${places.get(name)}${end}`),
  );
}
