// A figure as HTML for anyone's page.

import { isCoreAttribute } from '../../element/attributes.ts';
import type { PlainWork } from '../../store/work.ts';
import { dataUrlOf } from './files.ts';

function attribute(name: string, text: string): string {
  return text
    ? ` ${name}="${text.replace(/[&"<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"`
    : ` ${name}`;
}

/** These could end the element early, and in GLSL can only be part of a comment. */
function scriptText(text: string): string {
  return text.replace(/<(?=\/script|!--)/gi, '<\\');
}

export function elementSnippet(
  script: URL,
  { title, main, files, images, state }: PlainWork,
  aspect: string | null,
): string {
  const settings = Object.entries(state)
    .filter(([name]) => isCoreAttribute(name))
    .map(([name, text]) => attribute(name, text));
  if (aspect) settings.push(attribute('aspect', aspect));
  // The text starts right after its tag, so that its lines keep their numbers.
  const child = (name: string) =>
    `<script type="x-shader/x-${name === main ? 'fragment' : 'include'}"${attribute('data-name', name)}>${scriptText(files[name] ?? '')}</script>`;
  return [
    `<script type="module"${attribute('src', script.href)}></script>`,
    `<frag-scope${attribute('label', title)}${settings.join('')}>`,
    ...[...new Set([main, ...Object.keys(files)])].map(child),
    ...Object.entries(images).map(
      ([name, base64]) =>
        `<img alt=""${attribute('data-name', name)}${attribute('src', dataUrlOf(base64))}>`,
    ),
    '</frag-scope>\n',
  ].join('\n');
}

export function frameSnippet(url: string, title: string): string {
  return `<iframe${attribute('title', title || 'A shader')} width="100%" height="520" allow="fullscreen"${attribute('src', url)}></iframe>\n`;
}
