import MarkdownIt from 'markdown-it';

const { escapeHtml } = new MarkdownIt().utils;

/** Text that is already markup. Any other text is escaped on its way into a page. */
export class Html {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Content = Html | string | number | false | undefined | Content[];

function textOf(content: Content): string {
  if (content instanceof Html) return content.text;
  if (Array.isArray(content)) return content.map(textOf).join('');
  return content === false || content === undefined ? '' : escapeHtml(String(content));
}

// Not called `html`: Prettier would reflow such templates, and their white space shows.
export function markup(strings: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(String.raw({ raw: strings }, ...contents.map(textOf)));
}

export function attributes(values: Record<string, string | number | undefined>): Html[] {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => markup` ${name}="${value}"`);
}

/** The `Maker` of markup that the site shares with the live figure. */
export function tag(
  name: string,
  values: Record<string, string | number>,
  ...children: (Html | string)[]
): Html {
  return markup`<${name}${attributes(values)}>${children}</${name}>`;
}

/** A file's path in the site as a URL path. */
export function urlOf(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}
