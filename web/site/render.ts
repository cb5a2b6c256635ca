// Turns a page's parts into HTML, following every reference on the way.

import MarkdownIt, { type Token } from 'markdown-it';
import temml from 'temml';

import { comparisonMarkup } from './comparison.ts';
import { exerciseMarkup } from './exercise.ts';
import { choices, Fault, type Place } from './faults.ts';
import { figureMarkup, variableTable } from './figure_markup.ts';
import { Html, markup, urlOf } from './html.ts';
import { isExternal, routeOf } from './links.ts';
import { snippetMarkup } from './listing.ts';
import { foldedDiagram, isDiagram } from './manual/diagram.ts';
import { staysInRepository } from './manual/files.ts';
import { type Block, isBlock, type Page, type Part, plainText, termAnchor } from './page.ts';
import { predictMarkup } from './predict.ts';
import { figureAt, figureLink, liveValue } from './prose.ts';
import { type Scene, stepsOf, withScenes } from './scenes.ts';
import { rootOf, type Site } from './site.ts';
import { readSteps, stepMarkup, stepsMarkup } from './steps.ts';
import type { Setting } from './syntax.ts';
import { markLink, variableMarkup } from './variables.ts';

/** Code such as `b = 1.0`, which is misread across two lines, and fits on one of any screen. */
const SHORT_PHRASE = /^(?=.*[ -]).{1,24}$/;

function formula(source: string, displayMode: boolean, place: Place): Html {
  try {
    const math = new Html(temml.renderToString(source, { displayMode, throwOnError: true }));
    return displayMode ? markup`<div class="formula" tabindex="0">${math}</div>\n` : math;
  } catch (error) {
    const [reason] = (error as Error).message.trim().split('\n');
    throw new Fault(place, `this formula is not valid TeX: ${reason}`);
  }
}

export class PageRenderer {
  private readonly site: Site;
  private readonly page: Page;
  /** The anchors of the terms that the page pops up. */
  private readonly terms = new Set<string>();

  constructor(site: Site, page: Page) {
    this.site = site;
    this.page = page;
  }

  async body(): Promise<Html> {
    const parts = withScenes(this.page, this.site.faults);
    // Steps give variables their colours, which prose above them uses too.
    for (const scene of parts.filter((part) => 'figure' in part)) {
      const [figure, steps] = [this.site.figures.get(scene.figure), stepsOf(scene)];
      if (figure && steps)
        await this.site.faults.attempt(() => readSteps(this.site, figure, steps));
    }
    const html = [await this.parts(parts, this.page)];
    // A definition may use further terms, which then join the set and this loop.
    for (const anchor of this.terms) html.push(await this.popUp(anchor));
    return markup`${html}`;
  }

  /** `source` is the page on which the parts were written: a definition shows on others too. */
  private async parts(parts: (Part | Scene)[], source: Page): Promise<Html> {
    const tokens: Token[] = [];
    for (const part of parts) {
      if ('figure' in part) {
        tokens.push(this.raw(await this.scene(part, source)));
        continue;
      }
      const token = isBlock(part)
        ? this.raw(await this.site.faults.attempt(() => this.block(part, source)))
        : await this.site.faults.attempt(() => this.token(part, source));
      if (token) tokens.push(token);
    }
    const { renderer, options } = this.site.markdown;
    return new Html(renderer.render(tokens, options, source.env));
  }

  private async scene({ figure: block, text }: Scene, source: Page): Promise<Html> {
    const figure = this.site.figures.get(block);
    const caption = await this.parts(block.body, source);
    return markup`<div class="scene" id="${block.name}"><div class="held">${figure && figureMarkup(this.site, figure, rootOf(this.page), caption, true)}</div>
<div class="passing">${await this.parts(text, source)}${figure && variableTable(figure)}</div></div>\n`;
  }

  private raw(html: Html | undefined): Token {
    return Object.assign(new MarkdownIt.Token('html_inline', '', 0), { content: html?.text ?? '' });
  }

  private async token(token: Token, source: Page): Promise<Token> {
    const place = { file: source.file, line: (token.map?.[0] ?? 0) + 1 };
    switch (token.type) {
      case 'formula_block':
        return this.raw(formula(token.content, true, place));
      case 'fence':
      case 'code_block': {
        const listing = await snippetMarkup(token.content, token.info);
        return this.raw(isDiagram(token) ? foldedDiagram(listing) : listing);
      }
      case 'table_open':
        return this.raw(markup`<div class="table" tabindex="0"><table>`);
      case 'table_close':
        return this.raw(markup`</table></div>\n`);
      case 'inline':
        return this.raw(await this.inline(token.children ?? [], source, place));
      default:
        return token;
    }
  }

  private async inline(tokens: Token[], source: Page, start: Place): Promise<Html> {
    const { renderer, options } = this.site.markdown;
    const resolved: Token[] = [];
    for (const [index, token] of tokens.entries()) {
      const place = { file: start.file, line: start.line + (token.map?.[0] ?? 0) };
      const html = await this.site.faults.attempt(async () => {
        switch (token.type) {
          case 'formula':
            return formula(token.content, false, place);
          case 'live':
            return liveValue(this.site, source, token.content, place);
          case 'code_inline':
            if (SHORT_PHRASE.test(token.content)) token.attrSet('class', 'unbroken');
            return source === this.page
              ? variableMarkup(this.site, source, token.content, place)
              : undefined;
          case 'image':
            return this.image(token, source, place);
          case 'link_open': {
            const end = tokens.findIndex((next, at) => at > index && next.type === 'link_close');
            const text = plainText(tokens.slice(index, end));
            const address = String(token.attrGet('href'));
            if (address.startsWith('term:')) return this.term(address, text, place);
            if (address.startsWith('mark:')) {
              const named = (name: string) => figureAt(this.site, source, name, place);
              return markLink(this.site, source, address, place, named);
            }
            return this.link(token, text, source, place);
          }
          default:
            return undefined;
        }
      });
      resolved.push(html ? this.raw(html) : token);
    }
    return new Html(renderer.renderInline(resolved, options, source.env));
  }

  private address(address: string, source: Page, place: Place): string {
    if (isExternal(address)) return address;
    const route = routeOf(this.site, source, address, place);
    return source === this.page && address.startsWith('#') ? address : rootOf(this.page) + route;
  }

  private async link(token: Token, text: string, source: Page, place: Place): Promise<Html> {
    const address = String(token.attrGet('href'));
    if (staysInRepository(this.site, source, address, place)) {
      return markup`<a class="unpublished" title="In the repository: ${address}">`;
    }
    const own = address.startsWith('figure:')
      ? await figureLink(this.site, source, address, text, place)
      : { href: this.address(address, source, place) };
    const attrs = Object.entries({ ...Object.fromEntries(token.attrs ?? []), ...own });
    return new Html(`<a${this.site.markdown.renderer.renderAttrs({ attrs })}>`);
  }

  private image(token: Token, source: Page, place: Place): Html {
    const address = String(token.attrGet('src'));
    if (isExternal(address) && !address.startsWith('data:')) {
      throw new Fault(
        place,
        'a site asks no other host for anything: save this image with the essay',
      );
    }
    const alt = plainText(token.children ?? []);
    return markup`<img src="${this.address(address, source, place)}" alt="${alt}">`;
  }

  private term(address: string, text: string, place: Place): Html {
    const name = this.site.markdown.normalizeLinkText(address).slice('term:'.length) || text;
    const anchor = termAnchor(name);
    const term = this.site.terms.get(anchor);
    if (!term) {
      const names = [...this.site.terms.values()].map(({ block }) => block.name);
      throw new Fault(place, `no page defines the term '${name}'${choices(names)}`);
    }
    this.terms.add(anchor);
    return markup`<a class="term" href="${this.termAddress(term.page, anchor)}" data-pop-up="about-${anchor}">`;
  }

  private termAddress(home: Page, anchor: string): string {
    return `${rootOf(this.page)}${urlOf(home.route)}#${anchor}`;
  }

  private async popUp(anchor: string): Promise<Html> {
    const term = this.site.terms.get(anchor);
    if (!term) return markup``;
    const href = this.termAddress(term.page, anchor);
    return markup`<dialog class="pop-up" id="about-${anchor}" aria-label="${term.block.name}" tabindex="-1">
<p class="label"><a href="${href}">${term.block.name}</a></p>
${await this.parts(term.block.body, term.page)}</dialog>\n`;
  }

  private setting({ value, line }: Setting, source: Page): Promise<Html> {
    const [inline] = this.site.markdown.parseInline(value, source.env);
    return this.inline(inline?.children ?? [], source, { file: source.file, line });
  }

  private async row(block: Block, source: Page): Promise<Html> {
    const figures = await this.parts(block.body.filter(isBlock), source);
    const prose = block.body.filter((part) => !isBlock(part));
    const caption = prose.length > 0 && (await this.parts(prose, source));
    return markup`<figure class="row"><div class="cells">${figures}</div>
${caption && markup`<figcaption>${caption}</figcaption>`}</figure>\n`;
  }

  private async block(block: Block, source: Page): Promise<Html | undefined> {
    if (block.kind === 'row') return this.row(block, source);
    const body = await this.parts(block.body, source);
    const figure = this.site.figures.get(block);
    switch (block.kind) {
      case 'note':
        return markup`<div class="note" role="note">
${block.name !== '' && markup`<p class="label">${block.name}</p>`}${body}</div>\n`;
      case 'term':
        return markup`<dl class="definition" id="${termAnchor(block.name)}">
<dt>${block.name}</dt><dd>${body}</dd></dl>\n`;
      case 'comparison':
        return comparisonMarkup(this.site, block, body);
      case 'steps':
        return stepsMarkup(body);
      case 'step':
        return stepMarkup(
          [...this.site.figures.values()].find(({ steps }) => steps.has(block)),
          block,
          body,
        );
      case 'predict':
        return predictMarkup(this.site, source, block, body);
      case 'figure':
        return figure && figureMarkup(this.site, figure, rootOf(this.page), body);
      case 'exercise': {
        const hints: Html[] = [];
        for (const setting of block.settings) {
          if (setting.key === 'hint') hints.push(await this.setting(setting, source));
        }
        return figure && exerciseMarkup(this.site, this.page, figure, body, hints);
      }
      default:
        return undefined;
    }
  }
}
