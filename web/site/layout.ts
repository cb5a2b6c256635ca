// The frame around each page's text: head, masthead, contents, and the way on to other essays.

import { type Card, catalogue, courseOf } from './catalogue.ts';
import { headLinks } from './head.ts';
import { type Html, markup, urlOf } from './html.ts';
import { pageListMarkup, searchMarkup } from './manual/frame.ts';
import { hasFigure, type Page } from './page.ts';
import { essaysOf, rootOf, type Site } from './site.ts';
import { answersMarkup, tasksOf } from './tasks.ts';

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

const LANGUAGES = markup`<div class="languages" role="group" aria-labelledby="languages-label"><span id="languages-label">Figures in</span><button type="button" value="glsl" aria-pressed="true">GLSL</button><button type="button" value="wgsl" aria-pressed="false">WGSL</button></div>`;

/** What the masthead leads to. */
function toolsOf(site: Site): Card[] {
  const tools = TOOLS.filter(({ route }) => site.output.files.has(`${route}index.html`));
  const index = site.manual?.index;
  if (!index) return tools;
  const summary = summaryOf(index) ?? 'Look up how something works, by topic or by searching.';
  return [...tools, { route: index.route, title: 'Manual', summary }];
}

function summaryOf(page: Page): string | undefined {
  return page.front.get('summary')?.value;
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
  const manual = page.isManual && site.manual;
  const course = manual ? manual.groups.flatMap(({ pages }) => pages) : courseOf(site);
  const at = course.indexOf(page);
  const link = (other: Page | undefined, rel: string, label: string) =>
    other &&
    markup`<a rel="${rel}" href="${rootOf(page)}${urlOf(other.route)}"><span class="label">${label}</span> ${other.title}</a>`;
  return (
    at >= 0 &&
    course.length > 1 &&
    markup`<nav class="neighbours" aria-label="Other ${manual ? 'pages' : 'essays'}">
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
  const manual = page.isManual && site.manual;
  const isIndex = isLanding || page === site.manual?.index;
  const kind = manual ? `manual${isIndex ? ' manual-index' : ''}` : isLanding ? 'landing' : 'essay';
  // Otherwise they follow the last exercise, or the course's cards.
  const answersAtEnd =
    page.blocks.every(({ kind }) => kind !== 'exercise') &&
    (!isLanding || essaysOf(site).length === 0);
  const titleId = page.headings.find(({ level }) => level === 1)?.id ?? 'title';
  const tools = toolsOf(site).map(
    ({ route, title }) => markup`<a href="${root}${route}">${title}</a>`,
  );

  return markup`<!doctype html>
<html lang="${language}" data-release="${site.runtime.release}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.title === name ? name : `${page.title} · ${name}`}</title>
${summary !== undefined && markup`<meta name="description" content="${summary}">`}
${headLinks(site, page)}</head>
<body class="${kind}" data-root="${root}">
<p class="page-outdated" data-nosnippet>Some of this page did not load. If the site has been updated, reload the page.</p>
<header class="masthead">
<a class="name" href="${root}"><img src="${root}${site.runtime.folder}assets/icon.svg" alt="" width="22" height="22">${name}</a>
<nav aria-label="Site">${tools}<button type="button" class="theme" aria-label="Dark theme"></button></nav>
</header>
<main>
${manual && searchMarkup(manual, page)}
<header class="title">
<h1 id="${titleId}">${page.title}</h1>
${!isLanding && summary !== undefined && markup`<p class="summary">${summary}</p>`}
${page.blocks.some(hasFigure) && LANGUAGES}
</header>
${!isIndex && contents(page)}
${body}
${answersAtEnd && answersMarkup(tasksOf(page))}
${isLanding ? catalogue(site, toolsOf(site)) : neighbours(site, page)}
</main>
${manual && !isIndex && pageListMarkup(manual, page)}
</body>
</html>
`;
}
