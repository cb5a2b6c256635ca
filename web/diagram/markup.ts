// A Drawing as SVG, said once for the live figure and for posters and stills. It takes no styles
// but `currentColor`, which style/drawing.css sets where a page has it.

import type { Drawing, DrawnLabel, DrawnMark, DrawnShape } from '../api/protocol.ts';

type Attributes = Record<string, string | number>;
export type SvgMaker<Made> = (
  tag: string,
  attributes: Attributes,
  ...children: (Made | string)[]
) => Made;

/** On a light page, and on a dark one or a picture. src/diagram/drawing.h says how many there are. */
const HUES = [
  ['#8f5200', '#ffc24b'],
  ['#0b5fb5', '#6cc4ff'],
  ['#b41c6b', '#ff8fc7'],
  ['#11702e', '#7ee08f'],
  ['#6a3cc2', '#c9a8ff'],
  ['#006c68', '#5fe3d8'],
  ['#b52a16', '#ff8a78'],
  ['#5c6600', '#dfe86a'],
];
const SHADE = '#0b0e14';
const FONT = 'ui-monospace, Menlo, Consolas, monospace';

const LOOKS: Record<DrawnShape['kind'], Attributes> = {
  line: { 'stroke-width': 2 },
  hairline: { 'stroke-width': 1.2 },
  dashed: { 'stroke-width': 1.4, 'stroke-dasharray': '4 5' },
  rule: { 'stroke-width': 1, class: 'rule' },
  area: { 'stroke-width': 1, fill: 'currentColor', 'fill-opacity': 0.2 },
  head: { 'stroke-width': 1, fill: 'currentColor' },
  dot: { fill: 'currentColor', stroke: SHADE, 'stroke-width': 1.5, class: 'dot' },
};

/** What an element takes, in a page with style/drawing.css, to have a variable's colour. */
export function hueStyle(hue: number): string {
  const [light, dark] = HUES[hue % HUES.length] ?? [];
  return `--on-light:${light};--on-dark:${dark}`;
}

function coloring({ variable, hue }: DrawnMark): Attributes {
  return {
    ...(variable && { 'data-variable': variable }),
    ...(hue !== undefined && { class: 'hued', style: hueStyle(hue), color: HUES[hue]?.[1] ?? '' }),
  };
}

function outlineOf({ kind, points }: DrawnShape): string {
  return `M${points.join('L')}${kind === 'area' || kind === 'head' ? 'Z' : ''}`;
}

function shapeMarkup<Made>(make: SvgMaker<Made>, shape: DrawnShape): Made {
  const [[cx, cy] = [0, 0]] = shape.points;
  return shape.kind === 'dot'
    ? make('circle', { cx, cy, r: 4.5, ...LOOKS.dot })
    : make('path', { d: outlineOf(shape), ...LOOKS[shape.kind] });
}

/** A dark edge under every line, so that it shows on a picture of any colour. */
function edgesMarkup<Made>(make: SvgMaker<Made>, { marks }: Drawing): Made[] {
  const shapes = marks.flatMap((mark) => mark.shapes);
  return (['line', 'hairline', 'dashed', 'rule', 'area', 'head'] as const).flatMap((kind) => {
    const d = shapes.filter((shape) => shape.kind === kind).map(outlineOf);
    const { 'stroke-width': width, 'stroke-dasharray': dashes = 'none' } = LOOKS[kind];
    const look = {
      stroke: SHADE,
      'stroke-opacity': kind === 'rule' ? 0.45 : 0.8,
      'stroke-dasharray': dashes,
    };
    return d.length > 0
      ? [
          make('path', {
            d: d.join(''),
            'stroke-width': Number(width) + (kind === 'hairline' ? 1.8 : 2.4),
            ...look,
          }),
        ]
      : [];
  });
}

function labelMarkup<Made>(make: SvgMaker<Made>, label: DrawnLabel): Made[] {
  const [[x, y], [width, height]] = [label.center, label.size];
  const size = label.minor ? 10 : 12;
  const box = { x: x - width / 2, y: y - height / 2, width, height, rx: 4 };
  return [
    make('rect', { ...box, fill: SHADE, 'fill-opacity': label.minor ? 0.7 : 0.86 }),
    make('text', { x, y: y + 0.35 * size, 'font-size': size, fill: 'currentColor' }, label.text),
  ];
}

/**
 * The children of an `<svg>` whose units are the drawing's pixels. On the `picture`, each mark is
 * a part; in the `loupe` it is only a copy of one; on a `panel` it needs no edge.
 */
export function drawingMarkup<Made>(
  make: SvgMaker<Made>,
  drawing: Drawing,
  ground: 'picture' | 'loupe' | 'panel',
): Made {
  const isDot = ({ shapes }: DrawnMark) => Number(shapes[0]?.kind === 'dot');
  const marks = drawing.marks
    .toSorted((a, b) => isDot(a) - isDot(b))
    .map((mark) => {
      const own = {
        'data-kind': mark.kind,
        ...(ground === 'picture' && { part: 'mark' }),
        ...(mark.description && { role: 'img', 'aria-label': mark.description }),
      };
      const shapes = mark.shapes.map((shape) => shapeMarkup(make, shape));
      return make('g', { ...coloring(mark), ...own, stroke: 'currentColor' }, ...shapes);
    });
  const labels = drawing.marks.flatMap((mark) =>
    mark.labels.map((label) => {
      const own = { 'data-label': label.minor ? 'minor' : 'major', 'aria-hidden': 'true' };
      const part = ground === 'picture' && { part: 'mark-label' };
      return make('g', { ...coloring(mark), ...own, ...part }, ...labelMarkup(make, label));
    }),
  );
  const look = {
    class: `drawing on-${ground}`,
    color: '#ffffff',
    fill: 'none',
    stroke: 'none',
    'stroke-linecap': 'round',
    'stroke-linejoin': 'round',
    'font-family': FONT,
    'text-anchor': 'middle',
  };
  const edges = ground === 'panel' ? [] : edgesMarkup(make, drawing);
  return make('g', look, ...edges, ...marks, ...labels);
}
