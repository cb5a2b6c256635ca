// Prose that names a marked variable takes its colour, and lights up with it.

import { hueStyle } from '../diagram/markup.ts';
import { choices, Fault, type Place } from './faults.ts';
import { attributes, type Html, markup } from './html.ts';
import { hasFigure, type Page } from './page.ts';
import type { Figure, Site } from './site.ts';

/** None if the figure gives that name no colour. */
export function coloring(figure: Figure, name: string): Html[] | undefined {
  const index = figure.colors.indexOf(name);
  if (index < 0) return undefined;
  return attributes({
    class: 'hued',
    style: hueStyle(index),
    'data-figure': figure.name,
    'data-variable': name,
  });
}

/** The figures next above and next below a place, under the same `##` heading. */
function figuresAround(site: Site, page: Page, { line }: Place): Figure[] {
  const sectionOf = (at: number) =>
    page.headings.findLast((heading) => heading.level <= 2 && heading.line <= at);
  const blocks = page.blocks.filter(
    (block) => hasFigure(block) && sectionOf(block.place.line) === sectionOf(line),
  );
  const above = blocks.findLast(({ place }) => place.line <= line);
  const below = blocks.find(({ place }) => place.line > line);
  // After a subheading, the prose leads up to the figure below.
  const isNewTopic = page.headings.some(
    (each) => each.line > (above?.place.line ?? 0) && each.line <= line,
  );
  return (isNewTopic ? [below, above] : [above, below]).flatMap(
    (block) => (block && site.figures.get(block)) ?? [],
  );
}

/** For `code` in a sentence. None unless it is the name of a variable that is marked nearby. */
export function variableMarkup(
  site: Site,
  page: Page,
  name: string,
  place: Place,
): Html | undefined {
  const own = figuresAround(site, page, place)
    .map((figure) => coloring(figure, name))
    .find(Boolean);
  return own && markup`<code${own}>${name}</code>`;
}

/** Opens a link to `mark:VARIABLE` or `mark:FIGURE:VARIABLE`. `figureNamed` may throw. */
export function markLink(
  site: Site,
  page: Page,
  address: string,
  place: Place,
  figureNamed: (name: string) => Figure | undefined,
): Html {
  const [name = '', figureName = ''] = address.split(':').slice(1).reverse();
  const named = figureNamed(figureName);
  if (!named) return markup`<a>`;
  const figures = figureName ? [named] : [...figuresAround(site, page, place), named];
  const own = figures.map((figure) => coloring(figure, name)).find(Boolean);
  if (own) return markup`<a${own}>`;
  throw new Fault(
    place,
    `no mark or curve of figure '${named.name}' stands for '${name}'${choices(named.colors)}`,
  );
}
