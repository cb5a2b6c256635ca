// Compiles CSS for the oldest browsers, and refuses what cannot be compiled away.

import { type CssNode, parse, walk } from '@eslint/css-tree';
import { browserslistToTargets, transform } from 'lightningcss';

import { findFeature, type Gap, gapsIn, OLDEST_BROWSERS } from './support.ts';

/** A browser that lacks one of these skips the declaration, and the page is only plainer. */
const REFINEMENTS = new Set([
  'break-after',
  'cursor',
  'field-sizing',
  'font-family',
  'font-size-adjust',
  'forced-color-adjust',
  'math-shift',
  'resize',
  'scrollbar-color',
  'scrollbar-width',
  'text-wrap',
]);

/** MDN files each function under the type of value that it makes, at any depth. */
function findFunction(name: string, parent = ['css', 'types']): string[] | undefined {
  const children = Object.keys(findFeature(parent) ?? {}).filter((key) => key !== '__compat');
  if (children.includes(name)) return [...parent, name];
  return children.map((child) => findFunction(name, [...parent, child])).find(Boolean);
}

function featureOf(node: CssNode, property: string | undefined): string[] | undefined {
  switch (node.type) {
    case 'Atrule':
      return ['css', 'at-rules', node.name];
    case 'Feature':
      return ['css', 'at-rules', node.kind, node.name];
    case 'NestingSelector':
      return ['css', 'selectors', 'nesting'];
    case 'PseudoClassSelector':
    case 'PseudoElementSelector':
      return ['css', 'selectors', node.name];
    case 'Declaration':
      return ['css', 'properties', node.property];
    case 'Identifier':
      return property ? ['css', 'properties', property, node.name] : undefined;
    case 'Dimension':
      return ['css', 'types', 'length', node.unit];
    case 'Function': {
      const path = findFunction(node.name);
      const first = node.children.first;
      const relative = first?.type === 'Identifier' && first.name === 'from';
      return path && relative ? [...path, 'relative_syntax'] : path;
    }
  }
}

/** Leaves alone what is under `@supports`, is meant for one engine, or has a prefixed twin. */
export function gapsInStyles(css: string): Gap[] {
  const features = new Map<string, string[]>();
  walk(parse(css, { parseCustomProperty: true }), function (node) {
    if (node.type === 'Atrule' && node.name === 'supports') return walk.skip;
    if (node.type === 'Declaration') {
      const isTwin = (other: CssNode) =>
        other.type === 'Declaration' && other.property === `-webkit-${node.property}`;
      if (REFINEMENTS.has(node.property) || this.block?.children.some(isTwin)) return walk.skip;
    }
    const path = featureOf(node, this.declaration?.property);
    if (path && !path.some((name) => name.startsWith('-'))) features.set(`${path}`, path);
  });
  return gapsIn([...features.values()]);
}

export function compileStyles(filename: string, code: Uint8Array): string {
  const targets = browserslistToTargets(OLDEST_BROWSERS);
  const css = `${transform({ filename, code, targets, minify: true }).code}`;
  const gaps = gapsInStyles(css);
  if (gaps.length > 0) throw new Error(gaps.map((gap) => `${filename}: ${gap.message}`).join('\n'));
  return css;
}
