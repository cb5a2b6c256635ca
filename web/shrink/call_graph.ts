// Decides which part of a module each function goes to: the first one that needs it.

import type { Part } from './parts.ts';

/**
 * In expressions. The optimiser merges functions that are alike under the name of one, so a smaller
 * function with a part's name may also stand for one that is needed earlier.
 */
const LEAST_OWN_SIZE = 40;

export interface CallGraph {
  callees: Map<string, string[]>;
  /** Of the functions that the module defines. */
  sizes: Map<string, number>;
  /** The functions that can start without a direct call: once for each export and each address. */
  entries: string[];
}

export function callGraphOf(listing: string): CallGraph {
  const [head = '', ...functions] = listing.split(/\n \(func /);
  const graph: CallGraph = { callees: new Map(), sizes: new Map(), entries: [] };
  for (const text of functions) {
    const name = /^\$(\S+)/.exec(text)?.[1] ?? '';
    const calls = [...text.matchAll(/\(call \$([^\s)]+)/g)];
    graph.callees.set(name, [...new Set(calls.map(([, callee = '']) => callee))]);
    graph.sizes.set(name, text.match(/^ +\((?!local )/gm)?.length ?? 0);
  }
  const named = head.match(/^ \((elem|export) .*/gm)?.join(' ') ?? '';
  graph.entries = [...named.matchAll(/\$([^\s)]+)/g)]
    .map(([, name = '']) => name)
    .filter((name) => graph.sizes.has(name));
  return graph;
}

/** All that may run while the `missing` parts have not come. */
function neededWithout({ callees, sizes, entries }: CallGraph, missing: Part[]): Set<string> {
  const isSmall = (name: string) => (sizes.get(name) ?? 0) < LEAST_OWN_SIZE;
  const isMerged = (name: string) => entries.indexOf(name) !== entries.lastIndexOf(name);
  const isAwaited = (name: string) =>
    missing.some(({ owns, tagged }) => tagged?.test(name) || (owns.test(name) && !isSmall(name)));
  const hasIdleAddress = (name: string) =>
    missing.some(({ mentions }) => mentions.test(name)) && !(isSmall(name) && isMerged(name));

  const needed = new Set(entries.filter((name) => !isAwaited(name) && !hasIdleAddress(name)));
  for (const name of needed) {
    for (const callee of callees.get(name) ?? []) if (!isAwaited(callee)) needed.add(callee);
  }
  return needed;
}

/** The functions of each part. Those that are in none stay in the module. */
export function functionsOfParts(graph: CallGraph, parts: Part[]): string[][] {
  return parts.map((_, index) => {
    const before = neededWithout(graph, parts.slice(index));
    const after = neededWithout(graph, parts.slice(index + 1));
    return [...after].filter((name) => !before.has(name) && graph.sizes.has(name));
  });
}
