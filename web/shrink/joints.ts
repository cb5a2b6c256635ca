// Makes smaller what wasm-split adds to the core, so that the deferred part can join it. `build` is
// the name under which each imports from the other.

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

/**
 * Lends the core's functions through the end of its table, which takes half the bytes of exports. The
 * deferred part then imports each by its place there.
 */
export function lendThroughTable(core: string, deferred: string) {
  const size = Number(/^ \(table \S+ (\d+)/m.exec(core)?.[1]);
  const lent = /^ \(export "(%[^"]*)" \(func (\$[^ )]+)\)\)\n/gm;
  const exports = [...core.matchAll(lent)];
  const places = new Map(exports.map(([, name], index) => [name, size + index]));
  const grown = (listing: string) =>
    listing.replace(`${size} ${size} funcref`, `${size + places.size} `.repeat(2) + 'funcref');
  const entries = ` (elem $lent (i32.const ${size}) ${exports.map(([, , name]) => name).join(' ')})\n`;
  return {
    core: grown(core)
      .replace(lent, '')
      .replace(/^(?= \(export )/m, () => entries),
    deferred: grown(deferred).replace(
      /^( \(import "[^"]+" ")(%[^"]*)/gm,
      (_, start: string, name: string) => `${start}${places.get(name) ?? name}`,
    ),
  };
}
