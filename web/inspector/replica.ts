// Lays a picture over a canvas of the page, as that canvas's styles show it.

export interface Replica {
  /** Stands for the canvas's content box. */
  box: HTMLElement;
  /** Inside it, and stands for the drawing buffer. */
  picture: HTMLElement;
}

/** The element's first, and then those of all that it is inside. */
function stylesAround(element: Element | null): CSSStyleDeclaration[] {
  if (!element) return [];
  const { assignedSlot, parentElement, parentNode } = element;
  const parent = assignedSlot ?? parentElement ?? (parentNode as ShadowRoot | null)?.host ?? null;
  return [getComputedStyle(element), ...stylesAround(parent)];
}

/** Of turns out of the page's plane, it keeps what a flat view shows. */
function turnOf(styles: CSSStyleDeclaration[]): DOMMatrix {
  const steps = styles
    .toReversed()
    .flatMap(({ rotate, scale, transform }) => [
      rotate.endsWith('deg') && !rotate.includes(' ') ? `rotate(${rotate})` : [],
      scale === 'none' ? [] : `scale(${scale.split(' ', 2)})`,
      transform === 'none' ? [] : transform,
    ]);
  const { a, b, c, d } = new DOMMatrix(steps.flat().join(' '));
  return new DOMMatrix([a, b, c, d, 0, 0]);
}

/** By `object-fit`, with the room as a share of the drawing buffer each way. */
function scalesOf(fit: string, across: number, up: number): [number, number] {
  const [least, most] = [Math.min(across, up), Math.max(across, up)];
  const scale = { contain: least, cover: most, none: 1, 'scale-down': Math.min(least, 1) }[fit];
  return [scale ?? across, scale ?? up];
}

function setBox({ style }: HTMLElement, sides: Record<string, number>): void {
  for (const [name, length] of Object.entries(sides)) style.setProperty(name, `${length}px`);
}

/** A canvas that has left the page keeps its last place. */
export function layOver(
  canvas: HTMLElement,
  size: { width: number; height: number },
  { box, picture }: Replica,
): void {
  const seen = canvas.getBoundingClientRect();
  if (seen.width === 0) return;
  const styles = stylesAround(canvas);
  const own = getComputedStyle(canvas);
  const length = (name: string) => parseFloat(own.getPropertyValue(name));
  const [left = 0, right = 0, top = 0, bottom = 0] = ['left', 'right', 'top', 'bottom'].map(
    (side) => length(`border-${side}-width`) + length(`padding-${side}`),
  );
  const isOuter = own.boxSizing === 'border-box';
  const width = length('width') - (isOuter ? left + right : 0);
  const height = length('height') - (isOuter ? top + bottom : 0);

  // Whatever turns a box leaves its middle in the middle of what is seen.
  setBox(box, {
    left: seen.left + (seen.width - width) / 2,
    top: seen.top + (seen.height - height) / 2,
    width,
    height,
  });
  const turn = turnOf(styles);
  const expected =
    Math.abs(turn.a) * (width + left + right) + Math.abs(turn.c) * (height + top + bottom);
  const zoomed = turn.scale(seen.width / expected);
  Object.assign(box.style, {
    transform: `${zoomed.translate((left - right) / 2, (top - bottom) / 2)}`,
    imageRendering: own.imageRendering,
    backgroundImage: `${styles.map(({ backgroundColor: color }) => `linear-gradient(${color}, ${color})`)}`,
  });

  const [across, up] = scalesOf(own.objectFit, width / size.width, height / size.height);
  const [x = '50%', y = '50%'] = own.objectPosition.match(/calc\(.*?\)|\S+/g) ?? [];
  setBox(picture, { width: across * size.width, height: up * size.height });
  // A percentage in `object-position` is of the room that is left over.
  const within = (place: string, room: number) =>
    place.replace(/([\d.]+)%/, (_, share) => `${(share * room) / 100}px`);
  picture.style.left = within(x, width - across * size.width);
  picture.style.top = within(y, height - up * size.height);
}
