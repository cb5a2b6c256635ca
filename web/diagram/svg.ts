import type { Drawing } from '../api/protocol.ts';
import { makeSvg } from '../element/dom.ts';
import { drawingMarkup } from './markup.ts';

type Ground = Parameters<typeof drawingMarkup>[2];

export function paint(svg: SVGElement, drawing: Drawing, ground: Ground): void {
  if (drawing.marks.length === 0) svg.replaceChildren();
  else svg.replaceChildren(drawingMarkup<SVGElement>(makeSvg, drawing, ground));
}
