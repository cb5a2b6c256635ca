// The landing page's cards: the course with the reader's progress, and then all else.

import { attributes, type Html, markup, urlOf } from './html.ts';
import type { Essay } from './marking/course.ts';
import { hasFigure, type Page } from './page.ts';
import { figureAt } from './prose.ts';
import { essaysOf, type Site } from './site.ts';
import { answersMarkup, tasksOf } from './tasks.ts';

export interface Card {
  route: string;
  title: string;
  summary?: string;
  cover?: Html;
  label?: string;
  page?: Page;
}

/** Of the grid in landing.css. Rows of two, three and four cards all fill it. */
const COLUMNS = 12;

/** The essays in the order of the course. Where no page has an order, all of them are in it. */
export function courseOf(site: Site): Page[] {
  const order = (page: Page) => Number(page.front.get('order')?.value);
  const essays = essaysOf(site);
  const ordered = essays.filter((page) => page.front.has('order'));
  return ordered.length > 0 ? ordered.sort((a, b) => order(a) - order(b)) : essays;
}

/**
 * For each of `count` cards, how many share its row. Rows are as even as can be, with the larger
 * cards first. A row takes one more than `most` sooner than leave a card alone.
 */
function rowSizes(count: number, most: number): number[] {
  const rows = Math.max(1, Math.min(Math.ceil(count / most), Math.floor(count / 2)));
  const sizes = Array.from({ length: rows }, (_, row) => Math.floor((count + row) / rows));
  return sizes.flatMap((size) => Array<number>(size).fill(size));
}

function coverOf(site: Site, page: Page): Html {
  const cover = page.front.get('cover');
  const first = page.blocks.find(hasFigure);
  const figure = cover
    ? figureAt(site, page, cover.value, { file: page.file, line: cover.line })
    : first && site.figures.get(first);
  if (!figure) return markup`<span class="cover"></span>`;
  return markup`<img class="cover${figure.poster.isCoarse && ' coarse'}" src="${figure.poster.path}" alt="" loading="lazy">`;
}

function cardOf(page: Page): Card {
  return { route: page.route, title: page.title, summary: page.front.get('summary')?.value, page };
}

function cardsMarkup(cards: Card[]): Html[] {
  const [medium, wide] = [rowSizes(cards.length, 2), rowSizes(cards.length, 4)];
  // An only card keeps to half the width, where its cover is still sharp.
  const span = (inRow = 1) => COLUMNS / Math.max(2, inRow);
  return cards.map(({ route, title, summary, cover, label, page }, at) => {
    const tasks = page ? tasksOf(page) : [];
    const data = attributes({
      style: `--medium-span:${span(medium[at])};--wide-span:${span(wide[at])}`,
      'data-tasks': tasks.length > 0 ? JSON.stringify(tasks) : undefined,
    });
    return markup`<li${data}><a href="./${urlOf(route)}">${cover}<div>
${label !== undefined && markup`<p class="label">${label}</p>`}<h3>${title}</h3>
${summary !== undefined && markup`<p>${summary}</p>`}${tasks.length > 0 && markup`<p class="tally"></p>`}</div></a></li>\n`;
  });
}

/** It leads to the first essay until the page's script finds that the reader has begun. */
function wayOn(course: Page[]): Html | false {
  const essays = course.map((page): Essay => ({
    title: page.title,
    href: `./${urlOf(page.route)}`,
    tasks: tasksOf(page),
  }));
  const [first] = essays;
  return (
    !!first &&
    essays.some(({ tasks }) => tasks.length > 0) &&
    markup`<p class="way-on" data-course="${JSON.stringify(essays)}">Start with <a href="${first.href}">${first.title}</a></p>`
  );
}

export function catalogue(site: Site, tools: Card[]): Html {
  const course = courseOf(site);
  const essays = course.map((page, index) => ({
    ...cardOf(page),
    cover: coverOf(site, page),
    label: `Essay ${index + 1}`,
  }));
  const others = [
    ...tools,
    ...essaysOf(site)
      .filter((page) => !course.includes(page))
      .map(cardOf),
  ];
  const answers = answersMarkup(site.pages.flatMap(tasksOf));
  return markup`${[
    essays.length > 0 &&
      markup`<section class="catalogue"><header><h2>The course</h2>${wayOn(course)}</header>
<ol class="course">${cardsMarkup(essays)}</ol>${answers}</section>\n`,
    others.length > 0 &&
      markup`<section class="catalogue"><header><h2>Tools and reference</h2></header>
<ul class="others">${cardsMarkup(others)}</ul></section>\n`,
  ]}`;
}
