// Shows a Drawing. Most of one stays the same as the pointer moves, so its elements are kept, and
// only what differs is written: new ones would each have to be styled and laid out.

import type { Drawing } from '../api/protocol.ts';
import { makeSvg } from '../element/dom.ts';
import { drawingMarkup } from './markup.ts';

type Ground = Parameters<typeof drawingMarkup>[2];

interface Wanted {
  tag: string;
  attributes: Record<string, string | number>;
  children: (Wanted | string)[];
}

/** What each element was last made to be. */
const shown = new WeakMap<Node, Wanted | string>();

/** Only a change of values is written in place, and a style or a variable is no mere value. */
function isSameKind(before: Wanted | string | undefined, wanted: Wanted): before is Wanted {
  return (
    typeof before === 'object' &&
    before.tag === wanted.tag &&
    before.attributes.style === wanted.attributes.style &&
    before.attributes['data-variable'] === wanted.attributes['data-variable'] &&
    `${Object.keys(before.attributes)}` === `${Object.keys(wanted.attributes)}`
  );
}

function updated(node: Node | undefined, wanted: Wanted | string): Node {
  const before = node && shown.get(node);
  if (typeof wanted === 'string') return node && before === wanted ? node : new Text(wanted);
  const keeps = node instanceof SVGElement && isSameKind(before, wanted);
  const element = keeps ? node : makeSvg(wanted.tag, wanted.attributes);
  for (const [name, value] of Object.entries(wanted.attributes)) {
    if (keeps && before.attributes[name] !== value) element.setAttribute(name, `${value}`);
  }
  fill(element, wanted.children);
  return element;
}

function fill(parent: SVGElement, children: (Wanted | string)[]): void {
  const old = [...parent.childNodes];
  for (const [index, wanted] of children.entries()) {
    const node = updated(old[index], wanted);
    shown.set(node, wanted);
    if (!old[index]) parent.append(node);
    else if (node !== old[index]) old[index].replaceWith(node);
  }
  for (const spare of old.slice(children.length)) spare.remove();
}

export function paint(svg: SVGElement, drawing: Drawing, ground: Ground): void {
  const want = (
    tag: string,
    attributes: Wanted['attributes'],
    ...children: Wanted['children']
  ) => ({ tag, attributes, children });
  fill(svg, drawing.marks.length > 0 ? [drawingMarkup<Wanted>(want, drawing, ground)] : []);
}
