// The frame around each page's text: head, masthead, contents, and the way on to other essays.

import { type Html, markup, urlOf } from './html.ts';
import { hasFigure, type Page } from './page.ts';
import { figureAt } from './prose.ts';
import { rootOf, type Site } from './site.ts';

/** Pages that come with the runtime, linked where it has them. */
const TOOLS = [
  {
    route: 'playground/',
    title: 'Playground',
    summary: 'Write or paste a shader of your own, and ask any pixel how it got its colour.',
  },
  {
    route: 'workbench/',
    title: 'Workbench',
    summary: 'Step through a shader in a debugger, or build one from shapes in a node graph.',
  },
];

/** Fetched with the page, since text that changes font after it is shown moves the figures. */
const PRELOADED_FONTS = [
  'source-serif-4-latin-opsz-normal',
  'source-serif-4-latin-opsz-italic',
  'inter-latin-wght-normal',
  'jetbrains-mono-latin-wght-normal',
];

function toolsOf(site: Site) {
  return TOOLS.filter(({ route }) => site.output.files.has(`${route}index.html`));
}

function summaryOf(page: Page): string | undefined {
  return page.front.get('summary')?.value;
}

/** The essays in the order of the course. Where no page has an order, all of them are in it. */
function courseOf(site: Site): Page[] {
  const order = (page: Page) => Number(page.front.get('order')?.value);
  const essays = site.pages.filter((page) => page.route);
  const ordered = essays.filter((page) => page.front.has('order'));
  return ordered.length > 0 ? ordered.sort((a, b) => order(a) - order(b)) : essays;
}

function coverOf(site: Site, page: Page): Html {
  const cover = page.front.get('cover');
  const first = page.blocks.find(hasFigure);
  const figure = cover
    ? figureAt(site, page, cover.value, { file: page.file, line: cover.line })
    : first && site.figures.get(first);
  if (!figure) return markup`<span class="cover"></span>`;
  return markup`<img class="cover" src="${figure.poster.path}" alt="" loading="lazy">`;
}

function card(route: string, title: string, summary?: string, cover?: Html, label?: string): Html {
  return markup`<li><a href="./${urlOf(route)}">${cover}<div>
${label !== undefined && markup`<p class="label">${label}</p>`}<h3>${title}</h3>
${summary !== undefined && markup`<p>${summary}</p>`}</div></a></li>\n`;
}

function catalogue(site: Site): Html {
  const course = courseOf(site);
  const essays = course.map((page, index) =>
    card(page.route, page.title, summaryOf(page), coverOf(site, page), `Essay ${index + 1}`),
  );
  const others = [
    ...toolsOf(site).map((tool) => card(tool.route, tool.title, tool.summary)),
    ...site.pages
      .filter((page) => page.route && !course.includes(page))
      .map((page) => card(page.route, page.title, summaryOf(page))),
  ];
  const section = (title: string, list: Html) =>
    markup`<section class="catalogue"><h2>${title}</h2>${list}</section>\n`;
  return markup`${[
    essays.length > 0 && section('The course', markup`<ol class="course">${essays}</ol>`),
    others.length > 0 && section('Tools and reference', markup`<ul class="others">${others}</ul>`),
  ]}`;
}

function contents(page: Page): Html | false {
  const sections = page.headings.filter(({ level }) => level === 2);
  const items = sections.map(({ id, text }) => markup`<li><a href="#${id}">${text}</a></li>`);
  return (
    sections.length > 1 &&
    markup`<nav class="contents" aria-label="Contents"><p class="label">Contents</p><ol>${items}</ol></nav>`
  );
}

function neighbours(site: Site, page: Page): Html | false {
  const course = courseOf(site);
  const at = course.indexOf(page);
  const link = (other: Page | undefined, rel: string, label: string) =>
    other &&
    markup`<a rel="${rel}" href="../${urlOf(other.route)}"><span class="label">${label}</span> ${other.title}</a>`;
  return (
    at >= 0 &&
    course.length > 1 &&
    markup`<nav class="neighbours" aria-label="Other essays">
${link(course[at - 1], 'prev', 'Previous')}${link(course[at + 1], 'next', 'Next')}</nav>`
  );
}

export function pageMarkup(site: Site, page: Page, body: Html): Html {
  const root = rootOf(page);
  const landing = site.pages.find(({ route }) => !route) ?? page;
  const name = landing.front.get('site')?.value ?? landing.title;
  const language = (page.front.get('language') ?? landing.front.get('language'))?.value ?? 'en';
  const summary = summaryOf(page);
  const isLanding = page === landing;
  const titleId = page.headings.find(({ level }) => level === 1)?.id ?? 'title';
  const tools = toolsOf(site).map(
    ({ route, title }) => markup`<a href="${root}${route}">${title}</a>`,
  );
  const font = (file: string) =>
    markup`<link rel="preload" href="${root}assets/${file}.woff2" as="font" type="font/woff2" crossorigin>\n`;

  return markup`<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.title === name ? name : `${page.title} · ${name}`}</title>
${summary !== undefined && markup`<meta name="description" content="${summary}">`}
<link rel="icon" href="${root}assets/icon.svg">
${PRELOADED_FONTS.map(font)}<link rel="stylesheet" href="${root}assets/site.css">
<script src="${root}assets/theme.js"></script>
<script type="module" src="${root}assets/site.js"></script>
${page.blocks.some(hasFigure) && markup`<script type="module" src="${root}fragscope.js"></script>`}
</head>
<body class="${isLanding ? 'landing' : 'essay'}">
<header class="masthead">
<a class="name" href="${root}"><img src="${root}assets/icon.svg" alt="" width="22" height="22">${name}</a>
<nav aria-label="Site">${tools}<button type="button" class="theme" aria-label="Dark theme"></button></nav>
</header>
<main>
<header class="title">
<h1 id="${titleId}">${page.title}</h1>
${!isLanding && summary !== undefined && markup`<p class="summary">${summary}</p>`}
</header>
${!isLanding && contents(page)}
${body}
${isLanding ? catalogue(site) : neighbours(site, page)}
</main>
</body>
</html>
`;
}
